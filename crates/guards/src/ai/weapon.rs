//! A guard's gun: a warning, a burst, a pause, and a reload when it is empty.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{
    damage::Projectile,
    guard::{Activity, Noise, NoiseKind},
    time::Clock,
};
use rand::RngExt;

use super::{
    agent::{AgentItem, Agents, in_order},
    components::{behaviour::Task, weapon::WeaponAction},
    context::{AiContext, DT},
};

pub fn update_weapons(
    clock: Res<Clock>,
    mut context: AiContext,
    mut guards: Agents,
    mut projectiles: MessageWriter<Projectile>,
    mut noises: MessageWriter<Noise>,
) {
    for mut me in in_order(&mut guards) {
        // Finding its target takes a ray, and matters only as it aims or when a wait ends.
        let is_deciding = me.weapon.action == WeaponAction::Aim || me.weapon.wait <= DT;
        let (kind, target) = (me.kind, is_deciding.then(|| me.target(&context)).flatten());
        let (spec, wait) = (&kind.weapon, me.weapon.wait - DT);
        let can_reload = me.has_arrived() && !me.wound.is_stunned();
        let (action, wait) = match (me.weapon.action, target) {
            // Breaking its sight, or hitting it, stops a shot that it has warned of.
            (WeaponAction::Aim, None) => (WeaponAction::Pause, 0.0),
            (action, _) if wait > 0.0 => (action, wait),
            (WeaponAction::Pause, _) if me.weapon.is_empty && can_reload => {
                (WeaponAction::Reload, spec.reload.0)
            }
            (WeaponAction::Pause, Some(_)) if !me.weapon.is_empty => {
                (WeaponAction::Aim, spec.warning.0 * context.difficulty_scale().warning.0)
            }
            (WeaponAction::Pause, _) => (WeaponAction::Pause, 0.0),
            (WeaponAction::Aim, Some(_)) => (WeaponAction::Fire(spec.burst), 0.0),
            (WeaponAction::Fire(left @ 1..), Some(seen)) if !me.weapon.is_empty => {
                let (from, dir) = me.aim(seen, &mut context);
                projectiles.write(Projectile {
                    by: *me.id,
                    from,
                    travel: dir * spec.range.0,
                    damage: spec.damage.0 * context.difficulty_scale().damage.0,
                    sedates_in: None,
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
                (WeaponAction::Fire(left - 1), wait.max(-DT) + 60.0 / spec.rate.0)
            }
            (WeaponAction::Fire(_), _) => {
                me.weapon.has_finished_burst = true;
                (WeaponAction::Pause, spec.pause.0)
            }
            (WeaponAction::Reload, _) => {
                (me.weapon.spent, me.weapon.is_empty) = (0, false);
                (WeaponAction::Pause, 0.0)
            }
        };
        (me.weapon.action, me.weapon.wait) = (action, wait);
        let is_about_to_aim = wait <= 0.0 && me.may_shoot();
        let has_free_hand =
            action == WeaponAction::Pause && !is_about_to_aim && !me.wound.is_stunned();
        let is_calling =
            me.radio.show_call(has_free_hand) || matches!(me.behaviour.task, Task::Raise(_));
        me.state.activity = match action {
            _ if me.is_offline() => Activity::Offline,
            WeaponAction::Pause if is_calling => Activity::Radioing,
            WeaponAction::Pause => Activity::Idle,
            WeaponAction::Aim => Activity::Aiming,
            WeaponAction::Fire(_) => Activity::Firing,
            WeaponAction::Reload => Activity::Reloading,
        };
    }
}

impl AgentItem<'_, '_> {
    /// Within its own body, so never on the far side of a wall as a muzzle might be.
    fn fires_from(&self, context: &AiContext) -> Vec3 {
        self.eyes().pos - Vec3::Y * context.tuning.fight.fires_from_below_eyes.0
    }

    fn may_shoot(&self) -> bool {
        self.is_armed()
            && match self.behaviour.task {
                Task::Fight(combat) => combat.may_shoot(),
                Task::Shelter(_) => self.behaviour.waited > 0.0 && !self.state.is_ducking,
                _ => false,
            }
    }

    /// Where it could shoot now, and how fast whoever is there is moving.
    fn target(&self, context: &AiContext) -> Option<(Vec3, f32)> {
        if !self.may_shoot() || !self.has_arrived() || self.wound.is_stunned() {
            return None;
        }
        let is_covering = !matches!(self.behaviour.task, Task::Fight(it) if !it.is_covering);
        let (point, speed) = match self.blackboard.sighting {
            Some(seen) => (seen.exposed, seen.velocity.length()),
            None => (self.state.focus.filter(|_| is_covering)?, 0.0),
        };
        let (from, to_them) = (self.fires_from(context), point - self.eyes().pos);
        // Covering fire may strike whatever the enemy is behind.
        let clear_for = if is_covering { context.tactics.flank.clear_for.0 } else { f32::MAX };
        let is_in_line = to_them.length() < self.kind.weapon.range.0
            && to_them.angle_between(self.eyes().forward())
                < context.tuning.fight.holds_fire_beyond.radians()
            && context.is_clear(from, from.move_towards(point, clear_for));
        is_in_line.then_some((point, speed))
    }

    fn aim(&self, (point, speed): (Vec3, f32), context: &mut AiContext) -> (Vec3, Vec3) {
        let from = self.fires_from(context);
        let (way, distance) = (point - from).normalize_and_length();
        let spread = self.kind.weapon.spread.radians() + self.wound.aim_spoiled_by();
        let miss = context.tuning.fight.miss_by_speed.at(speed);
        let widest = ((spread / 2.0).tan() * distance + miss) * context.difficulty_scale().spread.0;
        let aside = Quat::from_axis_angle(way, TAU * context.rng.random::<f32>())
            * way.any_orthonormal_vector();
        (
            from,
            (way * distance + aside * widest * context.rng.random::<f32>().sqrt())
                .normalize_or(way),
        )
    }
}
