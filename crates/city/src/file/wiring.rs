//! The faults in how a level's mechanisms and circuits are wired.

use parapet_core::{
    data::{DataError, Files},
    mechanism::{MechanismPlacement, Signal},
    mission::Goal,
    security::Circuit,
};

use super::{LevelFile, validate::is_thing};
use crate::source::LevelSource;

/// That one mechanism needs, or follows.
const MOST_SIGNALS: usize = 16;
/// Metres.
const SHORTEST_TRAVEL: f32 = 0.01;

impl LevelFile {
    pub(super) fn validate_wiring(
        &self,
        source: &LevelSource,
        files: &Files,
    ) -> Result<(), DataError> {
        for placement in &self.mechanisms {
            if let Some((name, cause)) = self.fault_in(placement, files) {
                return Err(source.fault_naming("mechanisms", name, cause));
            }
        }
        for Circuit { needs, .. } in &self.circuits {
            if needs.len() > MOST_SIGNALS {
                return Err(
                    source.fault("circuits", format!("over the limit of {MOST_SIGNALS} signals"))
                );
            }
            if let Some((name, cause)) = needs.iter().find_map(|it| self.fault_in_signal(it, "")) {
                return Err(source.fault_naming("circuits", name, cause));
            }
        }
        let goals = self.mission.iter().flat_map(|it| &it.objectives).map(|it| &it.goal);
        let mut operated =
            goals.flat_map(|goal| if let Goal::Operate(names) = goal { &names[..] } else { &[] });
        match operated.find_map(|name| self.unknown(name)) {
            Some((name, cause)) => Err(source.fault_naming("objectives", name, cause)),
            None => Ok(()),
        }
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &MechanismPlacement> {
        self.mechanisms.iter().filter(move |it| it.is_named(name))
    }

    fn unknown<'a>(&self, name: &'a str) -> Option<(&'a str, String)> {
        self.named(name)
            .next()
            .is_none()
            .then(|| (name, format!("there is no mechanism named `{name}`")))
    }

    /// `owner` is the word to point at, for a signal that has none.
    fn fault_in_signal<'a>(&self, signal: &'a Signal, owner: &'a str) -> Option<(&'a str, String)> {
        let objectives = self.mission.as_ref().map_or(0, |mission| mission.objectives.len());
        match signal {
            Signal::On(name) | Signal::Off(name) => self.unknown(name),
            Signal::Objective(number) => (!(1..=objectives).contains(number))
                .then(|| (owner, format!("there is no objective {number}"))),
            Signal::Alarm | Signal::NoAlarm => None,
        }
    }

    /// The word to point at, and the cause.
    fn fault_in<'a>(&self, it: &'a MechanismPlacement, files: &Files) -> Option<(&'a str, String)> {
        let (kind, own) = (&*it.kind, it.name.as_deref().unwrap_or(&it.kind));
        let in_signal = |signal| self.fault_in_signal(signal, own);
        let is_operated = |goal: &Goal| matches!(goal, Goal::Operate(names) if names.iter().any(|name| it.is_named(name)));
        let goals = self.mission.iter().flat_map(|it| &it.objectives);
        let wanted_for = goals.map(|it| &it.goal).position(is_operated);
        let waits_for_itself = |signal: &Signal| match signal {
            Signal::On(name) => it.is_named(name),
            Signal::Off(_) | Signal::Alarm | Signal::NoAlarm => false,
            Signal::Objective(number) => wanted_for.is_some_and(|nth| nth < *number),
        };
        if files.bytes(&format!("mechanisms/{kind}.ron")).is_err() {
            Some((kind, format!("there is no kind of mechanism named `{kind}`")))
        } else if it.name.is_some() && self.named(own).count() > 1 {
            Some((own, format!("two mechanisms are named `{own}`")))
        } else if it.needs.len().max(it.follows.len()) > MOST_SIGNALS {
            Some((own, format!("over the limit of {MOST_SIGNALS} signals")))
        } else if it.needs.iter().any(waits_for_itself) {
            Some((own, format!("`{own}` is locked until it has been worked")))
        } else if it.travel.is_some_and(|travel| travel.0 < SHORTEST_TRAVEL) {
            Some((own, format!("its `travel` is under {SHORTEST_TRAVEL} m")))
        } else if let Some(key) = it.key.as_deref().filter(|key| !is_thing(files, key)) {
            Some((key, format!("there is no thing named `{key}`")))
        } else if let Some(carrier) =
            it.rides.as_deref().filter(|name| self.named(name).any(|it| it.rides.is_some()))
        {
            Some((
                carrier,
                format!("`{carrier}` rides on another mechanism, and so can carry none"),
            ))
        } else {
            let carrier = it.rides.as_deref().and_then(|name| self.unknown(name));
            carrier.or_else(|| it.needs.iter().chain(&it.follows).find_map(in_signal))
        }
    }
}
