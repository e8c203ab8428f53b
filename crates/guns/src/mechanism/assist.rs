//! The assisted reload: one button pouches the magazine, seats a full one and works the action.

use bevy::prelude::*;
use parapet_core::{
    authority::Claim,
    courier::Couriers,
    cue::{Cue, CueKind},
    id::{IdAllocator, PlayerId},
    input::{Action, Device, Input},
    item::Reserve,
    math::Side,
    settings::Settings,
    time::Clock,
    tuning_file,
    units::Seconds,
};
use serde::Deserialize;

use crate::{
    hands::grab::fill_magazine,
    state::{
        actor::{Actor, Outbox},
        gun::{Assist, Gun},
        hands::Hands,
        item::{Items, Spec},
        well::Well,
    },
};

tuning_file!(AssistTuning, "tuning/assist.ron");

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AssistTuning {
    magazine: Seconds,
    action: Seconds,
}

/// A flat screen's reload key already does it all.
pub fn is_chosen(input: &Input, settings: &Settings) -> bool {
    settings.assisted_reload && input.device == Device::Headset
}

pub fn begin(
    tuning: Res<AssistTuning>,
    mut couriers: Couriers<(&PlayerId, &Input, &Settings, &mut Hands, &mut Reserve)>,
    mut guns: Query<&mut Gun>,
    mut items: Items,
    mut outbox: Outbox,
) {
    for (&player, input, settings, mut hands, mut reserve) in &mut couriers {
        if !is_chosen(input, settings) {
            continue;
        }
        let mut actor = outbox.of(player);
        for side in Side::BOTH.into_iter().filter(|&side| input.pressed(Action::eject(side))) {
            let pos = hands[side].pose.pos;
            let held = hands
                .gun_in(side)
                .and_then(|gun| Some((guns.get_mut(gun).ok()?, items.get(gun).ok()?)));
            let Some((mut gun, item)) = held else {
                actor.cue(Cue::refused("no_gun_held", pos).felt_by(side));
                continue;
            };
            let loaded =
                gun.magazine().and_then(|it| items.get(it).ok()).map_or(0, |it| **it.rounds);
            let cue = match reserve.fitting(item.kind) {
                _ if gun.assist.is_some() => Cue::refused("reloading", pos),
                0 if loaded > 0 && **item.rounds == 0 => {
                    gun.assist = Some(Assist::Action(tuning.action.0));
                    Cue::at(CueKind::HandlePull, pos)
                }
                0 => Cue::refused("pouch_empty", pos),
                _ => {
                    if let Some(well) = gun.well.take() {
                        hands[side.other()].hold.take_if(|hold| hold.item == well.magazine);
                        stow(well, &mut reserve, &mut items, &mut actor);
                    }
                    gun.assist = Some(Assist::Magazine(tuning.magazine.0));
                    Cue::at(CueKind::MagazineRelease, pos)
                }
            };
            actor.cue(cue.felt_by(side));
        }
    }
}

fn stow(mut well: Well, reserve: &mut Reserve, items: &mut Items, actor: &mut Actor) {
    well.unlatch(items, actor);
    if let Ok(magazine) = items.get(well.magazine)
        && let Some(gun) = magazine.kind.ammunition_for()
    {
        reserve.add(gun, **magazine.rounds);
        actor.claim(Claim::Stow { item: *magazine.id });
        actor.commands.entity(well.magazine).despawn();
    }
}

/// It ends if the gun is let go.
pub fn carry_on(
    (clock, tuning): (Res<Clock>, Res<AssistTuning>),
    mut couriers: Couriers<(&PlayerId, &Hands, &mut Reserve, &mut IdAllocator)>,
    mut guns: Query<(Entity, &mut Gun, &Spec)>,
    mut items: Items,
    mut outbox: Outbox,
) {
    for (&player, hands, mut reserve, mut ids) in &mut couriers {
        let mut actor = outbox.of(player);
        for (entity, mut gun, spec) in guns.iter_mut().filter(|it| it.1.operator == Some(player)) {
            gun.assist = match gun.assist.filter(|_| hands.carrier(entity).is_some()) {
                None => None,
                Some(Assist::Magazine(left)) if left > 0.0 => {
                    Some(Assist::Magazine(left - clock.dt))
                }
                Some(Assist::Action(left)) if left > 0.0 => Some(Assist::Action(left - clock.dt)),
                Some(Assist::Magazine(_)) => {
                    let name = items.get(entity).ok().and_then(|it| it.kind.gun_name());
                    if let Some(name) = name.filter(|_| gun.well.is_none()) {
                        let (depth, seat) = (spec.well.length, spec.well.seat);
                        let magazine = fill_magazine(
                            name,
                            spec,
                            gun.steady * seat,
                            (&mut reserve, &mut ids),
                            &mut actor,
                        );
                        gun.well = magazine.ok().map(|it| Well::entered(it, depth, seat));
                    }
                    Some(Assist::Action(tuning.action.0))
                }
                Some(Assist::Action(_)) => {
                    if items.get(entity).is_ok_and(|item| **item.rounds == 0) {
                        gun.feed(entity, hands, &mut items, &mut actor);
                        actor.cue(Cue {
                            hands: hands.touching(entity),
                            ..Cue::at(CueKind::HandleRelease, gun.steady.pos)
                        });
                    }
                    None
                }
            };
        }
    }
}
