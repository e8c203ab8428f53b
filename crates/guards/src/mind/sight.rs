//! Sight: a cone and a range, which walls block. Suspicion builds faster up close.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Skeleton, Stalled},
    damage::Health,
    guard::Alert,
    id::Id,
};

use super::{
    DT, Scene, Sentries, SentryItem,
    blackboard::{ClueKind, Sighting},
    in_order,
};
use crate::show::ragdoll::Ragdoll;

pub fn look(
    scene: Scene,
    mut guards: Sentries,
    players: Query<(&Id, &Avatar, &Skeleton, &Health), Without<Stalled>>,
    bodies: Query<(&Id, &Ragdoll)>,
    mut tick: Local<usize>,
) {
    *tick += 1;
    let period = scene.tuning.sight.ticks_between_looks.get();
    let dt = DT * f32::from(period);
    // They take turns, which spreads the rays over the ticks.
    let turn = *tick % usize::from(period);
    for mut me in in_order(&mut guards).skip(turn).step_by(period.into()) {
        let earlier = me.blackboard.sighting.take();
        let standing = players.iter().filter(|(.., health)| !health.is_down());
        let seen = standing.filter_map(|(&player, avatar, body, _)| {
            let (exposed, rate) = watch(&me, &scene, avatar, body)?;
            let known = earlier.filter(|earlier| earlier.player == player);
            let velocity = known.map_or(Vec3::ZERO, |known| (body.chest.pos - known.chest) / dt);
            let weight = if known.is_some() { scene.tuning.sight.loyalty.0 * rate } else { rate };
            Some((Sighting { player, exposed, chest: body.chest.pos, velocity }, rate, weight))
        });
        let plainest = seen.max_by(|a, b| a.2.total_cmp(&b.2));
        if let Some((sighting, rate, _)) = plainest {
            me.blackboard.sighting = Some(sighting);
            me.state.suspicion = (me.state.suspicion + rate * dt).min(1.0);
            if me.state.suspicion >= scene.tuning.suspicion.turns_at.0 {
                me.blackboard.note(ClueKind::Glimpse, sighting.chest);
            }
        }
        notice_bodies(&mut me, &scene, &bodies);
    }
}

fn notice_bodies(me: &mut SentryItem, scene: &Scene, bodies: &Query<(&Id, &Ragdoll)>) {
    if me.placement.is_blind {
        return;
    }
    let range = me.kind.sight_range() * scene.tuning.sight.body_within.0;
    for (&id, body) in bodies.iter().sort::<&Id>() {
        if !me.blackboard.bodies.contains(&id)
            && body.middle().distance(me.eyes().pos) < range
            && centrality(me, scene, body.middle()).is_some()
        {
            me.blackboard.bodies.insert(id);
            me.blackboard.note(ClueKind::Body, body.middle());
        }
    }
}

/// The part of a player that is best in view, and the suspicion that they raise in a second.
fn watch(me: &SentryItem, scene: &Scene, avatar: &Avatar, body: &Skeleton) -> Option<(Vec3, f32)> {
    let tuning = &scene.tuning.sight;
    let distance = me.eyes().pos.distance(body.chest.pos);
    if me.placement.is_blind || distance > me.kind.sight_range() {
        return None;
    }
    let rate = me.kind.sight.time_to_know.at(distance).max(DT).recip() * scene.challenge().notice.0;
    if me.state.pos.distance(avatar.feet) < tuning.touch.0
        && scene.is_clear(me.eyes().pos, body.chest.pos)
    {
        return Some((body.chest.pos, rate));
    }
    let parts = [body.chest.pos, avatar.head.pos, body.pelvis.pos];
    let seen = parts.map(|part| centrality(me, scene, part));
    let exposed = parts[seen.iter().position(Option::is_some)?];
    let plainness: f32 = seen.iter().flatten().map(|&it| tuning.at_edge.0.lerp(1.0, it)).sum();
    let stance = if avatar.moves.is_sneaking { tuning.sneaking.0 } else { 1.0 };
    let keenness = if me.state.alert >= Alert::Searching { tuning.searching.0 } else { 1.0 };
    Some((exposed, rate * plainness / parts.len() as f32 * stance * keenness))
}

/// For a point that it can see: 1 straight ahead, to 0 at the edge of the cone.
fn centrality(me: &SentryItem, scene: &Scene, point: Vec3) -> Option<f32> {
    let eyes = me.eyes();
    let cone = match me.state.alert {
        Alert::Fighting => {
            scene.tuning.sight.fighting_cone.radians().max(me.kind.sight.cone.radians())
        }
        _ => me.kind.sight.cone.radians(),
    };
    let off_centre = eyes.forward().angle_between(point - eyes.pos) / (cone / 2.0);
    (off_centre < 1.0 && scene.is_clear(eyes.pos, point)).then_some(1.0 - off_centre * off_centre)
}
