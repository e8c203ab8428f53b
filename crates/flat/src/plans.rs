//! Decides what the hands do next, whenever they have finished their last gesture.

use bevy::prelude::*;
use parapet_core::{courier::LocalPlayer, cue::Cue, input::Action, item::Reserve};

use crate::{
    bindings::{Intent, Intents},
    context::HandContext,
    grasp::{Grasp, GraspContext},
    mouse_look::MouseLook,
    planner::Planner,
    strokes::Strokes,
    virtual_hands::{HandTarget, VirtualHands},
};

pub fn plan(
    (intents, look): (Intents, Res<MouseLook>),
    (context, grasping, strokes): (HandContext, GraspContext, Strokes),
    reserve: Single<&Reserve, With<LocalPlayer>>,
    mut virtual_hands: ResMut<VirtualHands>,
    mut cues: MessageWriter<Cue>,
) {
    let helped = virtual_hands
        .fallen
        .or(virtual_hands.console)
        .filter(|_| intents.held(&look).contains(&Intent::PickUp));
    let (planner, can_fling) = (Planner::new(&context), context.settings.fling > 0.0);
    // A key pressed while the hands are busy is the next thing that they do.
    for intent in intents.pressed(&look).filter(|_| helped.is_none()) {
        if let Some(grasp) = virtual_hands.grasp {
            match intent {
                Intent::Holster(number)
                    if grasp.side == planner.off && !planner.is_for_thing(number) =>
                {
                    virtual_hands.waiting = Some((intent, None))
                }
                Intent::ThrowGun if grasp.is_on_hold() && !can_fling => {
                    _ = cues.write(Cue::refused("fling_is_off", context.avatar.head.pos))
                }
                Intent::ThrowGun if grasp.is_on_hold() => {
                    virtual_hands.interrupt();
                    virtual_hands.grasp = None;
                    virtual_hands.queue.extend(strokes.fling(grasp.side));
                }
                Intent::PickUp | Intent::Drop => {}
                _ if needs_hands(intent) => {
                    _ = cues.write(Cue::refused("hand_full", context.avatar.head.pos))
                }
                _ => {}
            }
        } else if let Some(target) = virtual_hands.target.filter(|_| intent == Intent::PickUp) {
            // A falling player cannot wait for a reload to end.
            virtual_hands.interrupt();
            virtual_hands.awaited = Some(target);
            if planner.grasping_hand(target, grasping.is_touched(target)).is_err() {
                virtual_hands.queue.extend(planner.free_a_hand().into_iter().flatten());
            }
        } else if needs_hands(intent) && !(intent == Intent::Reload && virtual_hands.is_reloading) {
            virtual_hands.waiting = Some((intent, virtual_hands.looked_at));
        }
    }
    if !virtual_hands.queue.is_empty() {
        return;
    }
    if let Some(target) = virtual_hands.awaited.take() {
        let hand = match grasping.is_in_reach(target) {
            true => planner.grasping_hand(target, grasping.is_touched(target)),
            false => Err("nothing_in_reach"),
        };
        match hand {
            Ok(side) => {
                virtual_hands.grasp =
                    Some(Grasp::new(side, target, look.head() * virtual_hands.poses[side]))
            }
            Err(why) => _ = cues.write(Cue::refused(why, context.avatar.head.pos)),
        }
    }
    // A shot in the middle of a reload has emptied a chamber that was to stay loaded.
    if std::mem::take(&mut virtual_hands.is_reloading) && context.needs_charging() {
        virtual_hands.waiting.get_or_insert((Intent::Reload, None));
    }
    let Some((intent, looked_at)) = virtual_hands.waiting.take() else {
        let is_striking =
            intents.pressed(&look).any(|intent| intent == Intent::Hold(Action::Strike));
        let gestures = match helped {
            _ if virtual_hands.grasp.is_some() => Vec::new(),
            Some(thing) => planner.touch(thing, &virtual_hands),
            None if is_striking => {
                let hand = planner.free_hand().map(|side| (side, virtual_hands.poses[side].rot));
                let shove =
                    hand.filter(|_| can_fling).and_then(|(side, hand)| strokes.shove(side, hand));
                virtual_hands.is_shoving = shove.is_some();
                shove.unwrap_or_else(|| planner.strike())
            }
            None => planner.idle(&virtual_hands),
        };
        virtual_hands.queue.extend(gestures);
        return;
    };
    match planner.carry_out(intent, looked_at, &reserve) {
        Ok(gestures) => {
            virtual_hands.is_reloading = intent == Intent::Reload;
            if virtual_hands.grasp.is_none() {
                virtual_hands.queue.extend(planner.free_off_hand());
                virtual_hands.targets[planner.off] = HandTarget::Ready;
            }
            virtual_hands.queue.extend(gestures);
        }
        Err(why) => drop(cues.write(Cue::refused(why, context.avatar.head.pos))),
    }
}

fn needs_hands(intent: Intent) -> bool {
    matches!(
        intent,
        Intent::Reload
            | Intent::PickUp
            | Intent::Drop
            | Intent::ThrowGun
            | Intent::ThrowMagazine
            | Intent::Holster(_)
    )
}
