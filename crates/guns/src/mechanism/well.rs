//! A magazine in its well. It is bound to the spline, and a hand or gravity slides it along.

use bevy::prelude::*;
use parapet_core::{Action, Claim, Clock, Cue, CueKind, Custody, Input, Pose, Side, Socket};

use super::{insert::Offer, kick::Nudge};
use crate::{
    Design, Gun, Hands, HandsTuning, Motion, Spec,
    items::{Acts, Items, ease::Anchor},
};

#[derive(Clone, Copy)]
pub struct Well {
    pub magazine: Entity,
    pub is_latched: bool,
    /// It has been far enough out for the latch to catch it on the way in.
    is_armed: bool,
    depth: f32,
    /// Metres by which it is deeper than the hand on it, which need not have gripped it squarely.
    ahead_of_hand: Option<f32>,
    /// Inward, in metres a second, while it slides freely.
    speed: f32,
    /// As drawn, in the gun's frame.
    pub local: Pose,
}

impl Well {
    pub fn latched(magazine: Entity, design: &Design) -> Self {
        Self { is_latched: true, ..Self::entered(magazine, design.well.length, design.well.seat) }
    }

    pub(super) fn entered(magazine: Entity, depth: f32, local: Pose) -> Self {
        let ahead_of_hand = Some(0.0);
        Self {
            magazine,
            is_latched: false,
            is_armed: true,
            depth,
            ahead_of_hand,
            speed: 0.0,
            local,
        }
    }

    /// Returns whether it was latched.
    pub fn unlatch(&mut self, items: &mut Items, acts: &mut Acts) -> bool {
        let Some(mut magazine) = items.get_mut(self.magazine).ok().filter(|_| self.is_latched)
        else {
            return false;
        };
        (self.is_latched, self.is_armed, self.speed) = (false, false, 0.0);
        self.ahead_of_hand = None;
        *magazine.custody = acts.carried();
        acts.claim(Claim::Unseat { magazine: *magazine.id });
        true
    }

    /// Whether the latch would catch it.
    fn is_home(&self, design: &Design, tuning: &HandsTuning) -> bool {
        self.is_armed && self.depth >= design.well.length - tuning.well.latch.0
    }

    /// Returns whether it has come out. A hand that strays while it is still inside slips off it.
    fn follow_hand(
        &mut self,
        hands: &mut Hands,
        side: Side,
        entity: Entity,
        gun: &Gun,
        design: &Design,
        tuning: &HandsTuning,
    ) -> bool {
        let offer = Offer::new(hands.magazine_pose(side, design), gun, design);
        let depth =
            offer.depth + *self.ahead_of_hand.get_or_insert((self.depth - offer.depth).max(0.0));
        let has_strayed = offer.off_line > tuning.well.escape_radius.0;
        if has_strayed && self.depth > 0.0 && depth > 0.0 {
            hands[side].hold = None;
            return false;
        }
        (self.depth, self.speed) = (depth.min(design.well.length), 0.0);
        has_strayed || self.depth < -2.0 * tuning.well.approach.0 || hands.carrier(entity).is_none()
    }

    /// Returns whether it has come out.
    fn fall(&mut self, gun: Pose, design: &Design, dt: f32, tuning: &HandsTuning) -> bool {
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
    input: Input,
    hands: Single<&Hands>,
    mut guns: Query<&mut Gun>,
    mut items: Items,
    mut acts: Acts,
) {
    for side in Side::BOTH.into_iter().filter(|&side| input.pressed(Action::eject(side))) {
        let pos = hands[side].pose.pos;
        let cue = match hands.gun_in(side).and_then(|gun| guns.get_mut(gun).ok()) {
            None => Cue::refused("no_gun_held", pos),
            Some(mut gun) => {
                match gun.well.as_mut().map(|well| well.unlatch(&mut items, &mut acts)) {
                    Some(true) => Cue::at(CueKind::MagazineRelease, pos),
                    _ => Cue::refused("no_magazine", pos),
                }
            }
        };
        acts.cue(cue.felt_by(side));
    }
}

pub fn slide_magazines(
    clock: Res<Clock>,
    tuning: Res<HandsTuning>,
    mut hands: Single<&mut Hands>,
    mut guns: Query<(Entity, &mut Gun, &Spec)>,
    mut items: Items,
    mut acts: Acts,
) {
    for (entity, mut gun, spec) in &mut guns {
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
                        matches!(magazine.ease.anchor, Anchor::Well { held: true, .. });
                    well.fall(*host.pose, spec, clock.dt, &tuning)
                }
            };
            is_out |= host.custody.owner().is_some_and(|owner| owner != acts.me());
            well.is_armed |= well.depth < spec.well.length - tuning.well.unlatch.0;

            if well.is_home(spec, &tuning) && !is_out && *host.custody == acts.carried() {
                (well.is_latched, well.depth) = (true, spec.well.length);
                *magazine.custody = Custody::Seated(*host.id);
                if let Some(side) = holder {
                    hands[side].hold = None;
                }
                let seat = spec.well.seat;
                gun.nudge =
                    Nudge::new(entity, spec, &hands, seat.pos, seat.up() * tuning.nudge.seat.0);
                acts.claim(Claim::Seat { magazine: *magazine.id, gun: *host.id });
                acts.cue(Cue::at(CueKind::MagazineSeat, *host.pose * seat.pos).felt_by_both());
            }
        }
        let held = hands.on(well.magazine, Socket::Hold).is_some();
        // A hand that has pulled it clear takes it on from where it is drawn.
        if !(is_out && held) {
            let anchor = Anchor::Well { held, latched: well.is_latched };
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
            acts.cue(Cue {
                hands: hands.touching(entity),
                ..Cue::at(CueKind::MagazineOut, magazine.pose.pos)
            });
        } else {
            gun.well = Some(well);
        }
    }
}
