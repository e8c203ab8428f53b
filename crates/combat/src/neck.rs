//! Takes a guard by the neck from behind. Every machine then draws the guard at that hand.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, FingerPose, Mode, Skeleton, Socket},
    courier::{Body, Velocity},
    damage::Health,
    grip::{Graspable, Grips, Target},
    guard::{Alert, Guard},
    id::Id,
    math::{Pose, Side, horizontal},
    physics::{Solids, ball},
    time::Clock,
};

use crate::tuning::CombatTuning;

/// Of a right hand that is on a neck from behind, facing the way that the guard does.
fn on_neck(pos: Vec3, heading: f32, side: Side) -> Pose {
    let hand = Pose::turned(Quat::from_rotation_x(90_f32.to_radians())).for_side(side);
    Pose::new(pos, Quat::from_rotation_y(heading)) * hand
}

pub fn hold_necks(
    (clock, tuning, solids): (Res<Clock>, Res<CombatTuning>, Solids),
    mut couriers: Query<(&mut Grips, &Avatar, &Body, &Velocity)>,
    guards: Query<(&Id, &Guard, &Skeleton, &Health)>,
) {
    let neck = &tuning.neck;
    for (mut grips, avatar, body, velocity) in &mut couriers {
        let is_on_feet = matches!(avatar.moves.mode, Mode::Ground | Mode::Slide);
        let has_teleported = grips.has_teleported;
        for side in Side::BOTH {
            let grip = &mut grips[side];
            let Some(Target { what: Graspable::Guard(id, Socket::Neck), pose: drawn, .. }) =
                grip.held
            else {
                continue;
            };
            let is_held = guards.iter().any(|(guard, state, _, health)| {
                *guard == id
                    && !health.is_down()
                    && (state.alert == Alert::Held || grip.held_for < neck.agreed_within.0)
            });
            let from = body.feet + Vec3::Y * neck.height.0;
            let ahead = Quat::from_rotation_y(body.heading) * Vec3::NEG_Z;
            let (way, distance) = horizontal(grip.hand.pos - from).normalize_and_length();
            let wanted = way.normalize_or(ahead) * distance.max(neck.kept.0.0).min(neck.kept.1.0);
            let wanted =
                from + horizontal(solids.slide(&ball(body.radius), from, wanted, |normal| normal));
            let pos = if has_teleported {
                wanted
            } else {
                drawn.pos.move_towards(wanted, (neck.pull_speed.0 + velocity.length()) * clock.dt)
            };
            grip.draw_at(on_neck(pos, body.heading, side));
            // A jump or a fall takes the hand off, though a step down does not.
            let is_gone = velocity.y.abs() > neck.pull_speed.0
                || pos.distance(from) > 2.0 * neck.taken_within.0;
            grip.held.take_if(|_| !is_held || is_gone || avatar.moves.mode == Mode::Down);
            grips.slow_to(neck.top_speed.0);
        }
        let is_near = |guard: &Guard| guard.pos.distance(body.feet) < neck.taken_within.0;
        for (&id, guard, skeleton, _) in
            guards.iter().filter(|it| is_on_feet && is_near(it.1) && !it.3.is_down())
        {
            let way = Quat::from_rotation_y(-guard.heading) * horizontal(guard.pos - body.feet);
            let is_mine = avatar.hand_on(id, Socket::Neck).is_some();
            if !(is_mine || guard.alert != Alert::Held && tuning.flanking.is_from_behind(way)) {
                continue;
            }
            for seeker in &mut grips.seekers {
                let near = seeker.nearest_on(Segment3d::new(skeleton.neck.pos, skeleton.head.pos));
                let reach = tuning.blow.grab_reach.0 + tuning.body.head.size.0.x.abs() / 2.0;
                if let Some(rank) = seeker.rank(near, reach, &solids) {
                    let (what, pose) = (
                        Graspable::Guard(id, Socket::Neck),
                        on_neck(skeleton.neck.pos, guard.heading, seeker.side),
                    );
                    seeker.offer(Target { what, pose, fingers: FingerPose::Wrap120 }, rank);
                }
            }
        }
    }
}
