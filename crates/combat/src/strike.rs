//! A courier's blows: a swung fist, gun or thing, and a body through glass.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use parapet_core::{
    authority::{Claim, Claimed},
    avatar::{Avatar, DrawnHand, FingerPose, Mode, Socket},
    courier::{Body, Couriers, Origin, Velocity},
    cue::{Cue, CueKind},
    damage::{Blow, HitBox, HitBoxes, Victim},
    grip::Grips,
    id::{Id, PlayerId},
    input::{Action, Device, Input, Tracking},
    item::ItemKind,
    math::{Pose, Side, Sided},
    physics::Solids,
    settings::Settings,
    time::Clock,
};

use crate::{glass::PassThrough, tuning::CombatTuning};

#[derive(Component, Default)]
pub struct Strikes {
    swings: Sided<StrikeState>,
    /// The time from which the strike button works again.
    ready_at: f64,
}

#[derive(Clone, Copy, Default)]
struct StrikeState {
    /// The hand must slow down before it can strike again.
    has_landed: bool,
}

#[derive(QueryData)]
pub struct Striker {
    player: &'static PlayerId,
    input: &'static Input,
    tracking: &'static Tracking,
    settings: &'static Settings,
    grips: &'static Grips,
    avatar: &'static Avatar,
    body: &'static Body,
    origin: &'static Origin,
    velocity: &'static Velocity,
}

#[derive(SystemParam)]
pub struct Striking<'w, 's> {
    clock: Res<'w, Clock>,
    tuning: Res<'w, CombatTuning>,
    boxes: Res<'w, HitBoxes>,
    solids: Solids<'w, 's>,
    claims: MessageWriter<'w, Claimed>,
    cues: MessageWriter<'w, Cue>,
}

impl Striking<'_, '_> {
    /// The first thing that a hand meets on its way, and where.
    fn meet(&self, me: &StrikerItem, from: Vec3, travel: Vec3) -> Option<(HitBox, Vec3)> {
        let radius = self.tuning.blow.hand_radius.0;
        let (part, distance) =
            self.boxes.first(from, travel, radius, |part| part.victim != Victim::Player)?;
        let pos = part.nearest_point(from + travel.normalize_or_zero() * distance);
        self.can_touch(me, pos).then_some((*part, pos))
    }

    fn can_touch(&self, me: &StrikerItem, pos: Vec3) -> bool {
        let eyes = self.solids.viewpoint(me.body, me.avatar.head.pos);
        self.solids.is_in_sight(eyes, pos, self.tuning.blow.hand_radius.0)
    }

    fn land(
        &mut self,
        me: &StrikerItem,
        with: Blow,
        (part, pos): (HitBox, Vec3),
        velocity: Vec3,
        side: Side,
    ) {
        let (target, zone, seen_at) = (part.owner, part.zone, self.clock.time_drawn());
        let (by, claim) = (*me.player, Claim::Blow { with, target, zone, pos, velocity, seen_at });
        self.claims.write(Claimed { by, claim });
        self.cues.write(Cue::at(CueKind::Blow, pos).by(by).felt_by(side));
    }
}

fn weapon_in(hand: DrawnHand) -> Option<Blow> {
    match hand.holding {
        Some((_, Socket::Grip | Socket::Foregrip)) => Some(Blow::Gun),
        _ => (hand.fingers != FingerPose::Open).then_some(Blow::Fist),
    }
}

pub fn strike(
    mut striking: Striking,
    mut couriers: Couriers<(Striker, &mut Strikes)>,
    items: Query<(&Id, &Pose), With<ItemKind>>,
    mut panes: Query<(&Id, &mut PassThrough)>,
) {
    for (me, mut strikes) in &mut couriers {
        swing_hands(&mut striking, &me, &mut strikes.swings, &items);
        strike_ahead(&mut striking, &me, &mut strikes.ready_at);
        burst_through_glass(&mut striking, &me, &mut panes);
    }
}

