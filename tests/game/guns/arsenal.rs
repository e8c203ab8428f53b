//! The guns are data.

use std::fs;

use parapet::Start;
use parapet_guns::{Arsenal, FireMode};

use super::prelude::*;

#[test]
fn the_four_guns_each_have_their_own_role() {
    let mut player = Player::new();
    let arsenal = player.game.world_mut().resource::<Arsenal>();
    let [pistol, smg, rifle, marksman] = GUNS.map(|gun| &arsenal[gun]);
    assert!(pistol.stock.is_none() && pistol.fire_modes == [FireMode::Single]);
    for other in [pistol, rifle, marksman] {
        assert!(smg.shot.volume.0 < other.shot.volume.0 && smg.rate.0 > other.rate.0);
    }
    for mode in [FireMode::Single, FireMode::Burst, FireMode::Automatic] {
        assert!(rifle.fire_modes.contains(&mode));
    }
    for other in [pistol, smg, rifle] {
        assert!(marksman.damage.0 > other.damage.0 && marksman.range.0 > other.range.0);
    }
}

#[test]
fn each_gun_sounds_its_own_shot() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        shooter.pull_trigger();
        let file = format!("sounds/shot_{gun}.wav");
        assert!(of_type(&shooter.take_events(), "sound").any(|sound| sound["file"] == file));
    }
}

#[test]
fn a_fifth_gun_needs_only_a_data_file() {
    let assets = tempfile::tempdir().unwrap();
    let fields = [("fire_modes", "[burst]"), ("burst_length", "2"), ("magazine_size", "7")];
    fs::create_dir(assets.path().join("guns")).unwrap();
    fs::write(assets.path().join("guns/carbine.ron"), edited("guns/smg.ron", &fields)).unwrap();

    let start = Start::new("flat", Some(assets.path())).unwrap();
    let mut shooter = Shooter::from_start(start, "carbine");
    shooter.eject();
    let magazine = shooter.draw_magazine();
    assert_eq!(shooter.now.item(magazine).kind, "carbine_magazine");
    shooter.insert(Pose::IDENTITY);
    shooter.rack();
    shooter.hold_trigger(0.5);
    assert_eq!(count(&shooter.take_events(), "shot"), 2);
    assert_eq!(shooter.state().counter.rounds, 5);
}
