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
    math::{Pose, Side, horizontal},
    physics::{Solids, SupportLost},
    time::Clock,
};

use crate::{
    animation::{
        Ragdoll,
        parts::{CHEST, GUN, PELVIS, upper_part},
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

/// A hand that is on a body.
pub struct Pull {
    by: Id,
    socket: Socket,
    /// Where it is pulling to, and the height of its owner's feet.
    to: Vec3,
    floor: f32,
    /// It cannot have come off, however far it has gone: its owner has teleported, or is not
    /// simulated here.
    is_sure: bool,
}

pub fn hands_on<'a>(guard: Id, players: &'a Players) -> impl Iterator<Item = Pull> + 'a {
    players.iter().flat_map(move |(&by, avatar, grips)| {
        Side::BOTH.into_iter().filter_map(move |side| {
            let hand = avatar.hands[side];
            let (_, socket) = hand.holding.filter(|it| it.0 == guard && PLACES.contains(&it.1))?;
            // A courier's hand is drawn on the body, which trails the real one. A clip has only the first.
            let grips = grips.filter(|it| it[side].held.is_some());
            let to = grips.map_or(hand.pose.pos, |it| it[side].hand.pos);
            Some(Pull {
                by,
                socket,
                to,
                floor: avatar.feet.y,
                is_sure: grips.is_none_or(|it| it.has_teleported),
            })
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
        let has_teleported = grips.has_teleported;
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
                    && !has_teleported
                    && it.pos.distance(grip.hand.pos) > tuning.slips_at.0
            };
            let Some(place) = place.map(|it| it.1).filter(|it| !is_off(it) && mode != Mode::Down)
            else {
                grip.held = None;
                cues.write(Cue::at(CueKind::Drop, grip.hand.pos).by(by).felt_by(side));
                continue;
            };
            grip.draw_at(if has_teleported { grip.hand } else { on(place, grip.hand) });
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
                for (socket, (part, place)) in
                    PLACES.into_iter().filter_map(|it| Some((it, place_of(it, body, tuning)?)))
                {
                    // A player at a flat screen may look anywhere on the trunk or the limb.
                    let root = body.parts()[if part == CHEST { PELVIS } else { part - 1 }].pos;
                    let near = seeker
                        .gaze
                        .map_or(place.pos, |_| seeker.nearest_on(Segment3d::new(root, place.pos)));
                    if let Some(rank) = seeker.rank(near, tuning.reach.0, &solids) {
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
        if let Some(leap) = leap_to_hands(id, &body, &players, &bodies_tuning.drag) {
            body.shift(leap, &mut commands);
        }
        if hands_on(id, &players).next().is_some() || body.parts().iter().any(has_lost_floor) {
            body.keep_moving(&mut commands, &tuning.ragdoll);
        }
    }
}

/// The way to its holders, if every one of them has gone out of reach and still has it.
fn leap_to_hands(id: Id, body: &Ragdoll, players: &Players, tuning: &DragTuning) -> Option<Vec3> {
    let leaps = hands_on(id, players).map(|pull| {
        let way = pull.to - place_of(pull.socket, body, tuning)?.1.pos;
        let rise = pull.floor + tuning.set_down.0 - body.place().y;
        (pull.is_sure && way.length() > tuning.slips_at.0).then_some((pull.by, way.with_y(rise)))
    });
    Some(leaps.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(|it| it.0)?.1)
}

/// Each hand gives its part all the speed that it needs, up to what its strength would give the
/// whole body. A body that has snagged, as on a stair, is heaved as a whole.
pub fn pull_bodies(
    tuning: Res<BodiesTuning>,
    players: Players,
    bodies: Query<(&Id, &Ragdoll)>,
    mut parts: Query<(&mut rapier::Velocity, &Collider)>,
) {
    let (tuning, tick) = (&tuning.drag, Clock::TICK as f32);
    let mass = |shape: &Collider| shape.raw.mass_properties(1.0).mass();
    for (&id, body) in bodies.iter().filter(|it| !it.1.is_still()) {
        let flesh = || body.bodies().iter().enumerate().filter(|it| it.0 != GUN).map(|it| it.1);
        let mut pulls: Vec<_> = hands_on(id, &players).collect();
        pulls.sort_by_key(|it| it.by);
        for pull in pulls {
            let Some((part, place)) = place_of(pull.socket, body, tuning) else {
                continue;
            };
            let lag = (pull.to - place.pos).clamp_length_max(tuning.slips_at.0);
            let (way, behind) = horizontal(lag).normalize_and_length();
            let heave = (way + Vec3::Y) * tuning.heave.speed.0;
            let most = tuning.heave.by_lag.at(behind) * tick;
            let (mut each, mut whole) = (parts.iter_many_mut(flesh()), 0.0);
            while let Some((mut velocity, shape)) = each.fetch_next() {
                velocity.linear = velocity.linear.move_towards(heave, most);
                whole += mass(shape);
            }
            if let Ok((mut velocity, shape)) = parts.get_mut(body.bodies()[part]) {
                let most = tuning.strength.0 * tick * whole / mass(shape);
                velocity.linear = velocity.linear.move_towards(lag / tuning.ease.0.max(tick), most);
            }
        }
    }
}
