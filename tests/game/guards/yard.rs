//! Three ways to play the yard, each by controls alone.

use parapet_core::math::shortest_turn;

use super::{geometry::Walls, prelude::*};
use crate::flat::keyboard::Keyboard;

const LIFT: Vec3 = Vec3::new(-6.0, 0.0, -55.0);

fn yard(seed: u64) -> Start {
    let mut start = Start::new("yard", None).unwrap();
    start.seed = seed;
    start
}

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

#[test]
fn a_patient_player_creeps_behind_the_ducts_to_the_lift_unseen() {
    let mut player = Player::from_start(yard(0), SLOW_HZ);
    player.hold(Action::Crouch);
    // Each leg begins with a wait, in seconds, for the guards to look elsewhere.
    for (wait, stop) in [
        (0.0, at(-12.0, -3.8)),
        (6.0, at(-18.2, -7.5)),
        (0.0, at(-18.2, -16.0)),
        (0.0, at(-18.2, -29.0)),
        (8.0, at(-18.2, -43.0)),
        (46.0, at(-14.0, -53.2)),
        (0.0, at(-10.0, -53.2)),
        (0.0, LIFT),
    ] {
        let leaves_at = player.now.time + wait;
        while player.now.time < leaves_at || player.head_for(stop) > 0.2 {
            player.step();
            let roused = player.now.guards.iter().find(|guard| guard.state != Alert::Calm);
            assert_eq!(roused, None, "at {}", player.feet());
            assert!(player.now.time < 200.0, "stopped at {}", player.feet());
        }
        player.controls.movement = Vec2::ZERO;
    }
    println!("unseen in {:.0} s", player.now.time);
}

#[test]
fn a_player_who_stands_in_the_open_goes_down() {
    for seed in 0..3 {
        let mut player = Player::from_start(yard(seed), SLOW_HZ);
        player.walk_to(at(14.5, -1.0));
        let mut alarm = None;
        while player.now.player.mode != Mode::Down {
            assert!(player.now.time < 60.0, "there is no price for standing there");
            if player.head_for(at(14.5, -9.0)) < 0.2 {
                player.controls.movement = Vec2::ZERO;
            }
            player.step();
            let is_known = player.now.guards.iter().any(|guard| guard.state == Alert::Fighting);
            alarm = alarm.or(is_known.then_some(player.now.time));
        }
        let seconds = player.now.time - alarm.unwrap();
        println!("down {seconds:.1} s after the alarm");
        assert!(seconds > 4.0, "there is no time to run");
    }
}

/// A fair shot with a mouse: slow to react, slow to turn, and aiming for the chest. It ducks at
/// the marksman's warning.
struct Raider {
    keyboard: Keyboard,
    walls: Walls,
    /// Seconds for which an enemy has been in view, and since the last shot.
    seen_for: f32,
    since_shot: f32,
    least_health: f32,
}

impl Raider {
    const REACTION: f32 = 0.4;
    const BETWEEN_SHOTS: f32 = 0.35;
    const DEGREES_A_SECOND: f32 = 240.0;
    const RANGE: f32 = 40.0;

    fn enemy(&self) -> Option<Vec3> {
        let eyes = self.keyboard.now.player.head.pos;
        let living = self.keyboard.now.guards.iter().filter(|guard| guard.state != Alert::Dead);
        let parts = living.filter_map(|guard| {
            let chest = guard.bones.get("chest").map_or(guard.pos, |it| *it + Vec3::Y * 0.1);
            [chest, guard.eyes.pos].into_iter().find(|&part| !self.walls.cut(eyes, part))
        });
        (parts.filter(|part| part.distance(eyes) < Self::RANGE))
            .min_by(|a, b| a.distance(eyes).total_cmp(&b.distance(eyes)))
    }

