//! Every machine keeps what the guards know, so that they still know it if the host leaves.

use std::collections::BTreeSet;

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    guard::{Activity, Alert, Guard},
    id::Id,
};

use super::components::{
    blackboard::{Blackboard, ClueKind},
    radio::Radio,
    state::AiActive,
};

/// Above any level's count of guards, doors, lamps and panes. A host could name new ids for ever.
const MOST_FOUND: usize = 1 << 16;

#[derive(Resource, Default)]
pub struct SharedMemory {
    /// The bodies and traces that any guard knows of, but for those that one has yet to put right.
    found: BTreeSet<Id>,
    /// The guards who have been wary since the last retry. A suspicious one does not show it.
    wary: BTreeSet<Id>,
}

impl SharedMemory {
    /// A guard that another authority has been running goes on from where that left it.
    pub(super) fn resume(&self, id: Id, drawn: &Guard) -> (Guard, Blackboard, Radio) {
        let Guard { pos, heading, gaze, is_disarmed, .. } = *drawn;
        let calling_for = (drawn.activity == Activity::Radioing).then_some(0.0);
        let mut blackboard = Blackboard {
            bodies: self.found.clone(),
            traces: self.found.clone(),
            is_wary: self.wary.contains(&id),
            ..default()
        };
        if let (Alert::Searching | Alert::Fighting, Some(place)) = (drawn.alert, drawn.focus) {
            blackboard.note(ClueKind::Radio, place);
        }
        let guard = Guard { pos, heading, gaze, is_disarmed, ..default() };
        (guard, blackboard, Radio { calling_for, ..default() })
    }
}

pub fn forget(mut memory: ResMut<SharedMemory>) {
    *memory = default();
}

pub fn publish(
    mut memory: ResMut<SharedMemory>,
    guards: Query<&Blackboard, With<AiActive>>,
    newcomers: Query<(), Added<Avatar>>,
    mut verdicts: MessageWriter<Verdict>,
) {
    let mut found = BTreeSet::new();
    found.extend(guards.iter().flat_map(|it| it.bodies.iter().chain(&it.traces)));
    for chore in guards.iter().flat_map(|it| &it.chores) {
        found.remove(&chore.of);
    }
    let sent = std::mem::replace(&mut memory.found, found);
    let news = memory.found.iter().filter(|it| !newcomers.is_empty() || !sent.contains(it));
    let changes =
        news.map(|it| (it, true)).chain(sent.difference(&memory.found).map(|it| (it, false)));
    verdicts
        .write_batch(changes.map(|(&evidence, is_known)| Verdict::Found { evidence, is_known }));
}

pub fn follow(
    mut memory: ResMut<SharedMemory>,
    guards: Query<(&Id, &Guard)>,
    mut verdicts: MessageReader<Verdict>,
) {
    for verdict in verdicts.read() {
        match *verdict {
            Verdict::Found { evidence, is_known: false } => _ = memory.found.remove(&evidence),
            Verdict::Found { evidence, .. } if memory.found.len() < MOST_FOUND => {
                memory.found.insert(evidence);
            }
            _ => {}
        }
    }
    for (&id, guard) in &guards {
        match guard.alert {
            Alert::Calm => _ = memory.wary.remove(&id),
            Alert::Wary | Alert::Searching | Alert::Fighting => _ = memory.wary.insert(id),
            _ => {}
        }
    }
}
