//! Sets guards and a player against each other.

use parapet_core::{Pose, Socket};
use serde_json::Value;

use super::prelude::*;

/// Yaws, for a guard who is ahead of a player at the origin.
pub const FACING: f32 = 180.0;
pub const BACK_TURNED: f32 = 0.0;
/// Enough frames a second for whatever takes many seconds to happen.
pub const SLOW_HZ: f64 = 30.0;
/// Too far from the origin for any guard there to see or hear.
pub const FAR_AWAY: Vec3 = Vec3::new(0.0, 0.0, 150.0);
/// A field for [`Editing::editing`], for whoever must outlast a test.
pub const TOUGH: (&str, &str) = ("health", "HitPoints(100000.0)");

pub fn ahead(metres: f32) -> Vec3 {
    Vec3::NEG_Z * metres
}

pub fn open_floor() -> Start {
    floor_with("", "")
}

pub fn tough_player(start: Start) -> Player {
    Player::from_start(start.editing("tuning/combat.ron", &[TOUGH]), SLOW_HZ)
}

/// A level's entry for a pane across the way ahead.
pub fn pane_at(metres: f32) -> String {
    format!("(at: Xyz(0.0, 1.5, {:?}), size: Xyz(6.0, 3.0, 0.04), surface: Glass),", -metres)
}

pub fn is(state: Alert) -> impl Fn(&Snapshot) -> bool {
    move |now| now.guards[0].state == state
}

pub fn is_roused(now: &Snapshot) -> bool {
    now.guards[0].state != Alert::Calm
}

pub fn has(kind: &str) -> impl Fn(&Snapshot) -> bool {
    move |now| count(&now.events, kind) > 0
}

pub fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

/// Degrees about the vertical between where a guard is looking and a point.
pub fn looks_off(guard: &GuardState, point: Vec3) -> f32 {
    degrees_between(horizontal(guard.eyes.forward()), horizontal(point - guard.eyes.pos))
}

impl Player {
    pub fn post(&mut self, kind: &str, pos: Vec3, yaw: f32) {
        self.command(GameCommand::Guard { kind: kind.into(), pos, yaw, blind: false });
        self.step();
    }

    /// It has settled into its stance on return.
    pub fn post_blind(&mut self, pos: Vec3, yaw: f32) {
        self.command(GameCommand::Guard { kind: "patrol".into(), pos, yaw, blind: true });
        self.run(0.3);
    }

    /// The first.
    pub fn guard(&self) -> &GuardState {
        &self.now.guards[0]
    }

    /// In silence.
    pub fn move_to(&mut self, feet: Vec3) {
        self.command(GameCommand::Place(feet));
        self.step();
    }

    /// Across the way ahead, and too high to see over.
    pub fn add_wall(&mut self, metres: f32, width: f32) {
        let corner = Vec3::new(width / 2.0, 0.0, 0.15);
        self.add_box(ahead(metres) - corner, ahead(metres) + corner.with_y(3.0));
    }

    /// Pushes the stick toward a point, and returns the metres to it.
    pub fn head_for(&mut self, point: Vec3) -> f32 {
        let way = horizontal(point - self.feet());
        let stick = Quat::from_rotation_y(-self.now.player.head.yaw()) * way.normalize_or_zero();
        self.controls.movement = Vec2::new(stick.x, -stick.z).clamp_length_max(1.0);
        way.length()
    }

    #[track_caller]
    pub fn walk_to(&mut self, point: Vec3) {
        let deadline = self.now.time + 60.0;
        while self.head_for(point) > 0.2 {
            assert!(self.now.time < deadline, "stopped at {}, short of {point}", self.feet());
            self.step();
        }
        self.controls.movement = Vec2::ZERO;
    }

    /// Every event of that type since the events were last taken. The rest are dropped.
    pub fn take(&mut self, kind: &str) -> Vec<Value> {
        of_type(&self.take_events(), kind).cloned().collect()
    }
}

impl Shooter {
    /// The main hand's pose in the world with the barrel on a point.
    pub fn hand_covering(&self, point: Vec3) -> Pose {
        let eyes = self.now.player.head.pos;
        facing(eyes.move_towards(point, 0.55), point)
            * self.design.muzzle.inverse()
            * self.design.socket(Socket::Grip, self.main)
    }

    /// One round, at wherever the point is once the gun is up.
    pub fn shoot(&mut self, point: impl Fn(&Snapshot) -> Vec3) {
        self.move_hand(self.main, self.hand_covering(point(&self.now)));
        self.move_hand_over(self.main, self.hand_covering(point(&self.now)), 0.02);
        self.pull_trigger();
    }
}

/// The middle of a guard's skull.
pub fn head_of(nth: usize) -> impl Fn(&Snapshot) -> Vec3 {
    move |now| now.guards[nth].bones["head"] + Vec3::Y * 0.08
}
