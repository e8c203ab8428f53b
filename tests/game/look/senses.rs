//! Captions, brightness and the field of view.

use bevy::render::view::ColorGrading;
use parapet_ui::Captions;

use super::*;
use crate::{measure::*, staging::floor_with};

#[test]
fn a_guards_call_is_captioned_with_the_way_to_it_for_a_player_who_asks() {
    let mut player = viewer(floor_with("", ""));
    let captions = |player: &mut Player| player.game.world_mut().resource::<Captions>().to_string();
    player.set(|settings| settings.captions = true);
    player.post("patrol", Vec3::X * 6.0, 90.0);
    player
        .run_until(10.0, |now| now.events.iter().any(|it| it["file"] == "sounds/guard_alarm.wav"));
    assert!(captions(&mut player).contains("Guard: Intruder! (right) >"));
    player.controls.head.rot = yawed(90.0);
    player.step();
    assert!(captions(&mut player).contains("Guard: Intruder! (behind)"));
    player.set(|settings| settings.captions = false);
    player.step();
    assert_eq!(captions(&mut player), "");
}

#[test]
fn brightness_field_of_view_and_text_size_take_effect_at_once() {
    let mut player = viewer(floor_with("", ""));
    player.set(|it| (it.brightness, it.field_of_view, it.text_size) = (2.0, 90.0, 1.5));
    player.run(0.05);
    let world = player.game.world_mut();
    assert_eq!(world.resource::<UiScale>().0, 1.5);
    let (grading, lens) = world
        .query_filtered::<(&ColorGrading, &Projection), With<WindowCamera>>()
        .single(world)
        .unwrap();
    assert_near(grading.global.exposure, 1.0, 1e-5);
    let edge = lens.get_clip_from_view().project_point3(Vec3::new(0.0, 1.0, -1.0));
    assert_near(edge.y, 1.0, 1e-4);
}
