//! A magazine in the hand: carried freely, or caught by the mouth of a well.

use bevy::prelude::*;
use parapet_core::{Clock, Cue, CueKind, ItemKind, Pose, Side, Socket};

use super::well::Well;
use crate::{
    Design, Gun, Hands, HandsTuning,
    items::{Acts, Items, ease::Anchor},
};

/// How a magazine, where the hand would have it, lies against a well.
pub(super) struct Offer {
    pub depth: f32,
    /// Metres from the spline.
    pub off_line: f32,
    angle: f32,
}

impl Offer {
    pub fn new(magazine: Pose, gun: &Gun, design: &Design) -> Self {
        let local = magazine.within(gun.steady);
        let depth = design.well.depth_of(local.pos);
        let on_line = design.well.at(depth);
        let gap = local.pos - on_line.pos;
        Self {
            depth,
            off_line: gap.reject_from_normalized(on_line.up()).length(),
            angle: local.rot.angle_between(on_line.rot),
        }
    }

    /// A quick hand may have crossed the whole mouth since `earlier`.
    fn is_at_mouth(&self, earlier: &Self, design: &Design, tuning: &HandsTuning) -> bool {
        let is_shallow = |offer: &Self| offer.depth < design.well.length / 2.0;
        let has_crossed = is_shallow(earlier) && earlier.off_line < tuning.well.escape_radius.0;
        self.depth >= -tuning.well.approach.0
            && (is_shallow(self) || has_crossed)
            && self.off_line < tuning.well.capture_radius.0
    }
}

pub fn guide_held_items(
    clock: Res<Clock>,
    tuning: Res<HandsTuning>,
    hands: Single<&Hands>,
    mut guns: Query<&mut Gun>,
    mut items: Items,
    mut acts: Acts,
) {
    for side in Side::BOTH {
        let Some(held) = hands[side].hold.filter(|hold| hold.socket == Socket::Hold) else {
            continue;
        };
        if guns.iter().any(|gun| gun.magazine() == Some(held.item)) {
            continue;
        }
        let Ok(item) = items.get(held.item) else {
            continue;
        };
        let magazine = item.spec.filter(|_| matches!(item.kind, ItemKind::Magazine(_)));
        let mut target = magazine.map_or(hands[side].pose, |spec| hands.magazine_pose(side, spec));
        let mut anchor = Anchor::Hand(side, Socket::Hold);

        if let Some(entity) = hands.gun_in(side.other()).filter(|_| magazine.is_some())
            && let (Ok(mut gun), Ok(host)) = (guns.get_mut(entity), items.get(entity))
            && let Some(spec) = host.spec
        {
            let offer = Offer::new(target, &gun, spec);
            let was_barred = item.ease.anchor == Anchor::Barred;
            let obstacle = if host.kind.gun_name() != item.kind.gun_name() {
                Some("wrong_magazine")
            } else if gun.well.is_some() {
                Some("well_full")
            } else {
                (offer.angle >= tuning.well.capture_angle.radians()).then_some("crooked")
            };
            let earlier = Offer::new(*item.pose, &gun, spec);
            let is_at_mouth = offer.is_at_mouth(&earlier, spec, &tuning);
            let is_pressing = was_barred
                && offer.depth > -2.0 * tuning.well.approach.0
                && offer.off_line < tuning.well.escape_radius.0;
            match obstacle {
                None if is_at_mouth => {
                    gun.well =
                        Some(Well::entered(held.item, offer.depth, item.pose.within(*host.pose)));
                    acts.cue(Cue::at(CueKind::MagazineEnter, item.pose.pos).felt_by_both());
                    continue;
                }
                Some(why) if is_at_mouth || is_pressing => {
                    if !was_barred {
                        acts.cue(Cue::refused(why, item.pose.pos).felt_by_both());
                    }
                    let mouth = gun.steady * spec.well.mouth;
                    target.pos -= mouth.up() * (target.pos - mouth.pos).dot(mouth.up()).max(0.0);
                    anchor = Anchor::Barred;
                }
                _ => {}
            }
        }
        if let Ok(mut item) = items.get_mut(held.item) {
            *item.pose = item.ease.follow(anchor, *item.pose, target, clock.dt, &tuning);
        }
    }
}
