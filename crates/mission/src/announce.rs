//! Tells the player what has changed in the mission.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    courier::{LocalPlayer, Relocate, SpawnSlot},
    cue::{Cue, CueKind},
    id::PlayerId,
    level::LevelRules,
    math::Sided,
    mission::{Console, Mission, Progress, Won},
    notice::Notice,
    schedule::Authority,
};

use crate::tuning::MissionTuning;

#[derive(Component, Default)]
pub struct Announced(Progress);

pub fn announce(
    (tuning, rules): (Res<MissionTuning>, Res<LevelRules>),
    authority: Option<Res<Authority>>,
    mission: Single<(&Mission, &Progress, &mut Announced)>,
    me: Single<(&PlayerId, &SpawnSlot, &Avatar), With<LocalPlayer>>,
    consoles: Query<&Console>,
    (mut cues, mut notices): (MessageWriter<Cue>, MessageWriter<Notice>),
    (mut wins, mut relocations): (MessageWriter<Won>, MessageWriter<Relocate>),
) {
    let (&player, slot, me) = *me;
    let (mission, now, mut announced) = mission.into_inner();
    let before = std::mem::replace(&mut announced.0, now.clone());
    let felt = |kind| Cue::at(kind, me.head.pos).felt_by_both();
    let objective = mission.objective(now);
    if !before.is_known {
        if now.is_known {
            let words = objective.map_or("It is done already", |it| &it.words);
            notices.write(Notice(format!("{}: {words}", mission.name)));
            // Whoever joins late starts where the others have got to.
            if now.checkpoint.is_some() && authority.is_none() {
                relocations.write(Relocate::to(slot.beside(rules.checkpoint).pos, player));
            }
        }
        return;
    }
    if now.checkpoint != before.checkpoint {
        cues.write(felt(CueKind::Checkpoint));
    }
    match objective {
        _ if now.objective == before.objective => {}
        Some(next) => {
            cues.write(felt(CueKind::Objective));
            notices.write(Notice(next.words.clone()));
        }
        None => {
            cues.write(felt(CueKind::MissionWon));
            wins.write(Won(now.score));
        }
    }
    for console in consoles.iter().filter(|console| console.objective == before.objective) {
        let beat = |share| tuning.console.beat(share);
        let Some(then) = before.consoles.get(console.index).map(|work| work.share) else {
            continue;
        };
        let kind = match console.work.map_or(1.0, |work| work.share) {
            1.0.. if then < 1.0 => CueKind::ConsoleDone,
            share if share < then => {
                notices.write(Notice("Too slow: a console has reset.".into()));
                CueKind::ConsoleReset
            }
            share if beat(share) > beat(then) => CueKind::ConsoleBeat,
            _ => continue,
        };
        let mut cue = Cue::at(kind, console.pad);
        cue.hands = Sided::from_fn(|side| tuning.console.is_touching(&me.hands[side], console));
        cues.write(cue);
    }
}

pub fn announce_return(mut verdicts: MessageReader<Verdict>, mut notices: MessageWriter<Notice>) {
    for verdict in verdicts.read() {
        if let Verdict::Returned(thing) = verdict {
            let name = thing.replace('_', " ");
            notices.write(Notice(format!(
                "The {name} was out of reach. It is back where it was last carried."
            )));
        }
    }
}
