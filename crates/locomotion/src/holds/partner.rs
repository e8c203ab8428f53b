//! A partner's hand as a hold. Each player moves only their own body, so it is the one who hangs
//! that follows the other.

use std::f32::consts::PI;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, FingerPose, Mode, Socket},
    grip::{Gaze, Graspable, Grips, Seeker, Target},
    id::Id,
    math::{Pose, Side},
    physics::Solids,
};

use crate::{climbing::ClimbingTuning, footing::Footing};

pub fn clasp_hands(
    tuning: Res<ClimbingTuning>,
    solids: Solids,
    mut couriers: Query<(&Id, &mut Grips, &Avatar, &Footing)>,
    players: Query<(&Id, &Avatar)>,
) {
    let (tuning, caught_within) = (&tuning.partner, tuning.caught_within.0);
    for (&me, mut grips, avatar, footing) in &mut couriers {
        let least_above = if footing.floor.is_some() { tuning.above.0 } else { 0.0 };
        for own in Side::BOTH {
            let grip = &mut grips[own];
            let Some(Target { what: Graspable::Partner { id, side, bears: bore }, pose, fingers }) =
                grip.held
            else {
                continue;
            };
            let partner = players.iter().find(|it| *it.0 == id).map(|it| it.1);
            grip.held = partner.filter(|it| is_free_for(me, it, side)).and_then(|partner| {
                let theirs = partner.hands[side];
                let is_above = partner.feet.y - avatar.feet.y > least_above;
                let bears = theirs.fingers != FingerPose::Open
                    && is_firm(partner, side)
                    && (bore || is_above);
                let clasped = clasping(theirs.pose, own, side);
                let from = if bears && bore { pose } else { grip.hand };
                let pose = if bears { clasped } else { grip.hand };
                (from.pos.distance(clasped.pos) < tuning.parts_at.0
                    && avatar.moves.mode != Mode::Down)
                    .then_some(Target {
                        what: Graspable::Partner { id, side, bears },
                        pose,
                        fingers,
                    })
            });
        }
        for seeker in grips.seekers.iter_mut().filter(|_| avatar.moves.mode != Mode::Down) {
            // Both reach out, so their hands meet from twice as far.
            let far_seeing = Seeker {
                gaze: seeker.gaze.map(|it| Gaze { range: 2.0 * it.range, ..it }),
                ..*seeker
            };
            for (&id, partner) in players.iter().sort::<&Id>().filter(|it| *it.0 != me) {
                for side in Side::BOTH.into_iter().filter(|&side| is_free_for(me, partner, side)) {
                    let theirs = partner.hands[side];
                    let Some(rank) = far_seeing.rank(theirs.pose.pos, tuning.reach.0, &solids)
                    else {
                        continue;
                    };
                    let target = Target {
                        what: Graspable::Partner { id, side, bears: false },
                        pose: clasping(theirs.pose, seeker.side, side),
                        fingers: FingerPose::Wrap70,
                    };
                    // A fist that is held out takes the hand that takes it.
                    let caught_within =
                        if theirs.holding.is_some() { f32::MAX } else { caught_within };
                    seeker.offer_catch(target, rank, caught_within);
                }
            }
        }
    }
}

fn is_free_for(me: Id, partner: &Avatar, side: Side) -> bool {
    let hand = partner.hands[side];
    let is_empty =
        hand.holding.is_none() && matches!(hand.fingers, FingerPose::Open | FingerPose::Fist);
    partner.moves.mode != Mode::Down && (is_empty || hand.holding == Some((me, Socket::Hand)))
}

/// On a floor, or on a hold by the other hand. So two who hang from each other both fall.
fn is_firm(partner: &Avatar, side: Side) -> bool {
    let other = partner.hands[side.other()];
    let is_on_hold =
        other.holding.is_none() && !matches!(other.fingers, FingerPose::Open | FingerPose::Fist);
    match partner.moves.mode {
        Mode::Ground | Mode::Slide => true,
        Mode::Climb | Mode::Zip => is_on_hold,
        _ => false,
    }
}

/// Palm to palm, from the opposite direction.
fn clasping(theirs: Pose, own: Side, side: Side) -> Pose {
    let turn = if own == side { Quat::from_rotation_z(PI) } else { Quat::from_rotation_x(PI) };
    theirs * Pose::new(Vec3::NEG_X * FingerPose::PALM, turn).for_side(side)
}
