//! A fall that follows the shot. Each machine drops the body for itself, from the same place and
//! the same push, so only where it comes to rest is sent.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{
    self as rapier, GenericJoint, RapierContextJoints, RapierRigidBodySet,
};
use parapet_core::{
    authority::Verdict,
    avatar::{Limb, NpcAvatar, Skeleton},
    damage::{Cause, Health},
    guard::Guard,
    id::Id,
    level::LevelRules,
    math::{Pose, Side},
    time::Clock,
};

use super::{
    animator::GuardAnimator,
    parts::{self, CHEST, GUN, HEAD, PELVIS, RagdollPart, upper_part},
};
use crate::data::{AnimationTuning, GuardKind, RagdollTuning};

#[derive(Component)]
pub struct Ragdoll {
    /// Empty once it lies still.
    bodies: Vec<Entity>,
    /// Those that Rapier has yet to be given, each with its two bodies.
    joints: Vec<([Entity; 2], GenericJoint)>,
    /// Each part's pose when it was hit, and at the world's last two ticks.
    first: Vec<Pose>,
    before: Vec<Pose>,
    now: Vec<Pose>,
    /// As it was when it was hit.
    skeleton: Option<(Skeleton, NpcAvatar)>,
    /// A drone's size.
    hull: Vec3,
    age: f32,
    /// Its age when a hand last held it.
    moved_at: f32,
    fastest_part: f32,
    fall_speed: f32,
    pub(crate) has_landed: bool,
    /// Its gun has been an item of its own since it first did.
    pub has_rested: bool,
}

impl Ragdoll {
    pub fn middle(&self) -> Vec3 {
        self.now[if self.skeleton.is_some() { CHEST } else { PELVIS }].pos
    }

    /// Seconds for which it has been in motion.
    pub(crate) fn age(&self) -> f32 {
        if self.has_rested { f32::MAX } else { self.age }
    }

    pub fn is_still(&self) -> bool {
        self.bodies.is_empty()
    }

    pub(crate) fn parts(&self) -> &[Pose] {
        &self.now
    }

    pub(crate) fn bodies(&self) -> &[Entity] {
        &self.bodies
    }

    /// Under its pelvis, as low as its lowest part.
    pub(crate) fn place(&self) -> Vec3 {
        let flesh = self.now.iter().enumerate().filter(|it| it.0 != GUN);
        self.now[PELVIS].pos.with_y(flesh.map(|it| it.1.pos.y).fold(f32::MAX, f32::min))
    }

    /// Takes its physics away, and leaves it so.
    pub(crate) fn lay(&mut self, parts: Vec<Pose>, commands: &mut Commands) {
        self.bodies.drain(..).for_each(|body| commands.entity(body).despawn());
        (self.before, self.now, self.has_rested) = (parts.clone(), parts, true);
    }

    /// Takes its physics away, and moves it as a whole.
    pub(crate) fn shift(&mut self, by: Vec3, commands: &mut Commands) {
        self.lay(self.now.iter().map(|&part| Pose::at(by) * part).collect(), commands);
    }

    /// Gives it back its physics, if it has come to rest.
    pub(crate) fn keep_moving(&mut self, commands: &mut Commands, tuning: &RagdollTuning) {
        self.moved_at = self.age;
        if !self.is_still() {
            return;
        }
        let parts = match &self.skeleton {
            Some((skeleton, _)) => parts::of_walker(skeleton, self.first[GUN], tuning),
            None => vec![RagdollPart::block(self.first[PELVIS], Vec3::ZERO, self.hull)],
        };
        for (mut part, &pose) in parts.into_iter().zip(&self.now) {
            let (body, joint) = (commands.spawn_empty().id(), part.joint);
            part.pose = pose;
            commands.entity(body).insert(part.into_body(default(), tuning));
            self.joints.extend(joint.map(|(parent, joint)| ([self.bodies[parent], body], joint)));
            self.bodies.push(body);
        }
    }
}

