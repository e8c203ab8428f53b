//! The authority's side of a guard who is held by the neck, choked or disarmed.

use bevy::prelude::*;
use parapet_core::{
    authority::{Claim, Claimed, Verdict},
    avatar::{Avatar, Mode, NpcAvatar, Socket, Stalled},
    damage::Health,
    guard::{Activity, Alert, Guard},
    id::Id,
    item::Loot,
    math::{Side, horizontal},
    time::Clock,
};

use super::{
    agent::{Agent, AgentItem},
    components::{
        behaviour::Task,
        blackboard::ClueKind,
        state::{AiActive, Held},
    },
};
use crate::{data::BodiesTuning, hands::held::at_hand};

type Walkers = (With<AiActive>, With<NpcAvatar>);

/// A player's avatar says what each hand is on, so a hold needs no claim.
pub fn restrain(
    mut commands: Commands,
    (clock, tuning): (Res<Clock>, Res<BodiesTuning>),
    players: Query<(&Id, &Avatar), Without<Stalled>>,
    mut guards: Query<(Entity, Agent, &Health, Option<&mut Held>), Walkers>,
    mut verdicts: MessageWriter<Verdict>,
) {
    let is_on_neck = |avatar: &Avatar| {
        Side::BOTH.iter().any(|&side| matches!(avatar.hands[side].holding, Some((_, Socket::Neck))))
    };
    let holders: Vec<_> = players
        .iter()
        .sort::<&Id>()
        .filter(|it| is_on_neck(it.1) && it.1.moves.mode != Mode::Down)
        .collect();
    for (entity, mut me, _, held) in
        guards.iter_mut().filter(|it| !it.2.is_down() && (it.3.is_some() || !holders.is_empty()))
    {
        let holder = holders.iter().find(|&&(&id, avatar)| {
            let way = horizontal(me.state.pos - avatar.feet);
            let is_behind = way
                .angle_between(Quat::from_rotation_y(me.state.heading) * Vec3::NEG_Z)
                < tuning.held.behind.radians();
            let is_near = me.state.pos.distance(avatar.feet) < tuning.held.reach.0;
            avatar.hand_on(*me.id, Socket::Neck).is_some()
                && held.as_ref().map_or(is_behind && is_near, |it| it.by == id)
        });
        match (holder, held) {
            (Some(&(&by, _)), None) => {
                me.seize();
                commands.entity(entity).insert(Held { by, choked: 0.0 });
            }
            (Some(&(_, avatar)), Some(mut held)) => {
                me.state.now = at_hand(*me.id, me.state.now, avatar, &tuning);
                me.state.before = me.state.now;
                held.choked += clock.dt / time_to_choke(*me.id, avatar, &tuning).max(f32::EPSILON);
                verdicts.write_batch(
                    (held.choked >= 1.0).then_some(Verdict::KnockedOut { target: *me.id }),
                );
            }
            (None, Some(held)) => {
                let holder = players.iter().find(|it| *it.0 == held.by).map(|it| it.1.harness());
                me.break_free(holder.unwrap_or(me.state.pos), &tuning);
                commands.entity(entity).remove::<Held>();
            }
            (None, None) => {}
        }
    }
}

fn time_to_choke(guard: Id, holder: &Avatar, tuning: &BodiesTuning) -> f32 {
    let is_squeezing =
        holder.hand_on(guard, Socket::Neck).is_some_and(|it| it.trigger > tuning.held.squeeze.0);
    let has_gun = Side::BOTH.iter().any(|&side| {
        matches!(holder.hands[side].holding, Some((_, Socket::Grip | Socket::Foregrip)))
    });
    if has_gun && !is_squeezing { tuning.held.as_shield.0 } else { tuning.held.choked_in.0 }
}

impl AgentItem<'_, '_> {
    /// Whatever it was about to say or do is cut off.
    fn seize(&mut self) {
        self.begin(Task::Patrol, None);
        (self.radio.calling_for, self.blackboard.sighting, self.blackboard.clue) =
            (None, None, None);
        self.weapon.interrupt();
        (self.state.alert, self.state.activity) = (Alert::Held, Activity::Idle);
        self.state.before = self.state.now;
    }

    fn break_free(&mut self, holder: Vec3, tuning: &BodiesTuning) {
        self.begin(Task::Stare, Some(holder));
        (self.state.suspicion, self.steering.is_astray) = (1.0, true);
        self.wound.stunned_for = tuning.held.stunned_for.0;
        self.blackboard.note(ClueKind::Wound, holder);
    }
}

pub fn disarm(
    tuning: Res<BodiesTuning>,
    mut claims: MessageReader<Claimed>,
    players: Query<(&Id, &Avatar)>,
    mut guards: Query<(Agent, &Guard), Walkers>,
    mut loot: MessageWriter<Loot>,
) {
    for &Claimed { by, ref claim } in claims.read() {
        if let Claim::Wrench { guard } = *claim
            && let Some((mut me, drawn)) =
                guards.iter_mut().find(|it| *it.0.id == guard && !it.0.state.is_disarmed)
            && let Some((_, player)) =
                players.iter().find(|it| *it.0 == by.into() && it.1.moves.mode != Mode::Down)
            && let Some((gun, _)) =
                me.kind.gun().filter(|_| player.feet.distance(drawn.pos) < tuning.held.reach.0)
        {
            let hand = player.hand_on(guard, Socket::Weapon).unwrap_or(player.hands.right);
            loot.write(Loot::Wrenched(gun.clone(), hand.pose, by));
            me.state.is_disarmed = true;
            me.weapon.interrupt();
            me.blackboard.note(ClueKind::Wound, player.harness());
        }
    }
}
