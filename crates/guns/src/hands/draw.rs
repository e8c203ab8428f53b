//! Works out each hand as it is drawn: on the socket that it holds, with that socket's fingers.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, DrawnHand, FingerPose, Socket},
    item::{GunParts, ItemKind},
    math::{Pose, Side},
    time::Clock,
};

use crate::{
    data::HandsTuning,
    state::{ease::PoseSource, hands::Hands, item::Items},
};

pub fn draw_hands(
    (clock, tuning): (Res<Clock>, Res<HandsTuning>),
    mut couriers: Query<(&mut Hands, &mut Avatar)>,
    items: Items,
    parts: Query<&GunParts>,
) {
    for (mut hands, mut avatar) in &mut couriers {
        for side in Side::BOTH {
            let hand = &mut hands[side];
            let mut drawn = DrawnHand {
                pose: if hand.hold.is_some() { hand.pose } else { hand.glove() },
                holding: None,
                fingers: if hand.grip.is_closed { FingerPose::Fist } else { FingerPose::Open },
                trigger: hand.trigger.amount,
            };
            let mut anchor = PoseSource::Free;
            if let Some(hold) = hand.hold
                && let Ok(item) = items.get(hold.item)
            {
                drawn.holding = Some((*item.id, hold.socket));
                drawn.fingers = FingerPose::Fist;
                // A round or the core has no socket, and is simply where the fist is.
                if let Some(spec) = item.spec.filter(|_| !matches!(item.kind, ItemKind::Round(_))) {
                    drawn.fingers = match hold.socket {
                        Socket::Grip => spec.fingers.grip,
                        Socket::Foregrip => spec.fingers.foregrip,
                        Socket::Handle => spec.fingers.handle,
                        Socket::Hold => spec.fingers.magazine,
                    };
                    let mut socket = spec.socket(hold.socket, side);
                    if let (Socket::Handle, Ok(parts)) = (hold.socket, parts.get(hold.item)) {
                        socket.pos.z += parts.handle * spec.handle_travel.0;
                    }
                    // A thing on its way to the hand comes to it. Otherwise the hand goes to the thing.
                    let is_arriving = item.ease.anchor == PoseSource::Hand(side, hold.socket);
                    let undo =
                        if is_arriving { item.ease.offset().inverse() } else { Pose::IDENTITY };
                    drawn.pose = *item.pose * undo * socket;
                    anchor = if is_arriving {
                        item.ease.anchor
                    } else {
                        PoseSource::Hand(side.other(), hold.socket)
                    };
                }
            }
            drawn.pose =
                hand.ease.follow(anchor, avatar.hands[side].pose, drawn.pose, clock.dt, &tuning);
            avatar.hands[side] = drawn;
        }
    }
}