pub fn start_ragdolls(
    mut commands: Commands,
    tuning: Res<AnimationTuning>,
    mut verdicts: MessageReader<Verdict>,
    guards: Query<
        (
            Entity,
            &Id,
            (&Guard, &GuardKind, &Health),
            (&GuardAnimator, &Pose),
            Option<(&Skeleton, &NpcAvatar)>,
        ),
        Without<Ragdoll>,
    >,
) {
    let tuning = &tuning.ragdoll;
    let kills = verdicts.read().filter_map(|verdict| match *verdict {
        Verdict::Killed { target, cause, pos, dir } => {
            let share = if cause == Cause::Takedown { tuning.taken_down.0 } else { 1.0 };
            Some((target, pos, dir * share))
        }
        _ => None,
    });
    let kills: Vec<_> = kills.collect();
    for (entity, id, (guard, kind, health), (animator, &pose), skeleton) in
        guards.iter().sort::<&Id>()
    {
        let kill = kills.iter().find(|(target, ..)| target == id);
        // A newcomer saw no shot, and must wait to hear where the guard fell.
        if !health.is_down() || (kill.is_none() && !guard.alert.is_down()) {
            continue;
        }
        let (struck, push) = kill
            .map_or((pose.pos, pose.forward() * tuning.taken_down.0), |&(_, pos, dir)| (pos, dir));
        let hull = kind.hull().unwrap_or_default();
        let parts = match skeleton {
            Some((body, _)) => parts::of_walker(body, animator.gun, tuning),
            None => vec![RagdollPart::block(pose, Vec3::ZERO, hull)],
        };
        let from_hit = |nth: &usize| (parts[*nth].pose * parts[*nth].centre).distance(struck);
        let nearest = (0..parts.len())
            .filter(|nth| *nth != GUN)
            .min_by(|a, b| from_hit(a).total_cmp(&from_hit(b)));
        let first: Vec<_> = parts.iter().map(|part| part.pose).collect();
        // A body that fell straight would come to rest on its knees.
        let twist = (tuning.twists.0.to_radians()).copysign((struck - pose.pos).cross(push).y);
        let aside = push.cross(Vec3::Y).normalize_or_zero() * twist.signum();
        let bodies: Vec<_> = parts.iter().map(|_| commands.spawn_empty().id()).collect();
        let mut joints = Vec::new();
        for (nth, part) in parts.into_iter().enumerate() {
            let thrown =
                if Some(nth) == nearest { tuning.struck_part_thrown } else { tuning.thrown };
            let own = match nth {
                _ if parts::is_leg(nth) => pose.forward() * tuning.knees_buckle.0,
                // The upper body leads, or it would fold over backward.
                PELVIS if skeleton.is_some() => push * thrown.0 * tuning.pelvis_thrown.0,
                GUN => push * thrown.0 + aside * tuning.gun_thrown_aside.0,
                _ => push * thrown.0,
            };
            let spin = match nth {
                _ if skeleton.is_none() => Vec3::Y.cross(own) + Vec3::Y * own.length(),
                // So that it does not land on its edge.
                GUN => part.pose.forward() * tuning.twists.0.to_radians(),
                PELVIS | CHEST => Vec3::Y * twist,
                _ => Vec3::ZERO,
            };
            let velocity = rapier::Velocity { linear: animator.velocity + own, angular: spin };
            joints.extend(part.joint.map(|(parent, joint)| ([bodies[parent], bodies[nth]], joint)));
            commands.entity(bodies[nth]).insert(part.into_body(velocity, tuning));
        }
        commands.entity(entity).insert(Ragdoll {
            bodies,
            joints,
            before: first.clone(),
            now: first.clone(),
            first,
            skeleton: skeleton.map(|(body, npc)| (*body, *npc)),
            hull,
            age: 0.0,
            moved_at: 0.0,
            fastest_part: f32::INFINITY,
            fall_speed: 0.0,
            has_landed: false,
            has_rested: false,
        });
    }
}

/// Joints are not components, so that every part is a plain `DynamicBody`. They go with their bodies.
pub fn join_parts(
    physics: Single<(&RapierRigidBodySet, &mut RapierContextJoints)>,
    mut ragdolls: Query<&mut Ragdoll>,
) {
    let (bodies, mut joints) = physics.into_inner();
    for mut ragdoll in &mut ragdolls {
        for (ends, joint) in ragdoll.joints.drain(..) {
            if let [Some(&parent), Some(&part)] = ends.map(|it| bodies.entity2body().get(&it)) {
                joints.impulse_joints.insert(parent, part, joint.into_rapier(), true);
            }
        }
    }
}

