//! Random input among random geometry.

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::*;

/// Half the width of a closed room, whose walls are thinner than any frame's travel.
const ROOM: f32 = 14.0;

struct Solid {
    centre: Vec3,
    size: Vec3,
    yaw: f32,
    pitch: f32,
}

impl Solid {
    fn ron(&self) -> String {
        let Self { centre, size, yaw, pitch } = self;
        format!(
            "(at: Xyz{:?}, size: Xyz{:?}, yaw: Degrees({yaw:?}), pitch: Degrees({pitch:?})),",
            (centre.x, centre.y, centre.z),
            (size.x, size.y, size.z)
        )
    }

    fn distance_to(&self, point: Vec3) -> f32 {
        let rot =
            Quat::from_euler(EulerRot::YXZ, self.yaw.to_radians(), self.pitch.to_radians(), 0.0);
        ((rot.inverse() * (point - self.centre)).abs() - self.size / 2.0).max(Vec3::ZERO).length()
    }
}

fn random_room(rng: &mut ChaCha8Rng) -> Vec<Solid> {
    let middle = Vec3::Y * ROOM;
    let sides = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::Z, Vec3::NEG_Z].map(|out| Solid {
        centre: middle + out * ROOM,
        size: Vec3::splat(2.0 * ROOM + 1.0) - out.abs() * (2.0 * ROOM + 0.98),
        yaw: 0.0,
        pitch: 0.0,
    });
    let clutter = (0..45).map(|_| Solid {
        centre: (Vec3::from(rng.random::<[f32; 3]>()) * 2.0 - Vec3::new(1.0, 0.0, 1.0))
            * Vec3::new(ROOM, 4.0, ROOM),
        size: Vec3::from(rng.random::<[f32; 3]>()).powf(2.0) * 7.0 + 0.03,
        yaw: rng.random_range(0.0..180.0),
        pitch: if rng.random() { 0.0 } else { rng.random_range(-80.0..80.0) },
    });
    clutter.filter(|solid| solid.distance_to(Vec3::Y) > 1.5).chain(sides).collect()
}

fn play(seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let solids = random_room(&mut rng);
    let blocks: String = solids.iter().map(Solid::ron).collect();
    let nodes = "nodes: [Xyz(9.0, 20.0, 9.0), Xyz(-9.0, 12.0, 0.0), Xyz(0.0, 25.0, -9.0)],";
    let game = on_floor_with(&blocks, nodes).game;
    let mut player = Player::from_game(game, [30.0, 45.0, 90.0][rng.random_range(0..3)]);
    for _ in 0..40 {
        let mut axis = || rng.random_range(-1.0..=1.0);
        let controls = &mut player.controls;
        (controls.movement, controls.pitch, controls.rope, controls.turn) =
            (Vec2::new(axis(), axis()), axis(), axis(), axis());
        controls.head.rot = Quat::from_euler(EulerRot::YXZ, 3.0 * axis(), axis(), 0.0);
        let kick = Vec3::new(axis(), axis(), axis()) * 90.0;
        controls.held = BUTTONS.into_iter().filter(|_| rng.random_bool(0.25)).collect();
        if rng.random_bool(0.2) {
            player.command(GameCommand::Velocity(kick));
        }
        for _ in 0..player.frames_in(rng.random_range(0.03..0.5)) {
            player.step();
            let now = &player.now.player;
            assert!(now.pos.is_finite() && now.vel.is_finite() && now.head.is_valid());
            assert!(now.origin.up().distance(Vec3::Y) < 1e-6, "the view tilted");
            assert!(
                now.pos.xz().abs().max_element() < ROOM && (-0.01..2.0 * ROOM).contains(&now.pos.y),
                "left the room: {now:?}"
            );
            // The middle of the capsule's lower end, which is there however low the player is.
            let clearance = solids
                .iter()
                .map(|solid| solid.distance_to(now.pos + Vec3::Y * 0.6))
                .fold(f32::MAX, f32::min);
            assert!(clearance > 0.2, "{clearance} m from a solid: {now:?}");
        }
    }
    assert!(can_get_away(&mut player), "stuck: {:?}", player.now.player);
}

/// By walking and jumping, upright or crouched, in any of eight directions.
fn can_get_away(player: &mut Player) -> bool {
    player.controls = default();
    player.step();
    player.become_mass(Mass::Default);
    player.command(GameCommand::Velocity(Vec3::ZERO));
    player.run(2.5);
    let start = player.feet();
    (0..16).any(|attempt| {
        player.controls.movement = Vec2::from_angle(attempt as f32 * std::f32::consts::FRAC_PI_4);
        player.controls.held = (attempt >= 8).then_some(Action::Crouch).into_iter().collect();
        player.run(0.6);
        player.tap(Action::Jump);
        player.run(0.6);
        player.feet().xz().distance(start.xz()) > 1.5
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(4),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_play_stays_finite_level_free_and_outside_every_solid(seed: u64) {
        play(seed);
    }
}
