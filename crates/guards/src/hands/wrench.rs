//! A hand on a guard's gun, which tears it away when it pulls.

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed},
    avatar::{FingerPose, Mode, NpcAvatar, Socket},
    courier::Couriers,
    cue::{Cue, CueKind},
    grip::{Graspable, Grips, Target},
    guard::Guard,
    id::{Id, PlayerId},
    input::Tracking,
    math::{Pose, Side, Sided},
    physics::Solids,
    time::Clock,
};

use crate::{
    animation::{GuardAnimator, Ragdoll},
    data::{BodiesTuning, GuardKind},
};

/// Metres from a guard to a hand or the eyes, beyond which its gun is out of reach.
const FARTHEST: f32 = 3.5;

#[derive(Component, Default)]
pub struct Wrenches(Sided<Option<Wrench>>);

#[derive(Clone, Copy)]
enum Wrench {
    /// From that far off the place where the hand is drawn.
    Holding(Vec3),
    /// Since then.
    Torn(f64),
}

pub fn wrench(
    (clock, tuning, solids): (Res<Clock>, Res<BodiesTuning>, Solids),
    mut couriers: Couriers<(&PlayerId, &mut Grips, &mut Wrenches, &Tracking, &Mode)>,
    guards: Query<(&Id, &Guard, &GuardKind, &GuardAnimator), (With<NpcAvatar>, Without<Ragdoll>)>,
    (mut claims, mut cues): (MessageWriter<Claimed>, MessageWriter<Cue>),
) {
    let tuning = &tuning.weapon;
    let on_gun = |kind: &GuardKind, gun: Pose, side| gun * kind.foregrip.for_side(side);
    for (&by, mut grips, mut wrenches, tracking, &mode) in &mut couriers {
        for side in Side::BOTH {
            let (grip, state) = (&mut grips[side], &mut wrenches.0[side]);
            let Some(Graspable::Guard(guard, Socket::Weapon)) = grip.what() else {
                *state = None;
                continue;
            };
            let armed = guards.iter().find(|it| *it.0 == guard && !it.1.is_disarmed);
            let pose = armed.map(|it| on_gun(it.2, it.3.gun, side));
            let off = grip.controller - pose.unwrap_or_default().pos;
            let is_pulled = |first: Vec3| {
                tracking.hands[side].is_settled()
                    && !grip.is_parked
                    && off.distance(first) > tuning.pull.0
            };
            match (*state.get_or_insert(Wrench::Holding(off)), pose) {
                (Wrench::Torn(then), _) if clock.time - then < tuning.answered_within.0.into() => {
                    grip.draw_at(grip.hand)
                }
                (Wrench::Holding(first), Some(pose)) if is_pulled(first) => {
                    *state = Some(Wrench::Torn(clock.time));
                    claims.write(Claimed { by, claim: Claim::Wrench { guard } });
                    cues.write(Cue::at(CueKind::Wrench, pose.pos).by(by).felt_by(side));
                }
                (Wrench::Holding(_), Some(pose)) => grip.draw_at(pose),
                _ => grip.held = None,
            }
        }
        for seeker in grips.seekers.iter_mut().filter(|_| mode != Mode::Down) {
            let from = seeker.pos();
            for (&id, _, kind, animator) in
                guards.iter().filter(|it| it.1.pos.distance(from) < FARTHEST && !it.1.is_disarmed)
            {
                let barrel = Segment3d::new(animator.gun.pos, animator.gun * kind.muzzle.pos);
                let pose = on_gun(kind, animator.gun, seeker.side);
                if let Some(rank) = seeker.rank(seeker.nearest_on(barrel), tuning.reach.0, &solids)
                {
                    seeker.offer(
                        Target {
                            what: Graspable::Guard(id, Socket::Weapon),
                            pose,
                            fingers: FingerPose::Handguard,
                        },
                        rank,
                    );
                }
            }
        }
    }
}
