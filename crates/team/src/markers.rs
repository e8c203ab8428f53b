//! Pointing at a place or a guard, to mark it for everyone. Each player has one marker.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed, Verdict},
    avatar::{Avatar, Socket},
    courier::{Couriers, LocalPlayer, Origin},
    cue::{Cue, CueKind},
    damage::{HitBoxes, Victim, Zone},
    id::{Id, PlayerId},
    input::{Action, Device, Input},
    math::{Pose, Side},
    physics::Solids,
    time::Clock,
};

use crate::tuning::TeamTuning;

#[derive(Component)]
#[require(Pose)]
pub struct Marker {
    pub by: PlayerId,
    /// It follows them for as long as they live.
    pub guard: Option<Id>,
    until: f64,
}

pub fn point(
    (tuning, boxes): (Res<TeamTuning>, Res<HitBoxes>),
    solids: Solids,
    mut couriers: Couriers<(&PlayerId, &Input, &Avatar, &Origin)>,
    mut claims: MessageWriter<Claimed>,
) {
    for (&by, input, avatar, origin) in &mut couriers {
        let hands = Side::BOTH.map(|side| avatar.hands[side]);
        let has_gun =
            hands.iter().any(|hand| hand.holding.is_some_and(|(_, socket)| socket != Socket::Hold));
        if !(input.pressed(Action::Mark) || input.pressed(Action::FireMode) && !has_gun) {
            continue;
        }
        // Of the two hands, the one that points where the player is looking.
        let astray = |pointer: &Pose| pointer.forward().angle_between(avatar.head.forward());
        let by_hand = Side::BOTH
            .map(|side| {
                Pose::new(avatar.hands[side].pose.pos, origin.rot * input.hands[side].pointer().rot)
            })
            .into_iter()
            .min_by(|a, b| astray(a).total_cmp(&astray(b)));
        let pointer = by_hand.filter(|_| input.device == Device::Headset).unwrap_or(avatar.head);
        let (from, way, tuning) = (pointer.pos, pointer.forward(), &tuning.marker);
        let reach = solids
            .opaque_ray(from, way * tuning.range.0)
            .map_or(tuning.range.0, |wall| wall.distance);
        let guard = boxes
            .first(from, way * reach, tuning.guard_margin.0, |part| part.victim == Victim::Guard);
        let pos = from + way * guard.map_or(reach, |(_, distance)| distance);
        let claim = Claim::Mark { pos, guard: guard.map(|(part, _)| part.owner) };
        claims.write(Claimed { by, claim });
    }
}

pub fn relay(
    (clock, tuning): (Res<Clock>, Res<TeamTuning>),
    mut claims: MessageReader<Claimed>,
    mut verdicts: MessageWriter<Verdict>,
    mut last_marks: Local<BTreeMap<PlayerId, f64>>,
) {
    last_marks.retain(|_, then| clock.time - *then < tuning.marker.least_interval.0.into());
    for &Claimed { by, ref claim } in claims.read() {
        if let Claim::Mark { pos, guard } = *claim
            && pos.is_finite()
            && !last_marks.contains_key(&by)
        {
            last_marks.insert(by, clock.time);
            verdicts.write(Verdict::Marked { by, pos, guard });
        }
    }
}

pub fn place(
    mut commands: Commands,
    (clock, tuning): (Res<Clock>, Res<TeamTuning>),
    mut verdicts: MessageReader<Verdict>,
    me: Single<&Avatar, With<LocalPlayer>>,
    markers: Query<(Entity, &Marker)>,
    mut cues: MessageWriter<Cue>,
) {
    let marked = verdicts.read().filter_map(|verdict| match *verdict {
        Verdict::Marked { by, pos, guard } => Some((by, (pos, guard))),
        _ => None,
    });
    for (by, (pos, guard)) in marked.collect::<BTreeMap<_, _>>() {
        for (earlier, _) in markers.iter().filter(|(_, marker)| marker.by == by) {
            commands.entity(earlier).despawn();
        }
        let until = clock.time + f64::from(tuning.marker.lasts.0);
        commands.spawn((Marker { by, guard, until }, Pose::at(pos)));
        // It is heard from its direction, however far off it is.
        cues.write(
            Cue::at(CueKind::Marker, me.head.pos + (pos - me.head.pos).normalize_or_zero())
                .felt_by_both(),
        );
    }
}

pub fn follow(
    mut commands: Commands,
    (clock, boxes): (Res<Clock>, Res<HitBoxes>),
    mut markers: Query<(Entity, &Marker, &mut Pose)>,
) {
    for (entity, marker, mut pose) in &mut markers {
        let torso_of =
            |guard| boxes.iter().find(|part| part.owner == guard && part.zone == Zone::Torso);
        match marker.guard.map_or(Some(pose.pos), |guard| Some(torso_of(guard)?.pose.pos)) {
            Some(pos) if clock.time < marker.until => pose.pos = pos,
            _ => commands.entity(entity).despawn(),
        }
    }
}
