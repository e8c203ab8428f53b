//! Flashes and marks.

use std::collections::HashSet;

use parapet_core::Side;
use parapet_graphics::{Decal, Flash};
use parapet_scenery::Debris;

use super::*;
use crate::{
    guards::scene::{FACING, TOUGH, ahead, pane_at},
    guns::Shooter,
    harness::count,
    staging::{edited, floor_with},
};

/// When each flash began, while the trigger follows `is_pulled`.
fn flashes(shooter: &mut Shooter, seconds: f32, is_pulled: impl Fn(usize) -> bool) -> Vec<f32> {
    let (mut known, mut times) = (HashSet::new(), Vec::new());
    for frame in 0..shooter.frames_in(seconds) {
        shooter.controller(Side::Right).trigger = is_pulled(frame).into();
        shooter.step();
        let (now, world) = (frame as f32 * shooter.dt(), shooter.game.world_mut());
        let mut alight = world.query_filtered::<Entity, With<Flash>>();
        times.extend(alight.iter(world).filter(|&it| known.insert(it)).map(|_| now));
    }
    times
}

fn armed(gun: &str, start: Start) -> Shooter {
    Shooter::arm(viewer(start), gun, Side::Right)
}

#[test]
fn a_burst_is_one_steady_flash() {
    for gun in ["smg", "rifle"] {
        let mut shooter = armed(gun, floor_with("", ""));
        let times = flashes(&mut shooter, 1.0, |_| true);
        assert!(count(&shooter.take_events(), "shot") > 8);
        assert_eq!(times.len(), 1, "{gun}");
    }
}

#[test]
fn a_fight_never_flashes_more_than_three_times_in_a_second() {
    let mut start = floor_with("", "");
    start.files.insert("tuning/combat.ron", edited("tuning/combat.ron", &[TOUGH]).into_bytes());
    let mut shooter = armed("pistol", start);
    for nth in 1..=8 {
        shooter.post("patrol", ahead(14.0) + Vec3::X * 1.5 * nth as f32, FACING);
    }
    let times = flashes(&mut shooter, 8.0, |frame| frame % 18 < 4);
    let events = shooter.take_events();
    assert!(count(&events, "shot") >= 15 && times.len() > 12, "{times:?}");
    assert!(times.windows(4).all(|four| four[3] - four[0] >= 1.0), "{times:?}");
    assert!(times.last() > Some(&5.0), "guards flash too, after the pistol is empty: {times:?}");
}

fn scars(shooter: &mut Shooter) -> Vec<Debris> {
    let world = shooter.game.world_mut();
    world.query::<&Decal>().iter(world).map(|scar| scar.debris).collect()
}

#[test]
fn a_round_leaves_a_mark_by_what_it_strikes() {
    let cases = [
        ("White", Some(Debris::Dust)),
        ("Steel", Some(Debris::Sparks)),
        ("Curtain", Some(Debris::Glass)),
        ("Green", None),
    ];
    let walls = cases.iter().enumerate().map(|(nth, (surface, _))| {
        format!(
            "(at: Xyz({}.0, 2.0, -5.0), size: Xyz(4.0, 4.0, 1.0), surface: {surface}),",
            nth * 10
        )
    });
    let mut shooter = armed("pistol", floor_with(&walls.collect::<String>(), ""));
    for (nth, (surface, mark)) in cases.into_iter().enumerate() {
        let before = scars(&mut shooter).len();
        shooter.move_to(Vec3::X * 10.0 * nth as f32);
        flashes(&mut shooter, 0.6, |frame| (30..34).contains(&frame));
        assert_eq!(count(&shooter.take_events(), "shot"), 1);
        assert_eq!(scars(&mut shooter)[before..], Vec::from_iter(mark), "{surface}");
    }
}

#[test]
fn no_cracks_hang_in_the_air_where_a_pane_was() {
    let mut shooter = armed("pistol", floor_with(&pane_at(3.0), ""));
    flashes(&mut shooter, 1.5, |frame| frame % 40 < 4);
    assert_eq!(shooter.now.panes[0].health, 0.0);
    assert!(!scars(&mut shooter).contains(&Debris::Glass));
}
