//! Decides what the hands do next, whenever they have finished their last gesture.

use bevy::prelude::*;
use parapet_core::{courier::LocalPlayer, cue::Cue, input::Action, item::Reserve};

use crate::{
    bindings::{Intent, Intents},
    look::Look,
    planner::Planner,
    puppet::{Place, Puppet},
    scene::Scene,
};

pub fn plan(
    (intents, look): (Intents, Res<Look>),
    scene: Scene,
    reserve: Single<&Reserve, With<LocalPlayer>>,
    mut puppet: ResMut<Puppet>,
    mut cues: MessageWriter<Cue>,
) {
    let helped =
        puppet.fallen.or(puppet.console).filter(|_| intents.held(&look).contains(&Intent::PickUp));
    // A key pressed while the hands are busy is the next thing that they do.
    for intent in intents.pressed(&look).filter(|_| helped.is_none()) {
        if needs_hands(intent) && !(intent == Intent::Reload && puppet.is_reloading) {
            puppet.waiting = Some((intent, puppet.looked_at));
        }
    }
    if !puppet.queue.is_empty() {
        return;
    }
    // A shot in the middle of a reload has emptied a chamber that was to stay loaded.
    if std::mem::take(&mut puppet.is_reloading) && scene.needs_charging() {
        puppet.waiting.get_or_insert((Intent::Reload, None));
    }
    let planner = Planner::new(&scene);
    let Some((intent, looked_at)) = puppet.waiting.take() else {
        let is_striking =
            intents.pressed(&look).any(|intent| intent == Intent::Hold(Action::Strike));
        let gestures = match helped {
            Some(thing) => planner.touch(thing, &puppet),
            None if is_striking => planner.strike(),
            None => planner.idle(&puppet),
        };
        puppet.queue.extend(gestures);
        return;
    };
    match planner.carry_out(intent, looked_at, &reserve) {
        Ok(gestures) => {
            puppet.is_reloading = intent == Intent::Reload;
            puppet.queue.extend(planner.free_off_hand());
            puppet.places[planner.off] = Place::Ready;
            puppet.queue.extend(gestures);
        }
        Err(why) => drop(cues.write(Cue::refused(why, scene.avatar.head.pos))),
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