fn swing_hands(
    striking: &mut Striking,
    me: &StrikerItem,
    swings: &mut Sided<StrikeState>,
    items: &Query<(&Id, &Pose), With<ItemKind>>,
) {
    // On a flat screen the hands swing with the mouse, which is no blow.
    if me.input.device == Device::Flat || me.avatar.moves.mode == Mode::Down {
        return;
    }
    for side in Side::BOTH {
        let (hand, tuning) = (me.avatar.hands[side], &striking.tuning.blow);
        let swing = &mut swings[side];
        // In the play space, so that running into a guard with a hand out is no punch.
        let believed = me.tracking.hands[side].velocity;
        let velocity = me.origin.rot * believed.unwrap_or_default();
        let travel = velocity * striking.clock.frame_seconds;
        let is_swinging =
            (tuning.damage_by_speed.start()..tuning.fastest_hand.0).contains(&velocity.length());
        // A blip in the middle of a blow does not make it two.
        swing.has_landed &= is_swinging || believed.is_none();
        // A hand that pulls on a hold moves the body, and not itself.
        if !me.input.hands[side].tracked || swing.has_landed || me.grips[side].held.is_some() {
            continue;
        }
        if let Some(with) = weapon_in(me.avatar.hands[side]).filter(|_| is_swinging) {
            let item = hand.holding.and_then(|(held, _)| items.iter().find(|(id, _)| **id == held));
            // A thing's origin is its base, which is mostly the end away from the hand.
            let ahead = Vec3::NEG_Z * tuning.gun_reach.0 * f32::from(with == Blow::Gun);
            let mut points = item.map(|(_, &item)| item * ahead).into_iter().chain([hand.pose.pos]);
            if let Some(met) = points.find_map(|point| striking.meet(me, point - travel, travel)) {
                swing.has_landed = true;
                striking.land(me, with, met, velocity, side);
            }
        }
    }
}

fn strike_ahead(striking: &mut Striking, me: &StrikerItem, ready_at: &mut f64) {
    if !me.input.pressed(Action::Strike) {
        return;
    }
    let (head, side, tuning) = (me.avatar.head, me.settings.main_hand(), &striking.tuning.blow);
    let (reach, velocity) = (tuning.button_reach.0, head.forward() * tuning.button_speed.0);
    let outcome = if me.avatar.moves.mode == Mode::Down {
        Err("down")
    } else if striking.clock.time < *ready_at {
        Err("recovering")
    } else {
        *ready_at = striking.clock.time + f64::from(tuning.button_interval.0);
        striking.meet(me, head.pos, head.forward() * reach).ok_or("nothing_in_reach")
    };
    match outcome {
        Ok(met) => {
            let with = weapon_in(me.avatar.hands[side]).unwrap_or(Blow::Fist);
            striking.land(me, with, met, velocity, side);
        }
        Err(why) => {
            _ = striking.cues.write(Cue::refused(why, head.pos).by(*me.player).felt_by(side))
        }
    }
}

/// The pane gives way here before the authority has heard of it, so that nobody's movement waits
/// for the network.
fn burst_through_glass(
    striking: &mut Striking,
    me: &StrikerItem,
    panes: &mut Query<(&Id, &mut PassThrough)>,
) {
    let (body, velocity, tuning) = (me.body, me.velocity.0, &striking.tuning.glass);
    let (middle, now) = (body.capsule().1, striking.clock.time);
    let is_square_on = |pane: &HitBox| {
        let across = pane.pose.rot * Vec3::AXES[pane.size.min_position()];
        // A glass floor bears a landing.
        across.y.abs() < across.xz().length() && velocity.dot(across).abs() > tuning.bursts_at.0
    };
    let travel = velocity * tuning.look_ahead.0;
    let ahead = striking.boxes.first(middle, travel, body.radius, |part| {
        part.victim == Victim::Glass && is_square_on(part)
    });
    let Some((&pane, distance)) = ahead else {
        return;
    };
    let to_pane = travel.clamp_length_max(distance + body.radius);
    if striking.solids.opaque_ray(middle, to_pane).is_some() {
        return;
    }
    let until = now + f64::from(tuning.yields_for.0);
    for (_, mut pass_through) in
        panes.iter_mut().filter(|(id, it)| **id == pane.owner && it.0 <= now)
    {
        pass_through.0 = until;
        striking.land(me, Blow::Body, (pane, pane.nearest_point(middle)), velocity, Side::Right);
    }
}
