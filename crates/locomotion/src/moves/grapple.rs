//! The grapple: choosing a node, hooking it, and the rope.

use bevy::prelude::*;
use parapet_core::{
    avatar::Rope,
    cue::{Cue, CueKind},
    id::Id,
    input::Action,
    level::GrappleNode,
    math::{Pose, Side},
};

use super::climb::Climb;
use crate::mover::Moving;

#[derive(Component, Default)]
pub struct Grapple {
    /// The node that would be hooked now.
    pub candidate: Option<Vec3>,
    /// The partner who is that node, if one is.
    candidate_partner: Option<Id>,
    pub(crate) rope: Option<Rope>,
    /// Of a partner who is hooked.
    node_velocity: Vec3,
    hand: Option<Side>,
}

impl Grapple {
    /// Metres of rope to spare. Below zero it is stretched.
    pub(crate) fn slack(&self, middle: Vec3) -> Option<f32> {
        self.rope.map(|rope| rope.length - rope.node.distance(middle))
    }

    /// Returns false if they have left the game, or been moved elsewhere.
    fn follow_partner(&mut self, harnesses: &Harnesses, moving: &Moving) -> bool {
        let Some(Rope { node, partner: Some(hooked), .. }) = &mut self.rope else {
            self.node_velocity = Vec3::ZERO;
            return true;
        };
        let Some(&(_, harness)) = harnesses.iter().find(|(id, _)| id == hooked) else {
            return false;
        };
        let moved = harness - std::mem::replace(node, harness);
        self.node_velocity = moved / moving.clock.dt.max(f32::EPSILON);
        moved.length() < moving.tuning.grapple.partner_slips.0
    }
}

/// Where each player can be hooked.
pub type Harnesses = [(Id, Vec3)];

pub fn choose_node(
    moving: &Moving,
    grapple: &mut Grapple,
    nodes: &Query<&Pose, With<GrappleNode>>,
    harnesses: &Harnesses,
) {
    let (tuning, main) = (&moving.tuning.grapple, moving.settings.main_hand());
    // Of the empty hands, the one that is pulling its trigger, or else the off hand.
    let rank = |side: &Side| {
        (
            moving.me.grips.is_empty(*side),
            moving.input.hands[*side].trigger > moving.tuning.push_threshold.0,
        )
    };
    let hand = [main, main.other()].into_iter().max_by_key(rank).unwrap_or(main);
    let pointer = match moving.settings.grapple_by_hand && moving.tracking.hands[hand].is_present()
    {
        true => **moving.me.origin * moving.input.hands[hand].pointer(),
        false => moving.head(),
    };
    let eyes = moving.solids.viewpoint(&moving.me.body, moving.head().pos);
    let (narrow, nearest) = tuning.partner;
    let partners = harnesses.iter().filter(|(id, _)| id.maker() != *moving.me.player);
    let partners = partners.map(|&(id, harness)| (harness, Some(id), narrow));
    // A city has thousands.
    let near =
        nodes.iter().filter(|node| node.pos.distance_squared(eyes) <= tuning.range.0.powi(2));
    let mut in_reach: Vec<_> = (near.map(|node| (node.pos, None, tuning.cone)))
        .chain(
            partners.filter(|(pos, ..)| (nearest.0..=tuning.range.0).contains(&pos.distance(eyes))),
        )
        .filter_map(|(pos, partner, cone)| {
            let angle = pointer.forward().angle_between(pos - pointer.pos);
            (angle <= cone.radians()).then_some((angle, pos, partner))
        })
        .collect();
    in_reach.sort_by(|a, b| a.0.total_cmp(&b.0));
    let best =
        in_reach.into_iter().find(|it| moving.solids.is_in_sight(eyes, it.1, tuning.node_radius.0));
    (grapple.candidate, grapple.candidate_partner) =
        (best.map(|it| it.1), best.and_then(|it| it.2));
    grapple.hand = Some(hand);
}

pub fn hook(moving: &mut Moving, grapple: &mut Grapple, climb: &mut Climb, harnesses: &Harnesses) {
    let is_anchored = grapple.follow_partner(harnesses, moving);
    let (wish, input, pos) = (&moving.me.wish, moving.input, moving.head().pos);
    // A player who has been moved elsewhere is not dragged back.
    let has_snapped = !is_anchored
        || grapple
            .slack(moving.middle())
            .is_some_and(|slack| -slack > moving.tuning.grapple.range.0);
    let (kind, hand) = if let Some(rope) =
        grapple.rope.take_if(|_| has_snapped || !wish.holds(input, Action::Grapple))
    {
        (CueKind::GrappleRelease, rope.hand)
    } else if let Some(hand) = grapple.hand.filter(|_| wish.pressed(input, Action::Grapple)) {
        grapple.rope = grapple.candidate.map(|node| Rope {
            hand,
            node,
            partner: grapple.candidate_partner,
            length: node.distance(moving.middle()),
            slack: 0.0,
        });
        if grapple.rope.is_none() {
            moving.cues.push(Cue::at(CueKind::GrappleMiss, pos).because("no_node").felt_by(hand));
            return;
        }
        climb.let_go(moving);
        (CueKind::GrappleHook, hand)
    } else {
        return;
    };
    moving.cues.push(Cue::at(kind, pos).felt_by(hand));
}

pub fn swing(moving: &mut Moving, grapple: &mut Grapple, climb: &Climb) {
    let node_velocity = grapple.node_velocity;
    let Some(rope) = grapple.rope.as_mut().filter(|_| !climb.is_active()) else {
        return;
    };
    let (tuning, dt) = (&moving.tuning.grapple, moving.clock.dt);
    // Taken halfway through the step, the pull adds no energy at any frame rate.
    let midway = moving.middle() + moving.me.footing.velocity_at_start * dt / 2.0;
    let (inward, distance) = (rope.node - midway).normalize_and_length();

    // Reeling stalls against a load, so a player stuck behind a wall is not wound into a catapult.
    let shortest = tuning.shortest.0.max(distance - tuning.stall_stretch.0).min(rope.length);
    let longest = tuning.range.0.max(rope.length);
    let length_before = rope.length;
    rope.length =
        (rope.length - moving.input.rope * tuning.reel_speed.0 * dt).clamp(shortest, longest);

    let reeled = (length_before - rope.length) / dt.max(f32::EPSILON);
    let stretch = distance - rope.length;
    if stretch <= 0.0 {
        return;
    }
    // Damping acts on the stretch alone, so it calms a bounce and leaves a swing its speed.
    let stretching = reeled - (**moving.me.velocity - node_velocity).dot(inward);
    let spring = tuning.pull_by_stretch.at(stretch);
    let damping = stretching / tuning.calming.0.max(dt).max(f32::EPSILON);
    let pull = spring + damping.clamp(-spring, spring);
    let push = moving.me.wish.way.reject_from_normalized(inward)
        * tuning.swing.0
        * f32::from(!moving.is_standing());
    **moving.me.velocity += (inward * pull + push) * dt;
}
