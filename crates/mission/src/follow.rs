//! Keeps each machine's copy of the mission's progress in step with the authority's.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    level::LevelRules,
    mission::{Console, ConsoleWork, Mission, Progress, Score},
    schedule::Authority,
    time::Clock,
};

use crate::tuning::MissionTuning;

pub fn send_progress(
    tuning: Res<MissionTuning>,
    progress: Single<Ref<Progress>>,
    newcomers: Query<(), Added<Avatar>>,
    mut verdicts: MessageWriter<Verdict>,
    mut sent: Local<Progress>,
) {
    let beat = |work: &ConsoleWork| ConsoleWork {
        // A terminal's next port must be shown at once, whether or not a beat falls there.
        share: f32::from(tuning.console.beat(work.share))
            + (work.share * Console::PORTS as f32).floor(),
        done_for: 0.0,
    };
    let seconds = (progress.score.seconds / f64::from(tuning.score_interval.0.max(1.0))).floor();
    let coarse = Progress {
        consoles: progress.consoles.iter().map(beat).collect(),
        score: Score { seconds, shots: 0, ..progress.score },
        ..Progress::clone(&progress)
    };
    if std::mem::replace(&mut *sent, coarse) != *sent
        || progress.is_added()
        || !newcomers.is_empty()
    {
        verdicts.write(Verdict::Mission(Progress::clone(&progress)));
    }
}

pub fn receive_progress(
    (clock, authority): (Res<Clock>, Option<Res<Authority>>),
    mission: Single<(&Mission, &mut Progress)>,
    mut verdicts: MessageReader<Verdict>,
) {
    let (mission, mut progress) = mission.into_inner();
    if authority.is_some() {
        return verdicts.clear();
    }
    if mission.objective(&progress).is_some() {
        progress.score.seconds += f64::from(clock.dt);
    }
    progress
        .consoles
        .iter_mut()
        .filter(|work| work.share >= 1.0)
        .for_each(|work| work.done_for += clock.dt);
    for verdict in verdicts.read() {
        if let Verdict::Mission(latest) = verdict {
            progress.clone_from(latest);
        }
    }
}

pub fn apply_progress(
    mission: Single<(&Mission, &Progress)>,
    mut rules: ResMut<LevelRules>,
    mut consoles: Query<&mut Console>,
) {
    let (mission, progress) = *mission;
    let reached = progress.checkpoint.and_then(|nth| mission.checkpoints.get(nth));
    rules.checkpoint = reached.map_or(rules.start, |&(_, spot)| spot.into());
    for mut console in &mut consoles {
        let work = progress.consoles.get(console.index).copied();
        console.work = work.filter(|_| console.objective == progress.objective);
        console.pad = console.port().map_or(console.pad, |port| port.pos);
    }
}
