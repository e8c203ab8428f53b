//! The charge handle. Pulling it throws out the chambered round, and its return feeds the next.

use bevy::prelude::*;
use parapet_core::{
    authority::Claim,
    avatar::Socket,
    courier::Couriers,
    cue::{Cue, CueKind},
    id::{IdAllocator, PlayerId},
    item::{ItemKind, ItemRecord, Ownership},
    math::Side,
    random::GameRng,
    time::Clock,
};

use crate::{
    data::HandsTuning,
    items::casing::ejection,
    state::{
        actor::{Actor, Outbox},
        gun::Gun,
        hands::Hands,
        item::{Items, Spec},
        kick::Nudge,
        spawn::spawn_item,
    },
};

pub fn work_handle(
    (clock, tuning, mut rng): (Res<Clock>, Res<HandsTuning>, ResMut<GameRng>),
    mut couriers: Couriers<(&PlayerId, &Hands, &mut IdAllocator)>,
    mut guns: Query<(Entity, &mut Gun, &Spec)>,
    mut items: Items,
    mut outbox: Outbox,
) {
    for (&player, hands, mut ids) in &mut couriers {
        let mut actor = outbox.of(player);
        let action = &tuning.action;
        for (entity, mut gun, spec) in guns.iter_mut().filter(|it| it.1.operator == Some(player)) {
            let puller = hands.on(entity, Socket::Handle);
            let hand = puller.map(|side| hands[side].pose.within(gun.steady).pos.z);
            let handle = &mut gun.handle;
            handle.pull = match hand {
                Some(hand) => {
                    (hand - *handle.hand_at_rest.get_or_insert(hand)) / spec.handle_travel.0
                }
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
                extract(entity, &mut ids, &mut items, &mut actor, &tuning, &mut rng);
                (CueKind::HandlePull, tuning.nudge.pull.0)
            } else {
                // A gun that has left the player's keeping is no longer theirs to load.
                if items.get(entity).is_ok_and(|item| item.ownership.owner() == Some(actor.player))
                {
                    gun.feed(entity, hands, &mut items, &mut actor);
                }
                (CueKind::HandleRelease, -tuning.nudge.release.0)
            };
            let at = spec.socket(Socket::Handle, Side::Right).pos.with_x(0.0);
            gun.nudge = Nudge::new(entity, spec, hands, at, Vec3::Z * push);
            actor.cue(Cue::at(kind, gun.steady * at).felt_by_both());
        }
    }
}

fn extract(
    gun: Entity,
    ids: &mut IdAllocator,
    items: &mut Items,
    actor: &mut Actor,
    tuning: &HandsTuning,
    rng: &mut GameRng,
) {
    let Some(mut gun) = items.get_mut(gun).ok().filter(|gun| **gun.rounds > 0) else {
        return;
    };
    let Some((name, spec)) = gun.kind.gun_name().zip(gun.spec) else {
        return;
    };
    **gun.rounds = 0;
    let port = *gun.pose * spec.ejector;
    let round = ItemRecord {
        id: ids.allocate(),
        kind: ItemKind::Round(name.clone()),
        ownership: Ownership::Loose(actor.player),
        pose: port,
        rounds: 1,
    };
    actor.claim(Claim::Extract { gun: *gun.id, round: round.id });
    let motion = ejection(port, *gun.motion, tuning.action.extraction_speed.0, tuning, rng);
    spawn_item(&mut actor.commands, round, spec.clone()).insert(motion);
}
