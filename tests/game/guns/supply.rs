//! The pouch, and where rounds and guns come back from.

use super::prelude::*;

#[test]
fn the_pouch_gives_a_full_magazine_for_the_gun_in_the_other_hand() {
    for (gun, side) in each_gun_in_each_hand() {
        let mut shooter = Shooter::in_hand(gun, side);
        let (reserve, all) = (shooter.reserve(), shooter.now.all_rounds());
        let magazine = shooter.draw_magazine();
        let magazine = shooter.now.item(magazine);
        assert_eq!(magazine.kind, format!("{gun}_magazine"));
        assert_eq!(magazine.rounds, shooter.design.magazine_size);
        assert_eq!(shooter.reserve(), reserve - magazine.rounds);
        assert_eq!(shooter.now.all_rounds(), all);
    }
}

#[test]
fn with_no_gun_held_the_pouch_refuses() {
    let mut player = Player::new();
    player.controls.hands.left.pose.pos = player.now.player.pouch;
    player.controls.hands.left.grip = 1.0;
    player.step();
    assert_eq!(causes(&player.now.events, "refused"), ["no_gun_held"]);
    assert!(player.now.items.is_empty());
}

#[test]
fn the_reserve_runs_out_with_a_part_filled_magazine_and_spares_other_types() {
    let start = start_with("").editing("guns/pistol.ron", &[("reserve", "20")]);
    let mut shooter = Shooter::from_start(start, "pistol");
    let for_rifle = shooter.now.player.reserve.of("rifle");
    for expected in [15, 5] {
        let magazine = shooter.draw_magazine();
        assert_eq!(shooter.now.item(magazine).rounds, expected);
        shooter.move_hand_by(Side::Left, Vec3::NEG_X * 0.5);
        shooter.open(Side::Left);
    }
    shooter.grip_pouch();
    assert_eq!(causes(&shooter.take_events(), "refused"), ["pouch_empty"]);
    assert_eq!(shooter.held_in(Side::Left), None);
    assert_eq!(shooter.now.player.reserve.of("rifle"), for_rifle);
}

#[test]
fn a_part_used_magazine_put_back_returns_its_rounds() {
    let mut shooter = Shooter::new("pistol");
    let reserve = shooter.reserve();
    shooter.fire_rounds(4);
    shooter.run(0.3);
    shooter.offer(shooter.design.well.length, Pose::IDENTITY);
    shooter.close(Side::Left);
    shooter.offer(-CLEAR, Pose::IDENTITY);
    shooter.stow();
    assert_eq!(shooter.reserve(), reserve + 11);
    assert_eq!(shooter.now.items.len(), 1);
}

#[test]
fn a_crate_refills_the_pouch_of_a_player_beside_it() {
    let start = start_with("crates: [(at: Xyz(10.0, 0.0, 0.0))],");
    let mut shooter = Shooter::from_start(start, "rifle");
    let full = shooter.reserve();
    shooter.draw_magazine();
    shooter.run(0.2);
    assert!(shooter.reserve() < full);
    shooter.command(GameCommand::Place(Vec3::new(10.0, 0.0, 1.0)));
    shooter.run(0.2);
    assert_eq!(shooter.reserve(), full);
    assert_eq!(count(&shooter.take_events(), "refill"), 1);
}

fn at_the_roofs_edge(gun: &str) -> Shooter {
    let mut shooter = Shooter::from_start(start_with(""), gun);
    shooter.command(GameCommand::Place(Vec3::NEG_Z * 199.9));
    shooter.run(0.1);
    shooter
}

#[test]
fn a_gun_lost_off_a_roof_returns_to_a_holster_with_its_rounds() {
    let mut shooter = at_the_roofs_edge("pistol");
    let rounds = shooter.state().counter.rounds;
    shooter.open(Side::Right);
    shooter.run(0.9);
    assert!(shooter.gun().pose.pos.y < -1.0);
    shooter.run(1.0);
    let holster = shooter.now.player.holsters[0];
    assert_at(shooter.gun().pose.pos, holster, 0.001);
    shooter.move_hand_to(Side::Right, holster);
    shooter.close(Side::Right);
    assert_eq!(shooter.held_in(Side::Right), Some(shooter.id));
    assert_eq!(shooter.state().counter.rounds, rounds);
}

#[test]
fn a_lost_gun_returns_to_the_holster_that_it_was_drawn_from() {
    let mut shooter = at_the_roofs_edge("pistol");
    let holster = shooter.now.player.holsters[2];
    shooter.move_hand_to(Side::Right, holster);
    shooter.open(Side::Right);
    shooter.close(Side::Right);
    shooter.move_gun(Pose::at(shooter.now.player.pos) * READY);
    shooter.run(0.2);
    shooter.open(Side::Right);
    shooter.run(2.0);
    assert_at(shooter.gun().pose.pos, holster, 0.001);
}

#[test]
fn a_magazine_lost_off_a_roof_returns_its_rounds_to_the_pouch() {
    let mut shooter = at_the_roofs_edge("rifle");
    let reserve = shooter.reserve();
    shooter.eject();
    shooter.run(1.5);
    assert_eq!(shooter.reserve(), reserve + shooter.design.magazine_size);
    assert_eq!(shooter.now.items.len(), 1);
}