    /// One frame. Returns the degrees that are left to turn.
    fn turn_to(&mut self, point: Vec3) -> f32 {
        let head = self.keyboard.now.player.head;
        let angles = |way: Vec3| Vec2::new(way.x.atan2(-way.z), way.y.atan2(way.xz().length()));
        let (from, to) = (angles(head.forward()), angles(point - head.pos));
        let turn = Vec2::new(shortest_turn(from.x, to.x), to.y - from.y).map(f32::to_degrees);
        let made = turn.clamp_length_max(Self::DEGREES_A_SECOND * self.keyboard.dt());
        self.keyboard.turn(made);
        turn.distance(made)
    }

    fn hold(&mut self, key: KeyCode, is_down: bool) {
        let mut keys = self.keyboard.keys();
        if is_down { keys.press(key) } else { keys.release(key) }
    }

    /// And holds the place until the game's time is `until`.
    fn fight_to(&mut self, stop: Vec3, until: f64) {
        loop {
            let is_there = horizontal(stop - self.keyboard.feet()).length() < 0.4;
            if is_there && self.enemy().is_none() && self.keyboard.now.time > until {
                break;
            }
            let (now, dt) = (&self.keyboard.now, self.keyboard.dt());
            assert!(
                now.player.health > 0.0 && now.time < 400.0,
                "lost at {}: {:#?}",
                now.player.pos,
                now.player.reserve
            );
            self.least_health = self.least_health.min(now.player.health);
            let (is_hurt, eyes) = (now.player.health < 80.0, now.player.head.pos);
            let is_warned = (now.guards.iter())
                .any(|guard| guard.kind == "marksman" && guard.activity == Activity::Aiming);
            self.seen_for = if self.enemy().is_some() { self.seen_for + dt } else { 0.0 };
            self.since_shot += dt;
            let enemy = self.enemy().filter(|_| self.seen_for > Self::REACTION);
            let rounds = self.keyboard.state().counter.rounds;
            let is_low = rounds == 0 || rounds < 6 && enemy.is_none();
            if is_low && self.since_shot > Self::BETWEEN_SHOTS {
                self.since_shot = -1.0;
                self.keyboard.strike(KeyCode::KeyR);
            }
            self.keyboard.mouse().release(MouseButton::Right);
            if enemy.is_some() {
                self.keyboard.mouse().press(MouseButton::Right);
            }
            let onward = if is_there { eyes + Vec3::NEG_Z } else { stop.with_y(eyes.y) };
            let is_on_it = self.turn_to(enemy.unwrap_or(onward)) == 0.0;
            self.hold(KeyCode::KeyW, is_on_it && enemy.is_none() && !is_there && !is_low);
            self.hold(KeyCode::KeyC, is_warned || is_hurt && enemy.is_none());
            if is_on_it && enemy.is_some() && self.since_shot > Self::BETWEEN_SHOTS {
                self.since_shot = 0.0;
                self.keyboard.click();
            }
        }
        self.hold(KeyCode::KeyW, false);
    }
}

#[test]
fn a_player_who_takes_a_pistol_from_the_table_wins_it_by_force() {
    for seed in 0..3 {
        let mut keyboard = Keyboard::new(yard(seed), 60.0);
        keyboard.pick_up("pistol");
        let walls = Walls::of(&mut keyboard);
        let mut raider =
            Raider { keyboard, walls, seen_for: 0.0, since_shot: 0.0, least_health: f32::MAX };
        // A shot from behind the wall brings the guards round it, a few at a time.
        raider.keyboard.click();
        raider.fight_to(at(0.0, 0.0), 60.0);
        let ducts = [at(-18.2, -1.0), at(-18.2, -46.0), at(-14.0, -46.0), at(6.0, -45.0)];
        let to_lift = [at(-14.0, -46.0), at(-14.0, -53.2), at(-10.0, -53.2), LIFT];
        for stop in ducts.into_iter().chain(to_lift) {
            raider.fight_to(stop, 0.0);
        }
        let events = raider.keyboard.take_events();
        let [shots, answers] = ["shot", "guard_shot"].map(|kind| count(&events, kind));
        let now = &raider.keyboard.now;
        println!("{:.0} s, {shots} shots to {answers}, {} health", now.time, raider.least_health);
        assert!(now.guards.iter().all(|guard| guard.state == Alert::Dead));
        assert!(answers > 0, "it was no fight");
    }
}
