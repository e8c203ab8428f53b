//! Wary guards go in pairs: by turns one walks its route, and the other follows and watches behind.

use std::f32::consts::PI;

use bevy::prelude::*;
use parapet_core::{guard::Alert, id::Id};

use super::{
    agent::{AgentItem, Agents, in_order},
    components::steering::{Attention, MoveSpeed},
    context::AiContext,
};

struct Walker {
    id: Id,
    pos: Vec3,
    /// Where a partner would walk.
    behind: Vec3,
    stops: usize,
    leader: Option<Id>,
}

/// They are in the order of their ids.
fn index_of(id: Id, walkers: &[Walker]) -> Option<usize> {
    walkers.binary_search_by_key(&id, |it| it.id).ok()
}

pub fn pair_up(context: AiContext, mut guards: Agents) {
    let tuning = &context.awareness.wary;
    let is_walking = |it: &AgentItem| it.state.alert == Alert::Wary && it.kind.roams();
    let walkers = in_order(&mut guards).filter(is_walking).map(|it| Walker {
        id: *it.id,
        pos: it.state.pos,
        behind: it.state.pos - it.steering.direction() * tuning.follows_at.0,
        stops: it.patrol.route.len(),
        leader: it.blackboard.leader.map(|it| it.0),
    });
    let mut walkers: Vec<_> = walkers.collect();
    swap_leaders(&mut walkers, &context);
    for mut me in in_order(&mut guards) {
        let find = |id: Id| index_of(id, &walkers);
        let own = find(*me.id);
        let mut leader = own.and_then(|own| find(walkers[own].leader?));
        let is_single = |it: &Walker| {
            it.leader.is_none() && walkers.iter().all(|other| other.leader != Some(it.id))
        };
        if let Some(own) = own.map(|nth| &walkers[nth])
            && context.is_turn_of(own.id, tuning.pairs_every.0)
            && is_single(own)
        {
            // The longer route is walked first.
            let near = walkers.iter().filter(|it| {
                (it.stops, own.id) > (own.stops, it.id)
                    && it.pos.distance(own.pos) < tuning.pairs_within.0
            });
            let walks = near
                .filter(|it| is_single(it))
                .filter_map(|it| Some((it.id, me.walk_to(it.pos, &context)?)));
            let nearest =
                walks.filter(|it| it.1 < tuning.pairs_within.0).min_by(|a, b| a.1.total_cmp(&b.1));
            leader = nearest.and_then(|it| find(it.0));
        }
        let leader = leader.map(|nth| (walkers[nth].id, walkers[nth].behind));
        if std::mem::replace(&mut me.blackboard.leader, leader).is_some()
            && leader.is_none()
            && own.is_some()
        {
            me.halt();
        }
        own.into_iter().for_each(|own| walkers[own].leader = leader.map(|it| it.0));
    }
}

/// Otherwise the follower's own route would be left unguarded for good.
fn swap_leaders(walkers: &mut [Walker], context: &AiContext) {
    let due = walkers.iter().enumerate().filter_map(|(follower, it)| {
        let leader = index_of(it.leader?, walkers)?;
        let pair = it.id.min(walkers[leader].id);
        context.is_turn_of(pair, context.awareness.wary.leads_for.0).then_some((follower, leader))
    });
    for (follower, leader) in due.collect::<Vec<_>>() {
        (walkers[follower].leader, walkers[leader].leader) = (None, Some(walkers[follower].id));
    }
}

impl AgentItem<'_, '_> {
    pub(super) fn follow(&mut self, place: Vec3, context: &AiContext) {
        let tuning = &context.awareness.wary;
        if self.steering.goal.is_none_or(|goal| goal.distance(place) > tuning.follows_at.0 / 2.0) {
            let is_far = self.state.pos.distance(place) > tuning.runs_beyond.0;
            self.go_to(place, if is_far { MoveSpeed::Run } else { MoveSpeed::Walk }, context);
        }
        let is_halted = self.behaviour.waited > context.tuning.duty.stare.0;
        let about = Vec2::new(
            self.steering.bearing + PI * f32::from(is_halted),
            self.kind.sight.rest_pitch.radians(),
        );
        self.steering.attention =
            Attention::Scan { about, by: context.tuning.movement.neck_turns.radians() };
    }
}
