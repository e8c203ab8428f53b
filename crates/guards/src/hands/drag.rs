//! Drags a body by its collar, a wrist or an ankle. Each machine pulls its own ragdoll toward the
//! hands that it sees on it.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{self as rapier, Collider};
use parapet_core::{
    avatar::{Avatar, FingerPose, Mode, Socket},
    courier::Velocity,
    cue::{Cue, CueKind},
    grip::{Graspable, Grips, Target},
    id::{Id, PlayerId},
    input::Tracking,
    math::{Pose, Side},
    physics::{Solids, SupportLost},
    time::Clock,
};

use crate::{
    animation::{
        Ragdoll,
        parts::{CHEST, GUN, upper_part},
    },
    data::{AnimationTuning, BodiesTuning, DragTuning},
};

const PLACES: [Socket; 5] =
    [Socket::Collar, Socket::LeftArm, Socket::RightArm, Socket::LeftLeg, Socket::RightLeg];
/// Metres from a body to a hand or the eyes, beyond which no part of it is in reach.
const FARTHEST: f32 = 4.0;

pub type Players<'w, 's> = Query<'w, 's, (&'static Id, &'static Avatar, Option<&'static Grips>)>;

/// The part, and where on it a hand goes.
fn place_of(socket: Socket, body: &Ragdoll, tuning: &DragTuning) -> Option<(usize, Pose)> {
    let lower = |side, is_leg| upper_part(side, is_leg) + 1;
    let (part, along) = match socket {
        Socket::Collar => (CHEST, tuning.collar.0),
        Socket::LeftArm => (lower(Side::Left, false), -tuning.wrist.0),
        Socket::RightArm => (lower(Side::Right, false), -tuning.wrist.0),
        Socket::LeftLeg => (lower(Side::Left, true), -tuning.ankle.0),
        Socket::RightLeg => (lower(Side::Right, true), -tuning.ankle.0),
        _ => return None,
    };
    Some((part, *body.parts().get(part)? * Pose::at(Vec3::Y * along)))
}

/// Each hand that is on that body: its owner, its place, and where it is pulling to.
pub fn hands_on<'a>(
    guard: Id,
    players: &'a Players,
) -> impl Iterator<Item = (Id, Socket, Vec3)> + 'a {
    players.iter().flat_map(move |(&by, avatar, grips)| {
        Side::BOTH.into_iter().filter_map(move |side| {
            let hand = avatar.hands[side];
            let (_, socket) = hand.holding.filter(|it| it.0 == guard && PLACES.contains(&it.1))?;
            // A courier's hand is drawn on the body, which trails the real one.
            Some((by, socket, grips.map_or(hand.pose.pos, |it| it[side].hand.pos)))
        })
    })
}

pub fn take_bodies(
    (clock, tuning, solids): (Res<Clock>, Res<BodiesTuning>, Solids),
    mut couriers: Query<(&PlayerId, &mut Grips, &Tracking, &Mode, &Velocity)>,
    (bodies, players): (Query<(&Id, &Ragdoll)>, Query<&Avatar>),
    mut cues: MessageWriter<Cue>,
) {
    let tuning = &tuning.drag;
    let on = |place: Pose, hand: Pose| Pose::new(place.pos, hand.rot);
    for (&by, mut grips, tracking, &mode, velocity) in &mut couriers {
        for side in Side::BOTH {
            let grip = &mut grips[side];
            let Some(Graspable::Guard(id, socket)) = grip
                .what()
                .filter(|it| matches!(it, Graspable::Guard(_, at) if PLACES.contains(at)))
            else {
                continue;
            };
            let place =
                bodies.iter().find(|it| *it.0 == id).and_then(|it| place_of(socket, it.1, tuning));
            let is_off = |it: &Pose| {
                tracking.hands[side].is_settled()
                    && it.pos.distance(grip.hand.pos) > tuning.slips_at.0
            };
            let Some(place) = place.map(|it| it.1).filter(|it| !is_off(it) && mode != Mode::Down)
            else {
                grip.held = None;
                continue;
            };
            grip.draw_at(on(place, grip.hand));
            let is_shared = players.iter().filter(|it| it.holds(id)).count() > 1;
            grips.slow_to(if is_shared { tuning.top_speed.1.0 } else { tuning.top_speed.0.0 });
            if !is_shared
                && velocity.length() > tuning.top_speed.0.0 / 2.0
                && clock.has_beat(tuning.heard_every.0)
            {
                cues.write(Cue::at(CueKind::BodyDrag, place.pos).by(by).felt_by(side));
            }
        }
        for seeker in grips.seekers.iter_mut().filter(|_| mode != Mode::Down) {
            let from = seeker.pos();
            for (&id, body) in bodies.iter().filter(|it| it.1.middle().distance(from) < FARTHEST) {
                for (socket, (_, place)) in
                    PLACES.into_iter().filter_map(|it| Some((it, place_of(it, body, tuning)?)))
                {
                    if let Some(rank) = seeker.rank(place.pos, tuning.reach.0, &solids) {
                        let (what, pose) = (Graspable::Guard(id, socket), on(place, seeker.hand));
                        seeker.offer(Target { what, pose, fingers: FingerPose::Wrap70 }, rank);
                    }
                }
            }
        }
    }
}

/// Those that a hand is on, or that have lost their floor.
pub fn wake_bodies(
    mut commands: Commands,
    (tuning, bodies_tuning): (Res<AnimationTuning>, Res<BodiesTuning>),
    players: Players,
    mut losses: MessageReader<SupportLost>,
    mut bodies: Query<(&Id, &mut Ragdoll)>,
) {
    let losses: Vec<_> = losses.read().collect();
    let has_lost_floor = |part: &Pose| {
        losses.iter().any(|it| it.distance_to(part.pos) < bodies_tuning.drag.lies_within.0)
    };
    for (&id, mut body) in bodies.iter_mut().sort::<&Id>() {
        if hands_on(id, &players).next().is_some() || body.parts().iter().any(has_lost_floor) {
            body.keep_moving(&mut commands, &tuning.ragdoll);
        }
    }
}

/// Each hand gives its part all the speed that it needs, up to what its strength would give the whole body.
pub fn pull_bodies(
    tuning: Res<BodiesTuning>,
    players: Players,
    bodies: Query<(&Id, &Ragdoll)>,
    mut parts: Query<(&mut rapier::Velocity, &Collider)>,
) {
    let tuning = &tuning.drag;
    let mass = |shape: &Collider| shape.raw.mass_properties(1.0).mass();
    for (&id, body) in bodies.iter().filter(|it| !it.1.is_still()) {
        let mut hands: Vec<_> = hands_on(id, &players).collect();
        hands.sort_by_key(|it| it.0);
        for (_, socket, hand) in hands {
            let flesh = body.bodies().iter().enumerate().filter(|it| it.0 != GUN).map(|it| it.1);
            let whole: f32 = parts.iter_many(flesh).map(|it| mass(it.1)).sum();
            if let Some((part, place)) = place_of(socket, body, tuning)
                && let Ok((mut velocity, shape)) = parts.get_mut(body.bodies()[part])
            {
                let wanted = (hand - place.pos).clamp_length_max(tuning.slips_at.0)
                    / tuning.ease.0.max(Clock::TICK as f32);
                let most = tuning.strength.0 * Clock::TICK as f32 * whole / mass(shape);
                velocity.linear = velocity.linear.move_towards(wanted, most);
            }
        }
    }
}
