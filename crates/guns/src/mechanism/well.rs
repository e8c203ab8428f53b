//! A magazine in its well. It is bound to the spline, and a hand or gravity slides it along.

use bevy::prelude::*;
use parapet_core::{
    authority::Claim,
    avatar::Socket,
    courier::Couriers,
    cue::{Cue, CueKind},
    id::PlayerId,
    input::{Action, Input},
    item::Ownership,
    math::{Pose, Side},
    settings::Settings,
    time::Clock,
};

use super::alignment::WellAlignment;
use crate::{
    data::{GunDefinition, HandsTuning},
    state::{
        actor::Outbox,
        ease::PoseSource,
        gun::Gun,
        hands::Hands,
        item::{Items, Motion, Spec},
        kick::Nudge,
        well::Well,
    },
};

impl Well {
    /// Whether the latch would catch it.
    fn is_home(&self, design: &GunDefinition, tuning: &HandsTuning) -> bool {
        self.is_armed && self.depth >= design.well.length - tuning.well.latch.0
    }

    /// Returns whether it has come out. A hand that strays while it is still inside slips off it.
    fn follow_hand(
        &mut self,
        hands: &mut Hands,
        side: Side,
        entity: Entity,
        gun: &Gun,
        design: &GunDefinition,
        tuning: &HandsTuning,
    ) -> bool {
        let alignment = WellAlignment::new(hands.magazine_pose(side, design), gun, design);
        let depth = alignment.depth
            + *self.ahead_of_hand.get_or_insert((self.depth - alignment.depth).max(0.0));
        let has_strayed = alignment.off_line > tuning.well.escape_radius.0;
        if has_strayed && self.depth > 0.0 && depth > 0.0 {
            hands[side].hold = None;
            return false;
        }
        (self.depth, self.speed) = (depth.min(design.well.length), 0.0);
        has_strayed || self.depth < -2.0 * tuning.well.approach.0 || hands.carrier(entity).is_none()
    }

    /// Returns whether it has come out.
    fn fall(&mut self, gun: Pose, design: &GunDefinition, dt: f32, tuning: &HandsTuning) -> bool {
        self.ahead_of_hand = None;
        if !self.is_home(design, tuning) {
            let inward = -(gun * design.well.at(self.depth)).up().y * tuning.well.gravity.0
                - tuning.well.spring.0;
            self.depth += (self.speed + inward * dt / 2.0) * dt;
            self.speed += inward * dt;
            if self.depth >= design.well.length {
                (self.depth, self.speed) = (design.well.length, 0.0);
            }
        }
        self.depth <= 0.0
    }
}

pub fn eject(
    mut couriers: Couriers<(&PlayerId, &Input, &Settings, &Hands)>,
    mut guns: Query<&mut Gun>,
    mut items: Items,
    mut outbox: Outbox,
) {
    for (&player, input, settings, hands) in &mut couriers {
        if super::assist::is_chosen(input, settings) {
            continue;
        }
        let mut actor = outbox.of(player);
        for side in Side::BOTH.into_iter().filter(|&side| input.pressed(Action::eject(side))) {
            let pos = hands[side].pose.pos;
            let cue = match hands.gun_in(side).and_then(|gun| guns.get_mut(gun).ok()) {
                None => Cue::refused("no_gun_held", pos),
                Some(mut gun) => {
                    match gun.well.as_mut().map(|well| well.unlatch(&mut items, &mut actor)) {
                        Some(true) => Cue::at(CueKind::MagazineRelease, pos),
                        _ => Cue::refused("no_magazine", pos),
                    }
                }
            };
            actor.cue(cue.felt_by(side));
        }
    }
}

pub fn slide_magazines(
    (clock, tuning): (Res<Clock>, Res<HandsTuning>),
    mut couriers: Couriers<(&PlayerId, &mut Hands)>,
    mut guns: Query<(Entity, &mut Gun, &Spec)>,
    mut items: Items,
    mut outbox: Outbox,
) {
    for (&player, mut hands) in &mut couriers {
        let mut actor = outbox.of(player);
        for (entity, mut gun, spec) in guns.iter_mut().filter(|it| it.1.operator == Some(player)) {
            let Some(mut well) = gun.well.take() else {
                continue;
            };
            let Ok([host, mut magazine]) = items.get_many_mut([entity, well.magazine]) else {
                continue;
            };
            let mut is_out = false;
            if !well.is_latched {
                let holder = hands.on(well.magazine, Socket::Hold);
                is_out = match holder {
                    Some(side) => well.follow_hand(&mut hands, side, entity, &gun, spec, &tuning),
                    None => {
                        // Let go where it was found, it latches again.
                        well.is_armed |=
                            matches!(magazine.ease.anchor, PoseSource::Well { held: true, .. });
                        well.fall(*host.pose, spec, clock.dt, &tuning)
                    }
                };
                is_out |= host
                    .ownership
                    .owner()
                    .is_some_and(|owner| Some(owner) != magazine.ownership.owner());
                well.is_armed |= well.depth < spec.well.length - tuning.well.unlatch.0;

                if well.is_home(spec, &tuning) && !is_out && *host.ownership == actor.carried() {
                    (well.is_latched, well.depth) = (true, spec.well.length);
                    *magazine.ownership = Ownership::Seated(*host.id);
                    if let Some(side) = holder {
                        hands[side].hold = None;
                    }
                    let seat = spec.well.seat;
                    gun.nudge =
                        Nudge::new(entity, spec, &hands, seat.pos, seat.up() * tuning.nudge.seat.0);
                    actor.claim(Claim::Seat { magazine: *magazine.id, gun: *host.id });
                    actor.cue(Cue::at(CueKind::MagazineSeat, *host.pose * seat.pos).felt_by_both());
                }
            }
            let held = hands.on(well.magazine, Socket::Hold).is_some();
            // A hand that has pulled it clear takes it on from where it is drawn.
            if !(is_out && held) {
                let anchor = PoseSource::Well { held, latched: well.is_latched };
                well.local = magazine.ease.follow(
                    anchor,
                    well.local,
                    spec.well.at(well.depth),
                    clock.dt,
                    &tuning,
                );
            }
            *magazine.pose = *host.pose * well.local;
            if !held {
                let linear = host.motion.linear + magazine.pose.up() * well.speed;
                *magazine.motion = Motion { linear, ..default() };
            }
            if is_out {
                actor.cue(Cue {
                    hands: hands.touching(entity),
                    ..Cue::at(CueKind::MagazineOut, magazine.pose.pos)
                });
            } else {
                gun.well = Some(well);
            }
        }
    }
}
