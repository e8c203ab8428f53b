//! The selector, and the one firing loop that serves all its modes.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use parapet_core::{
    authority::Claim,
    avatar::{Avatar, Mode, Socket},
    courier::Couriers,
    cue::{Cue, CueKind},
    damage::{HitBoxes, Victim},
    feedback::FeedbackWriter,
    id::PlayerId,
    input::{Action, Device, Input},
    math::{Pose, Side},
    physics::Solids,
    random::GameRng,
    settings::Settings,
    time::Clock,
};

use crate::{
    data::{FireMode, HandsTuning},
    items::casing::casing,
    state::{
        actor::{Actor, Outbox},
        gun::Gun,
        hands::Hands,
        item::{Items, Spec},
        kick::Recoil,
    },
};

pub fn select_mode(
    mut couriers: Couriers<(&PlayerId, &Input, &Settings, &Hands)>,
    mut guns: Query<(&mut Gun, &Spec, &Pose)>,
    mut outbox: Outbox,
) {
    for (&player, input, settings, hands) in &mut couriers {
        let mut actor = outbox.of(player);
        if !input.pressed(Action::FireMode) {
            continue;
        }
        let main = settings.main_hand();
        // With a gun in each hand, it is for the one that has a selector.
        let in_hands = [main.other(), main].into_iter().filter_map(|side| hands.gun_in(side));
        let held = in_hands
            .max_by_key(|&gun| guns.get(gun).is_ok_and(|(_, spec, _)| spec.fire_modes.len() > 1));
        let cue = match held.and_then(|gun| guns.get_mut(gun).ok()) {
            // The button then places a marker.
            None => continue,
            Some((_, spec, pose)) if spec.fire_modes.len() == 1 => {
                Cue::refused("one_fire_mode", pose.pos)
            }
            Some((mut gun, spec, pose)) => {
                gun.mode = (gun.mode + 1) % spec.fire_modes.len();
                gun.owed = 0;
                Cue::at(CueKind::FireMode, pose.pos)
            }
        };
        actor.cue(cue.felt_by_both());
    }
}

#[derive(QueryData)]
pub struct Shooter {
    player: &'static PlayerId,
    input: &'static Input,
    settings: &'static Settings,
    hands: &'static Hands,
    avatar: &'static Avatar,
}

#[derive(SystemParam)]
pub struct Firing<'w, 's> {
    clock: Res<'w, Clock>,
    tuning: Res<'w, HandsTuning>,
    rng: ResMut<'w, GameRng>,
    solids: Solids<'w, 's>,
    hit_boxes: Res<'w, HitBoxes>,
    output: FeedbackWriter<'w, 's>,
    items: Items<'w, 's>,
}

pub fn fire(
    mut couriers: Couriers<Shooter>,
    mut guns: Query<(Entity, &mut Gun, &Spec)>,
    mut firing: Firing,
    mut outbox: Outbox,
) {
    for me in &mut couriers {
        let (player, hands) = (*me.player, me.hands);
        let mut actor = outbox.of(player);
        for (entity, mut gun, spec) in guns.iter_mut().filter(|it| it.1.operator == Some(player)) {
            gun.cooldown -= firing.clock.dt;
            if gun.owed == 0 {
                gun.cooldown = gun.cooldown.max(0.0);
            }
            let Some((side, socket)) = hands.carrier(entity) else {
                gun.owed = 0;
                continue;
            };
            let (trigger, mode) = (hands[side].trigger, gun.fire_mode(spec));
            let click =
                |why| Cue::at(CueKind::DryFire, hands[side].pose.pos).because(why).felt_by(side);
            if socket != Socket::Grip {
                gun.owed = 0;
                if trigger.just_closed() {
                    actor.cue(click("not_on_grip"));
                }
            } else if trigger.just_closed() && gun.cooldown > firing.tuning.action.trigger_memory.0
            {
                actor.cue(click("cycling"));
            } else if trigger.just_closed() {
                // A pull that comes just before the action is ready is kept for when it is.
                gun.owed = if mode == FireMode::Burst { spec.burst_length } else { 1 };
                gun.is_pull_answered = false;
            } else if mode == FireMode::Automatic && !trigger.is_closed && gun.is_pull_answered {
                gun.owed = 0;
            }
            // What is left of the cooldown carries over, so the rate is the same at any frame rate.
            while gun.owed > 0 && gun.cooldown <= 0.0 {
                if let Err(why) = firing.shoot(entity, &mut gun, side, &me, &mut actor) {
                    actor.cue(click(why));
                    gun.owed = 0;
                    break;
                }
                gun.cooldown += spec.shot_interval();
                gun.owed -= u32::from(mode != FireMode::Automatic || !trigger.is_closed);
                gun.is_pull_answered = true;
            }
        }
    }
}

impl Firing<'_, '_> {
    fn shoot(
        &mut self,
        entity: Entity,
        gun: &mut Gun,
        side: Side,
        me: &ShooterItem,
        actor: &mut Actor,
    ) -> Result<(), &'static str> {
        let (hands, avatar) = (me.hands, me.avatar);
        let mut item = self.items.get_mut(entity).or(Err("not_in_hand"))?;
        if avatar.moves.mode == Mode::Down {
            return Err("down");
        } else if hands.on(entity, Socket::Handle).is_some() {
            return Err("handle_held");
        } else if item.ease.offset().pos.length() > self.tuning.reach.item.0 {
            return Err("not_in_hand");
        } else if **item.rounds == 0 {
            return Err("chamber_empty");
        }
        **item.rounds = 0;
        let spec = item.spec.ok_or("not_in_hand")?;
        let muzzle = *item.pose * spec.muzzle;
        let is_flat = me.input.device == Device::Flat;
        let aim = if is_flat { avatar.head } else { muzzle };
        let cone = match is_flat || me.settings.classic_spread {
            true => gun.sample_cone(spec, &mut self.rng),
            false => Quat::IDENTITY,
        };
        // A muzzle that has got through a wall fires from this side of it.
        let hand = hands[side].pose.pos;
        let from = match self.solids.ray(hand, aim.pos - hand).filter(|_| !is_flat) {
            Some(_) => hand,
            None => aim.pos,
        };
        let dir = aim.rot * cone * Vec3::NEG_Z;
        let wall = self.solids.opaque_ray(from, dir * spec.range.0);
        let travel = dir * wall.map_or(spec.range.0, |wall| wall.distance);
        let is_foe = |victim| matches!(victim, Victim::Guard | Victim::Target);
        let struck = self.hit_boxes.first(from, travel, 0.0, |part| is_foe(part.victim));
        let saw_hit = struck.map(|(part, _)| (part.owner, part.zone));
        let seen_at = self.clock.time_drawn();
        actor.claim(Claim::Shot { gun: *item.id, from, dir, seen_at, saw_hit });

        gun.recoil = Recoil {
            age: -gun.cooldown,
            scatter: gun.sample_cone(spec, &mut self.rng),
            scale: 1.0.lerp(spec.recoil.two_handed.0, gun.support),
        };
        gun.add_heat(spec.spread.heat_per_shot.at(gun.heat), spec);
        // Others hear it when the authority announces it.
        if self.output.listener() == Some(actor.player) {
            self.output.play(&spec.shot, muzzle.pos, hands.touching(entity));
        }
        let port = *item.pose * spec.ejector;
        let casing = casing(port, *item.motion, &self.clock, &self.tuning, &mut self.rng);
        actor.commands.spawn(casing);
        gun.feed(entity, hands, &mut self.items, actor);
        Ok(())
    }
}
