//! Whole runs in the gym, by a script that has a person's reach and looks before it lets go.

use super::*;

const SEEDS: [u64; 4] = [0, 1, 2, 3];

/// Standing there, turned that many degrees to the left of −Z.
fn in_gym(feet: Vec3, yaw: f32, seed: u64) -> Player {
    let mut player = Player::on_level("gym").with_noise(seed);
    player.shift_room(Pose::turned(yawed(yaw)));
    player.move_to(feet);
    player.run(1.0);
    player
}

impl Player {
    /// Feels for a hold from overhead down to the eyes, and takes the first that is shown.
    fn take_highest(&mut self, side: Side, at_height: impl Fn(f32) -> Vec3) -> bool {
        self.grip(side, false);
        [2.1, 1.95, 1.8, 1.65].into_iter().any(|above| {
            self.hand_to(side, at_height(self.feet().y + above));
            let shown = self.now.player.grips[side].reach.is_some();
            self.grip(side, shown);
            self.is_on(side).is_some()
        })
    }
}

#[test]
fn a_crane_is_climbed_from_foot_to_jib_by_hand() {
    const CRANE: Vec3 = Vec3::new(-44.0, 0.0, 22.0);
    for seed in SEEDS {
        let mut player = in_gym(CRANE + Vec3::new(1.65, 0.8, 0.6), 90.0, seed);
        // Up a leg, and then the rungs of the turntable.
        let line =
            |height: f32| CRANE + Vec3::new(if height < 21.7 { 1.05 } else { 1.3 }, height, 0.75);
        let mut side = Side::Right;
        while player.feet().y < 23.3 {
            assert!(player.now.time < 75.0, "seed {seed} was stuck at {}", player.feet());
            if player.take_highest(side, line) {
                player.grip(side.other(), false);
                let drop = player.real_hand(side).y - player.feet().y - 1.0;
                player.shift_hand(side, Vec3::NEG_Y * drop, 0.6);
                player.run(0.1);
                side = side.other();
            }
        }
        player.run(1.0);
        player.close_on(side, CRANE + Vec3::new(0.72, 24.02, 0.75));
        player.controls.movement = Vec2::Y * 0.6;
        player.run_until(3.0, |now| now.player.pos.y > 23.99 && now.player.mode == Mode::Ground);
        assert_eq!(player.now.player.health, 100.0);
        println!("seed {seed}: {:.1} s", player.now.time);
    }
}

#[test]
fn with_the_gentlest_settings_the_stick_climbs_each_side_of_a_crane() {
    // The cab hangs over the last side's right leg.
    for (yaw, leg) in [(0.0, 1.0), (90.0, 1.0), (180.0, 1.0), (270.0, -1.0), (270.0, 1.0)] {
        let place =
            |x: f32, y, z| Vec3::new(-44.0, y, 22.0) + yawed(yaw) * Vec3::new(x * leg, 0.0, z);
        let mut player = in_gym(place(0.75, 0.8, 1.5), yaw, 0);
        player
            .set(|it| (it.teleport, it.fling, it.swing, it.auto_vault) = (true, 0.0, false, false));
        player.close_on(Side::Right, place(0.8, 2.4, 1.05));
        player.controls.movement = Vec2::Y;
        let took = player
            .time_until(30.0, |now| now.player.pos.y > 23.39 && now.player.mode == Mode::Ground);
        assert!(took.is_some(), "from {yaw}°, it stopped at {}", player.feet());
    }
}

#[test]
fn the_towers_card_is_taken_from_the_directors_drawer() {
    let mut player = Player::on_level("tower");
    player.move_to(Vec3::new(-13.4, 4.0, 18.4));
    player.run(0.3);
    player.close_on(Side::Right, player.mechanism("drawer").handles[0]);
    player.shift_hand(Side::Right, Vec3::NEG_X * 0.4, 0.5);
    player.close_on(Side::Left, player.thing("keycard").unwrap().pose.pos + Vec3::Y * 0.1);
    assert!(player.holds(Side::Left, "keycard"));
}

#[test]
fn the_towers_zip_line_and_the_gyms_long_one_land_their_rider_unhurt() {
    for (level, feet, line, end) in [
        (
            "tower",
            Vec3::new(18.55, 24.0, 92.8),
            Vec3::new(18.56, 25.93, 92.6),
            Vec3::new(25.5, 8.0, 13.0),
        ),
        (
            "gym",
            Vec3::new(-44.0, 24.0, 46.2),
            Vec3::new(-43.9, 25.88, 46.32),
            Vec3::new(-24.0, 0.0, 110.0),
        ),
    ] {
        let mut player = Player::on_level(level);
        player.move_to(feet);
        player.run(0.3);
        player.close_on(Side::Left, line);
        player.run_until(15.0, |now| now.player.mode == Mode::Ground);
        assert_at(player.feet(), end, 5.0);
        assert_eq!(player.now.player.health, 100.0);
    }
}

#[test]
fn the_hands_course_is_crossed_by_vaults_a_fling_and_a_zip_line_at_a_steady_pace() {
    for seed in SEEDS {
        let mut player = in_gym(Vec3::new(-14.0, 0.0, 6.0), 180.0, seed);
        let began = player.now.time;
        player.sprint();
        player.run_until(3.0, |now| now.player.pos.z > 14.0);
        let (sprint, mut slowest) = (player.pace(), f32::MAX);
        player.run_until(6.0, |now| {
            slowest = slowest.min(horizontal(now.player.vel).length());
            now.player.pos.z > 41.0
        });
        assert!(slowest > 0.95 * sprint, "seed {seed} slowed from {sprint} to {slowest} m/s");
        assert_eq!(player.take("vault").len(), 3);

        player.run_until(1.0, |now| now.player.pos.z > 43.5);
        player.controls.movement = Vec2::ZERO;
        // Whoever misses the top drops back and tries again.
        while player.feet().y < 3.9 {
            assert!(player.now.time < began + 16.0, "seed {seed} was stuck at {}", player.feet());
            player.close_on(Side::Right, Vec3::new(-14.2, 2.0, 43.88));
            player.hand_to(Side::Left, player.feet() + Vec3::new(0.2, 2.05, 0.2));
            player.shift_hand(Side::Right, Vec3::NEG_Y * 0.8, 0.25);
            player.controls.hands.right.grip = 0.0;
            let is_shown = |now: &Snapshot| {
                now.player.grips.left.reach.as_ref().is_some_and(|it| it.pos.y > 3.5)
            };
            player.time_until(0.7, is_shown);
            player.grip(Side::Left, true);
            player.shift_hand(Side::Left, Vec3::NEG_Y * 1.0, 0.5);
            player.time_until(1.5, |now| now.player.mode == Mode::Ground);
            player.grip(Side::Left, false);
        }
        assert!(has_event(&mut player, "fling"));

        player.hand_to(Side::Right, player.feet().with_x(-14.0) + Vec3::new(0.0, 2.02, 0.25));
        player.controls.movement = Vec2::Y;
        player.run_until(2.0, |now| {
            now.player.grips.right.reach.as_ref().is_some_and(|it| it.kind == "zip_line")
        });
        player.grip(Side::Right, true);
        player.run_until(7.0, |now| now.player.mode != Mode::Zip);
        assert!(player.feet().z > 83.0, "seed {seed} came off at {}", player.feet());
        assert!(player.now.time < began + 20.0);
        println!("seed {seed}: {:.1} s", player.now.time - began);
    }
}