pub fn read_parts(
    tuning: Res<AnimationTuning>,
    mut ragdolls: Query<&mut Ragdoll>,
    bodies: Query<(&Transform, &rapier::Velocity)>,
) {
    for ragdoll in ragdolls.iter_mut().filter(|ragdoll| !ragdoll.is_still()) {
        let ragdoll = ragdoll.into_inner();
        ragdoll.age += Clock::TICK as f32;
        ragdoll.before.clone_from(&ragdoll.now);
        ragdoll.fastest_part = 0.0;
        for (pose, (transform, velocity)) in
            ragdoll.now.iter_mut().zip(bodies.iter_many(&ragdoll.bodies))
        {
            *pose = Some(Pose::from(transform)).filter(|pose| pose.is_valid()).unwrap_or(*pose);
            ragdoll.fastest_part = ragdoll.fastest_part.max(velocity.linear.length());
        }
        let falling =
            (ragdoll.before[PELVIS].pos.y - ragdoll.now[PELVIS].pos.y) / Clock::TICK as f32;
        ragdoll.fall_speed = ragdoll.fall_speed.max(falling);
        ragdoll.has_landed |= ragdoll.fall_speed - falling > tuning.ragdoll.lands_at.0;
    }
}

/// Takes the physics from a body that has come to rest, and the body from a guard who is back.
pub fn clear_parts(
    mut commands: Commands,
    (tuning, rules): (Res<AnimationTuning>, Res<LevelRules>),
    mut ragdolls: Query<(Entity, &Id, &mut Ragdoll, &Health)>,
) {
    let (soonest, latest) = tuning.ragdoll.settles_within;
    let changing =
        ragdolls.iter_mut().filter(|(.., it, health)| !it.is_still() || !health.is_down());
    let mut changing: Vec<_> = changing.collect();
    changing.sort_by_key(|it| it.1);
    for (guard, _, mut ragdoll, health) in changing {
        let age = ragdoll.age - ragdoll.moved_at;
        let has_settled = age > soonest.0 && ragdoll.fastest_part < tuning.ragdoll.still_speed.0;
        let is_over = has_settled || age > latest.0 || ragdoll.middle().y < rules.lost_below;
        if is_over || !health.is_down() {
            let parts = ragdoll.now.clone();
            ragdoll.lay(parts, &mut commands);
        }
        if !health.is_down() {
            commands.entity(guard).remove::<Ragdoll>().insert(GuardAnimator::default());
        }
    }
}

pub fn follow_parts(
    (clock, tuning): (Res<Clock>, Res<AnimationTuning>),
    mut guards: Query<(
        &Ragdoll,
        &GuardKind,
        &mut GuardAnimator,
        &mut Pose,
        Option<(&mut Skeleton, &mut NpcAvatar)>,
    )>,
) {
    for (ragdoll, kind, mut animator, mut pose, skeleton) in &mut guards {
        let part = |nth: usize| ragdoll.before[nth].lerp(ragdoll.now[nth], clock.tick_fraction());
        let carried = |nth: usize, then: Pose| part(nth) * then.within(ragdoll.first[nth]);
        animator.reaction = None;
        let (Some((mut body, mut npc)), Some((was, held))) = (skeleton, &ragdoll.skeleton) else {
            *pose = part(PELVIS);
            animator.gun = *pose * Pose::at(kind.turret);
            continue;
        };
        if !ragdoll.has_rested {
            animator.gun = part(GUN);
        }
        let limb = |upper: usize, was: Limb| {
            let (root, end) = (part(upper).pos, carried(upper + 1, was.end));
            let bend = (part(upper).rot * Vec3::X).cross(end.pos - root).normalize_or(was.bend);
            Limb { root, middle: part(upper + 1).pos, end, bend }
        };
        (body.pelvis, body.chest, body.head) = (part(PELVIS), part(CHEST), part(HEAD));
        body.neck = carried(CHEST, was.neck);
        npc.is_limp = true;
        npc.avatar.head = carried(HEAD, held.avatar.head);
        for side in Side::BOTH {
            let arm = upper_part(side, false);
            body.arms[side] = limb(arm, was.arms[side]);
            body.legs[side] = limb(upper_part(side, true), was.legs[side]);
            // Feet have no parts of their own, and square ones would dig into the floor.
            let pointed = tuning.ragdoll.sprawl.toes_point.at(ragdoll.age).to_radians();
            body.legs[side].end.rot *= Quat::from_rotation_x(-pointed);
            npc.avatar.hands[side].pose = carried(arm + 1, held.avatar.hands[side].pose);
        }
    }
}
