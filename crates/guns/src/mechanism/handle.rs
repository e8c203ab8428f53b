//! The charge handle. Pulling it throws out the chambered round, and its return feeds the next.

use bevy::prelude::*;
use parapet_core::{Claim, Clock, Cue, CueKind, Custody, Dice, ItemKind, ItemRecord, Side, Socket};

use super::kick::Nudge;
use crate::{
    Gun, Hands, HandsTuning, Spec,
    items::{Acts, Items, casing::ejection, spawn_item},
};

#[derive(Default)]
pub struct Handle {
    /// 0 forward to 1 fully back.
    pub pull: f32,
    /// Where along the gun the hand would be with the handle forward.
    hand_at_rest: Option<f32>,
    /// It has been all the way back, and has not yet come forward.
    is_open: bool,
}

pub fn work_handle(
    clock: Res<Clock>,
    tuning: Res<HandsTuning>,
    mut dice: ResMut<Dice>,
    hands: Single<&Hands>,
    mut guns: Query<(Entity, &mut Gun, &Spec)>,
    mut items: Items,
    mut acts: Acts,
) {
    let action = &tuning.action;
    for (entity, mut gun, spec) in &mut guns {
        let puller = hands.on(entity, Socket::Handle);
        let hand = puller.map(|side| hands[side].pose.within(gun.steady).pos.z);
        let handle = &mut gun.handle;
        handle.pull = match hand {
            Some(hand) => (hand - *handle.hand_at_rest.get_or_insert(hand)) / spec.handle_travel.0,
            None => {
                handle.hand_at_rest = None;
                handle.pull - clock.dt / action.spring_time.0.max(f32::EPSILON)
            }
        }
        .clamp(0.0, 1.0);

        let opens = !handle.is_open && hand.is_some() && handle.pull >= action.open_at.0;
        let closes = handle.is_open && (hand.is_none() || handle.pull <= action.closed_at.0);
        if !opens && !closes {
            continue;
        }
        handle.is_open = opens;
        let (kind, push) = if opens {
            extract(entity, &mut items, &mut acts, &tuning, &mut dice);
            (CueKind::HandlePull, tuning.nudge.pull.0)
        } else {
            // A gun that has left the player's keeping is no longer theirs to load.
            if items.get(entity).is_ok_and(|item| item.custody.owner() == Some(acts.me())) {
                gun.feed(entity, &hands, &mut items, &mut acts);
            }
            (CueKind::HandleRelease, -tuning.nudge.release.0)
        };
        let at = spec.socket(Socket::Handle, Side::Right).pos.with_x(0.0);
        gun.nudge = Nudge::new(entity, spec, &hands, at, Vec3::Z * push);
        acts.cue(Cue::at(kind, gun.steady * at).felt_by_both());
    }
}

fn extract(gun: Entity, items: &mut Items, acts: &mut Acts, tuning: &HandsTuning, dice: &mut Dice) {
    let Some(mut gun) = items.get_mut(gun).ok().filter(|gun| **gun.rounds > 0) else {
        return;
    };
    let Some((name, spec)) = gun.kind.gun_name().zip(gun.spec) else {
        return;
    };
    **gun.rounds = 0;
    let port = *gun.pose * spec.ejector;
    let round = ItemRecord {
        id: acts.ids.mint(),
        kind: ItemKind::Round(name.clone()),
        custody: Custody::Loose(acts.me()),
        pose: port,
        rounds: 1,
    };
    acts.claim(Claim::Extract { gun: *gun.id, round: round.id });
    let motion = ejection(port, *gun.motion, tuning.action.extraction_speed.0, tuning, dice);
    spawn_item(&mut acts.commands, round, gun.spec).insert(motion);
}
