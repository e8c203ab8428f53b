//! A guard's gun: a warning, a burst, a pause, and a reload when it is empty.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{
    damage::Projectile,
    guard::{Activity, Noise, NoiseKind},
    time::Clock,
};
use rand::RngExt;

use super::{DT, Scene, Sentries, SentryItem, blackboard::Sighting, duty::Task, in_order};

#[derive(Component, Default)]
pub struct Weapon {
    action: Action,
    /// Seconds until the action ends.
    wait: f32,
    /// From this magazine.
    spent: u32,
    is_empty: bool,
    has_finished_burst: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Action {
    #[default]
    Pause,
    Aim,
    /// With this many rounds to go.
    Fire(u32),
    Reload,
}

impl Weapon {
    pub fn is_busy(&self) -> bool {
        matches!(self.action, Action::Aim | Action::Fire(_))
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub fn take_finished_burst(&mut self) -> bool {
        std::mem::take(&mut self.has_finished_burst)
    }
}

pub fn work_weapon(
    clock: Res<Clock>,
    mut scene: Scene,
    mut guards: Sentries,
    mut projectiles: MessageWriter<Projectile>,
    mut noises: MessageWriter<Noise>,
) {
    for mut me in in_order(&mut guards) {
        // Finding its mark takes a ray, and matters only as it aims or when a wait ends.
        let is_deciding = me.weapon.action == Action::Aim || me.weapon.wait <= DT;
        let (kind, mark) = (me.kind, is_deciding.then(|| me.mark(&scene)).flatten());
        let (spec, wait) = (&kind.weapon, me.weapon.wait - DT);
        let can_reload = me.has_arrived() && !me.wound.is_stunned();
        let (action, wait) = match (me.weapon.action, mark) {
            // Breaking its sight, or hitting it, stops a shot that it has warned of.
            (Action::Aim, None) => (Action::Pause, 0.0),
            (action, _) if wait > 0.0 => (action, wait),
            (Action::Pause, _) if me.weapon.is_empty && can_reload => {
                (Action::Reload, spec.reload.0)
            }
            (Action::Pause, Some(_)) if !me.weapon.is_empty => {
                (Action::Aim, spec.warning.0 * scene.challenge().warning.0)
            }
            (Action::Pause, _) => (Action::Pause, 0.0),
            (Action::Aim, Some(_)) => (Action::Fire(spec.burst), 0.0),
            (Action::Fire(left @ 1..), Some(seen)) if !me.weapon.is_empty => {
                let (from, dir) = me.aim(seen, &mut scene);
                projectiles.write(Projectile {
                    by: *me.id,
                    from,
                    travel: dir * spec.range.0,
                    damage: spec.damage.0 * scene.challenge().damage.0,
                    seen_at: clock.time,
                    saw_hit: None,
                });
                noises.write(Noise {
                    kind: NoiseKind::Commotion,
                    pos: me.state.pos,
                    range: spec.noise.0,
                });
                me.weapon.spent += 1;
                me.weapon.is_empty = me.weapon.spent >= spec.magazine;
                (Action::Fire(left - 1), wait.max(-DT) + 60.0 / spec.rate.0)
            }
            (Action::Fire(_), _) => {
                me.weapon.has_finished_burst = true;
                (Action::Pause, spec.pause.0)
            }
            (Action::Reload, _) => {
                (me.weapon.spent, me.weapon.is_empty) = (0, false);
                (Action::Pause, 0.0)
            }
        };
        (me.weapon.action, me.weapon.wait) = (action, wait);
        let is_about_to_aim = wait <= 0.0 && me.may_shoot();
        let has_free_hand = action == Action::Pause && !is_about_to_aim && !me.wound.is_stunned();
        let is_calling = me.radio.show_call(has_free_hand);
        me.state.activity = match action {
            Action::Pause if is_calling => Activity::Radioing,
            Action::Pause => Activity::Idle,
            Action::Aim => Activity::Aiming,
            Action::Fire(_) => Activity::Firing,
            Action::Reload => Activity::Reloading,
        };
    }
}

impl SentryItem<'_, '_> {
    /// Within its own body, so never on the far side of a wall as a muzzle might be.
    fn fires_from(&self, scene: &Scene) -> Vec3 {
        self.eyes().pos - Vec3::Y * scene.tuning.fight.fires_from_below_eyes.0
    }

    fn may_shoot(&self) -> bool {
        matches!(self.duty.task, Task::Fight(tactic) if tactic.may_shoot())
    }

    /// Whoever it could shoot at now.
    fn mark(&self, scene: &Scene) -> Option<Sighting> {
        let is_ready = self.may_shoot() && self.has_arrived() && !self.wound.is_stunned();
        self.blackboard.sighting.filter(|seen| {
            let to_them = seen.exposed - self.eyes().pos;
            is_ready
                && to_them.length() < self.kind.weapon.range.0
                && to_them.angle_between(self.eyes().forward())
                    < scene.tuning.fight.holds_fire_beyond.radians()
                && scene.is_clear(self.fires_from(scene), seen.exposed)
        })
    }

    fn aim(&self, seen: Sighting, scene: &mut Scene) -> (Vec3, Vec3) {
        let from = self.fires_from(scene);
        let (way, distance) = (seen.exposed - from).normalize_and_length();
        let spread = self.kind.weapon.spread.radians() + self.wound.aim_spoiled_by();
        let miss = scene.tuning.fight.miss_by_speed.at(seen.velocity.length());
        let widest = ((spread / 2.0).tan() * distance + miss) * scene.challenge().spread.0;
        let aside = Quat::from_axis_angle(way, TAU * scene.rng.random::<f32>())
            * way.any_orthonormal_vector();
        (
            from,
            (way * distance + aside * widest * scene.rng.random::<f32>().sqrt()).normalize_or(way),
        )
    }
}
