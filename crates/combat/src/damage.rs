//! Works out health and a reaction from damage, for everything that has health.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    damage::{Cause, Damage, Health, Reaction, Victim, Zone},
    guard::{Alert, Guard},
    id::Id,
    math::{Pose, Side, horizontal},
};

use crate::tuning::{CombatTuning, Impairment};

pub fn apply_damage(
    mut damage: MessageReader<Damage>,
    tuning: Res<CombatTuning>,
    mut living: Query<(&Id, &mut Health, Option<&Avatar>, Option<&Guard>)>,
    mut verdicts: MessageWriter<Verdict>,
) {
    for &Damage { target, cause, zone, amount, pos, dir } in damage.read() {
        // A scoring target has no health, and is hit all the same.
        let (health, player, guard) = match living.iter_mut().find(|(id, ..)| **id == target) {
            Some((_, health, player, guard)) => (Some(health), player, guard),
            None => (None, None, None),
        };
        let figure = figure_of(player, guard);
        if zone == Zone::Shield || cause == Cause::Dart && figure.is_some() {
            verdicts.write(Verdict::Hit { target, cause, zone, damage: 0.0, pos });
            continue;
        }
        // In the figure's own frame.
        let way = figure.map(|figure| horizontal(figure.rot.inverse() * dir));
        let is_guard = health.as_ref().is_some_and(|it| it.victim == Victim::Guard);
        let is_flanked = is_guard && way.is_some_and(|way| tuning.flanking.is_from_behind(way));
        let flanking = if is_flanked { tuning.flanking.multiplier.0 } else { 1.0 };
        let effect = tuning.zones.of(zone);
        let is_aimed = matches!(cause, Cause::Round | Cause::Blow);
        let is_fighting = guard.is_some_and(|it| it.alert == Alert::Fighting);
        let is_parried = cause == Cause::Blow && is_fighting && !is_flanked;
        let share = if is_parried { tuning.blow.parried.0 } else { flanking };
        let damage = if is_aimed { amount * effect.multiplier.0 * share } else { amount };
        verdicts.write(Verdict::Hit { target, cause, zone, damage, pos });

        let Some(mut health) = health.filter(|health| !health.is_down()) else {
            continue;
        };
        health.current = (health.current - damage).max(0.0);
        verdicts.write(Verdict::Health { of: target, health: health.current });
        if health.is_down() {
            verdicts.write(Verdict::Killed { target, cause, pos, dir });
        } else if let (Some(figure), Some(way), false) = (figure, way, is_parried) {
            let reaction = match effect.impairs {
                _ if cause == Cause::HeavyLanding => Reaction::Stagger,
                Impairment::Flinch => flinch(way),
                Impairment::SpoilAim => Reaction::SpoiledAim,
                Impairment::Stumble => Reaction::Stumble,
            };
            let is_left = Pose::at(pos).within(figure).pos.x < 0.0;
            let side = if is_left { Side::Left } else { Side::Right };
            verdicts.write(Verdict::Impaired { target, reaction, side });
        }
    }
}

/// Where a player or a guard stands, and the way that they face.
fn figure_of(player: Option<&Avatar>, guard: Option<&Guard>) -> Option<Pose> {
    let player = player.map(|player| (player.feet, player.heading));
    let (feet, heading) = player.or(guard.map(|guard| (guard.pos, guard.heading)))?;
    Some(Pose::new(feet, Quat::from_rotation_y(heading)))
}

fn flinch(way: Vec3) -> Reaction {
    match (way.x.abs() > way.z.abs(), way.x > 0.0, way.z >= 0.0) {
        (true, true, _) => Reaction::FlinchRight,
        (true, false, _) => Reaction::FlinchLeft,
        (false, _, true) => Reaction::FlinchBack,
        (false, _, false) => Reaction::FlinchForward,
    }
}
