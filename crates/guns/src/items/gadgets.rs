//! Arms a gadget that is thrown or squeezed, and sets it off when its fuse has run.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_core::{
    authority::Claim,
    courier::Couriers,
    cue::{Cue, CueKind},
    id::{Id, PlayerId},
    input::{Action, Input},
    math::{Pose, Side},
    time::Clock,
};

use crate::{
    data::{Effect, HandsTuning, Thing},
    state::{actor::Outbox, hands::Hands},
};

/// Of the gadgets that couriers here have armed, until each has recharged.
#[derive(Resource, Default)]
pub struct Fuses(BTreeMap<Id, Fuse>);

struct Fuse {
    by: PlayerId,
    times_left: u8,
    /// Seconds until it next goes off, or until it has recharged.
    wait: f32,
}

pub fn forget(mut fuses: ResMut<Fuses>) {
    fuses.0.clear();
}

/// It runs before hands let go, so that it knows what each one is throwing.
pub fn arm(
    (tuning, mut fuses): (Res<HandsTuning>, ResMut<Fuses>),
    mut couriers: Couriers<(&PlayerId, &Hands, &Input)>,
    things: Query<(&Id, &Pose, &Thing)>,
    mut outbox: Outbox,
) {
    for (&by, hands, input) in &mut couriers {
        for side in Side::BOTH {
            let (hand, held) =
                (&hands[side], hands.item_in(side).and_then(|it| things.get(it).ok()));
            let Some(((&id, pose, _), gadget)) = held.zip(held.and_then(|it| it.2.gadget.as_ref()))
            else {
                continue;
            };
            let is_swung =
                hand.swing.peak(&tuning).linear.length() > tuning.belt.fastest_holstering.0;
            let is_thrown = input.holds(Action::Throw) || is_swung && input.are_swings_meant();
            if !(hand.trigger.just_closed() || hand.grip.just_opened() && is_thrown) {
                continue;
            }
            let cue = match fuses.0.get(&id) {
                Some(fuse) if fuse.times_left > 0 => continue,
                Some(_) => Cue::refused("recharging", pose.pos),
                None => Cue::at(CueKind::GadgetArm, pose.pos),
            };
            fuses.0.entry(id).or_insert(Fuse {
                by,
                times_left: gadget.times.get(),
                wait: gadget.fuse.0,
            });
            outbox.of(by).cue(cue.felt_by(side));
        }
    }
}

pub fn burn_fuses(
    (clock, mut fuses): (Res<Clock>, ResMut<Fuses>),
    things: Query<(&Id, &Pose, &Thing)>,
    mut outbox: Outbox,
) {
    fuses.0.retain(|&item, fuse| {
        fuse.wait -= clock.dt;
        if fuse.wait > 0.0 {
            return true;
        }
        let thing = things.iter().find(|it| *it.0 == item).filter(|_| fuse.times_left > 0);
        let Some((pos, gadget)) =
            thing.and_then(|it| Some((*it.1 * it.2.centre, it.2.gadget.as_ref()?)))
        else {
            return false;
        };
        fuse.times_left -= 1;
        fuse.wait = if fuse.times_left > 0 { gadget.every.0 } else { gadget.recharge.0 };
        let kind = match gadget.effect {
            Effect::Noise { .. } => CueKind::NoiseMaker,
            Effect::Pulse { .. } => CueKind::Emp,
        };
        let mut actor = outbox.of(fuse.by);
        actor.claim(Claim::SetOff { item, pos });
        actor.cue(Cue::at(kind, pos));
        true
    });
}
