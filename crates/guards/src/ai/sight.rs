//! Sight: a cone and a range, which walls block. Suspicion builds faster up close, and in the light.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Skeleton, Stalled},
    damage::Health,
    evidence::Reason,
    guard::Alert,
    id::Id,
    light::Exposure,
};

use super::{
    agent::{AgentItem, Agents, in_order},
    components::blackboard::{ClueKind, Sighting},
    context::{AiContext, DT},
};

/// A player, as any guard might see them.
#[derive(Clone, Copy)]
struct Subject<'a> {
    id: Id,
    avatar: &'a Avatar,
    body: &'a Skeleton,
    light: f32,
    reason: Reason,
}

pub fn look(
    context: AiContext,
    mut guards: Agents,
    players: Query<(&Id, &Avatar, &Skeleton, &Health, &Exposure), Without<Stalled>>,
) {
    let (dt, tuning) = (context.look_interval(), &context.awareness);
    let standing = players.iter().filter(|it| !it.3.is_down());
    let subjects = standing.map(|(&id, avatar, body, _, exposure)| {
        let reason = match exposure.light {
            _ if exposure.is_in_flash => Reason::MuzzleFlash,
            _ if avatar.moves.cloak > 0.0 => Reason::ThroughCloak,
            _ if exposure.is_torchlit => Reason::InTorchlight,
            light if light < tuning.dark_below.0 => Reason::InDark,
            _ => Reason::InLight,
        };
        Subject { id, avatar, body, light: exposure.light, reason }
    });
    let subjects: Vec<_> = subjects.collect();
    for mut me in context.those_looking(in_order(&mut guards)) {
        let earlier = me.blackboard.sighting.take();
        let seen = subjects.iter().filter_map(|subject| {
            let (exposed, rate) = me.watch(subject, &context)?;
            let (player, chest, reason) = (subject.id, subject.body.chest.pos, subject.reason);
            let known = earlier.filter(|earlier| earlier.player == player);
            let velocity = known.map_or(Vec3::ZERO, |known| (chest - known.chest) / dt);
            let weight = if known.is_some() { context.tuning.sight.loyalty.0 * rate } else { rate };
            Some((Sighting { player, exposed, chest, velocity, reason }, rate, weight))
        });
        if let Some((sighting, rate, _)) = seen.max_by(|a, b| a.2.total_cmp(&b.2)) {
            me.blackboard.sighting = Some(sighting);
            me.state.suspicion = (me.state.suspicion + rate * dt).min(1.0);
            if me.state.suspicion >= context.tuning.suspicion.turns_at.0 {
                me.blackboard.note_as(ClueKind::Glimpse, sighting.chest, Some(sighting.reason));
            }
        }
    }
}

impl AiContext<'_, '_> {
    fn look_interval(&self) -> f32 {
        DT * f32::from(self.tuning.sight.ticks_between_looks.get())
    }

    /// They take turns, which spreads the rays over the ticks.
    pub(super) fn those_looking<T, I: Iterator<Item = T>>(
        &self,
        guards: I,
    ) -> impl Iterator<Item = T> + use<T, I> {
        let period = usize::from(self.tuning.sight.ticks_between_looks.get());
        guards.skip(self.ticks.0 % period).step_by(period)
    }
}

impl AgentItem<'_, '_> {
    pub(super) fn is_blind(&self) -> bool {
        self.placement.is_blind || self.is_offline()
    }

    /// The part of a player that is best in view, and the suspicion that they raise in a second.
    fn watch(&self, subject: &Subject, context: &AiContext) -> Option<(Vec3, f32)> {
        let (Subject { avatar, body, light, .. }, eyes) = (*subject, self.eyes().pos);
        let (tuning, awareness) = (&context.tuning.sight, &context.awareness);
        let has_fired = subject.reason == Reason::MuzzleFlash;
        let is_tracked = self.state.alert == Alert::Fighting
            && self.state.focus.is_some_and(|it| {
                it.distance(body.chest.pos) < context.tuning.duty.search_radius.0
            });
        // It knows just where to look, so it sees as far as it can shoot.
        let (usual, farthest) = (self.kind.sight_range(), self.kind.weapon.range.0);
        let range = usual.lerp(usual.max(farthest), light * f32::from(has_fired || is_tracked));
        let hiding =
            awareness.range_by_light.at(light) * awareness.range_by_cloak.at(avatar.moves.cloak);
        let distance = eyes.distance(body.chest.pos);
        if self.is_blind() || distance > range {
            return None;
        }
        let rate_at = |distance: f32| {
            context.difficulty_scale().notice.0 / self.kind.sight.time_to_know.at(distance).max(DT)
        };
        if self.state.pos.distance(avatar.feet) < tuning.touch.0
            && context.is_clear(eyes, body.chest.pos)
        {
            return Some((body.chest.pos, rate_at(distance)));
        }
        if distance >= range * hiding {
            return None;
        }
        let parts = [body.chest.pos, avatar.head.pos, body.pelvis.pos];
        let seen = parts
            .map(|part| self.centrality(part, context).filter(|_| context.is_clear(eyes, part)));
        let exposed = parts[seen.iter().position(Option::is_some)?];
        let plainness: f32 = seen.iter().flatten().map(|&it| tuning.at_edge.0.lerp(1.0, it)).sum();
        let stance = if avatar.moves.is_sneaking { tuning.sneaking.0 } else { 1.0 };
        let keenness = match self.state.alert {
            Alert::Searching | Alert::Fighting => tuning.searching.0,
            _ if self.blackboard.is_wary => awareness.wary.notice.0,
            _ => 1.0,
        };
        let lighting =
            if has_fired { awareness.rate_in_flash.0 } else { awareness.rate_by_light.at(light) };
        let rate = rate_at(distance / hiding) * stance * keenness * lighting;
        Some((exposed, rate * plainness / parts.len() as f32))
    }

    /// For a point in its cone: 1 straight ahead, to 0 at the edge.
    pub(super) fn centrality(&self, point: Vec3, context: &AiContext) -> Option<f32> {
        let (eyes, own) = (self.eyes(), self.kind.sight.cone.radians());
        let is_roused = self.state.alert == Alert::Fighting && !self.kind.is_mounted();
        let cone =
            if is_roused { context.tuning.sight.fighting_cone.radians().max(own) } else { own };
        let off_centre = eyes.forward().angle_between(point - eyes.pos) / (cone / 2.0);
        (off_centre < 1.0).then_some(1.0 - off_centre * off_centre)
    }
}
