//! Works out each hand as it is drawn: on the socket that it holds, with that socket's fingers.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, DrawnHand, FingerPose, Socket},
    grip::Grips,
    item::{GunParts, ItemKind},
    math::{Pose, Side},
    time::Clock,
};

use crate::{
    data::HandsTuning,
    state::{
        ease::PoseSource,
        hands::Hands,
        item::{ItemReadOnlyItem, Items},
    },
};

pub fn draw_hands(
    (clock, tuning): (Res<Clock>, Res<HandsTuning>),
    mut couriers: Query<(&mut Hands, &Grips, &mut Avatar)>,
    items: Items,
    parts: Query<&GunParts>,
) {
    for (mut hands, grips, mut avatar) in &mut couriers {
        for side in Side::BOTH {
            let hand = &mut hands[side];
            let mut drawn = DrawnHand {
                pose: if hand.hold.is_some() { hand.pose } else { hand.glove() },
                holding: None,
                fingers: if hand.grip.is_closed { FingerPose::Fist } else { FingerPose::Open },
                trigger: hand.trigger.amount,
            };
            let mut anchor = PoseSource::Free;
            if let Some(target) = grips[side].held {
                (drawn.pose, drawn.fingers, drawn.holding) =
                    (target.pose, target.fingers, target.what.holding());
                anchor = PoseSource::Gripping;
            } else if let Some(hold) = hand.hold
                && let Ok(item) = items.get(hold.item)
            {
                (drawn.holding, drawn.fingers) = (Some((*item.id, hold.socket)), FingerPose::Fist);
                let handle = parts.get(hold.item).map_or(0.0, |it| it.handle);
                if let Some((socket, fingers)) =
                    socket_of(&item, hold.socket, side, hand.pose, handle)
                {
                    // A thing on its way to the hand comes to it. Otherwise the hand goes to the thing.
                    let is_arriving = item.ease.anchor == PoseSource::Hand(side, hold.socket);
                    let undo =
                        if is_arriving { item.ease.offset().inverse() } else { Pose::IDENTITY };
                    (drawn.pose, drawn.fingers) = (*item.pose * undo * socket, fingers);
                    anchor = PoseSource::Hand(
                        if is_arriving { side } else { side.other() },
                        hold.socket,
                    );
                }
            }
            drawn.pose = match anchor {
                // A hand is on a hold at once, so that it is never seen to slip on one.
                PoseSource::Gripping => hand.ease.arrive(anchor, drawn.pose),
                _ => {
                    hand.ease.follow(anchor, avatar.hands[side].pose, drawn.pose, clock.dt, &tuning)
                }
            };
            avatar.hands[side] = drawn;
        }
    }
}

/// In the item's frame. A round has none, and is simply where the fist is.
fn socket_of(
    item: &ItemReadOnlyItem,
    socket: Socket,
    side: Side,
    hand: Pose,
    handle: f32,
) -> Option<(Pose, FingerPose)> {
    if let Some(thing) = item.thing {
        let pose = match item.ease.anchor {
            PoseSource::Lifted | PoseSource::Dragged => {
                thing.nearer_hold(side, hand.within(*item.pose).pos)
            }
            _ => thing.hold(side),
        };
        return Some((pose, thing.fingers));
    }
    let spec = item.spec.filter(|_| !matches!(item.kind, ItemKind::Round(_)))?;
    let pose = spec.socket(socket, side);
    Some(match socket {
        Socket::Grip => (pose, spec.fingers.grip),
        Socket::Foregrip => (pose, spec.fingers.foregrip),
        Socket::Handle => {
            (Pose::at(Vec3::Z * handle * spec.handle_travel.0) * pose, spec.fingers.handle)
        }
        _ => (pose, spec.fingers.magazine),
    })
}
