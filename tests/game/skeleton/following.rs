//! Hit boxes and the mirror's double, which both follow the player.

use parapet_core::{
    PlayerId,
    avatar::Avatar,
    damage::{FriendlyFire, Projectile},
    level::Mirror,
};

use super::*;
use crate::{harness::count, staging::start_with};

/// Whether a round that a partner fires along −Z, at that x and chest height, hits.
fn is_hit_at(player: &mut Player, x: f32) -> bool {
    let (from, travel) = (Vec3::new(x, 1.2, 5.0), Vec3::NEG_Z * 20.0);
    let round = Projectile {
        sedates_in: None,
        by: PlayerId(2).into(),
        from,
        travel,
        damage: 1.0,
        seen_at: player.now.time,
        saw_hit: None,
    };
    player.game.world_mut().write_message(round);
    player.step();
    count(&player.now.events, "hit") == 1
}

#[test]
fn a_player_who_steps_round_a_corner_in_the_room_has_their_hit_boxes_there() {
    let mut player = standing();
    player.game.world_mut().insert_resource(FriendlyFire(true));
    player.command(GameCommand::Block {
        pos: Vec3::new(-1.6, 1.5, 0.6),
        size: Vec3::new(4.0, 3.0, 0.2),
    });
    player.step();
    assert!(!is_hit_at(&mut player, 0.0) && !is_hit_at(&mut player, 0.8));
    for _ in 0..80 {
        player.controls.head.pos.x += 0.01;
        player.step();
    }
    assert!(is_hit_at(&mut player, 0.8));
}

#[test]
fn the_mirrors_double_faces_the_player_and_raises_the_hand_on_the_same_side() {
    let mut player =
        Player::from_start(start_with("mirrors: [(at: Xyz(0.0, 0.0, -1.5))],"), Player::HZ);
    player.hang_arms();
    player.controls.hands.right.pose.pos = Vec3::new(0.35, 1.8, -0.2);
    player.run(1.0);
    let own = player.skeleton();
    let world = player.game.world_mut();
    let (double, body) =
        world.query_filtered::<(&Avatar, &Skeleton), With<Mirror>>().single(world).unwrap();
    let reflected = |point: Vec3| point.with_z(-3.0 - point.z);
    assert_at(double.head.forward(), Vec3::Z, 1e-4);
    assert_at(body.pelvis.pos, reflected(own.pelvis.pos), 0.002);
    assert_at(body.arms.left.middle, reflected(own.arms.right.middle), 0.002);
}
