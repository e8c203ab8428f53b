//! What runs on power, and the alarm. `docs/stealth.md` has the rules.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    guard::GuardPlacement, id::Id, level::LevelScoped, math::Pose, mechanism::Signal, units::Xyz,
};

/// On a lamp, a beam, a panel, a camera or a drone.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Power {
    pub supply: Supply,
    /// False while it is broken, switched off or stunned by a pulse.
    pub is_on: bool,
}

impl Power {
    pub fn from(supply: Supply) -> Self {
        Self { supply, is_on: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Supply {
    Lighting,
    Security,
    /// No circuit feeds it.
    #[serde(skip)]
    Battery,
}

/// A box in which one supply is live only while some signals hold.
#[derive(Component, Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[require(LevelScoped)]
pub struct Circuit {
    pub feeds: Supply,
    pub from: Xyz,
    pub to: Xyz,
    pub needs: Vec<Signal>,
}

impl Circuit {
    pub fn reaches(&self, supply: Supply, point: Vec3) -> bool {
        let (from, to) = (self.from.0, self.to.0);
        self.feeds == supply && point.clamp(from.min(to), from.max(to)) == point
    }
}

/// A trip beam. Its pose is its emitter's.
#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct Beam {
    pub to: Vec3,
}

/// Where a guard can sound the alarm, from its +Z.
#[derive(Component, Clone, Copy, Debug)]
#[require(Pose)]
pub struct AlarmPanel;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Alarm {
    pub level: u8,
    /// How many of the level's reinforcements have come.
    pub arrived: u16,
}

impl Alarm {
    /// Every guard is wary.
    pub const CAUTION: u8 = 1;
    /// The siren sounds, doors lock and help comes.
    pub const SOUNDING: u8 = 2;
    /// More help comes.
    pub const LOCKDOWN: u8 = 3;

    pub fn is_clear(&self) -> bool {
        *self == Self::default()
    }

    pub fn is_valid(self) -> bool {
        self.level <= Self::LOCKDOWN
    }

    pub fn is_sounding(self) -> bool {
        self.level >= Self::SOUNDING
    }
}

#[derive(Resource, Default)]
pub struct AlarmSystem {
    pub is_installed: bool,
    /// It is installed, and no objective has cut it. Otherwise it goes no higher than caution.
    pub is_armed: bool,
    /// In the order of their squads and ids, so that every machine numbers its guards alike.
    pub reinforcements: Vec<Reinforcement>,
}

impl AlarmSystem {
    pub fn has_reinforcement(&self, id: Id) -> bool {
        self.reinforcements.iter().any(|it| it.id == id)
    }

    /// How many the next call brings.
    pub fn next_squad(&self, alarm: Alarm) -> usize {
        let waiting = self.reinforcements.get(alarm.arrived.into()..).unwrap_or_default();
        waiting.chunk_by(|a, b| a.squad == b.squad).next().map_or(0, <[_]>::len)
    }
}

pub struct Reinforcement {
    pub squad: usize,
    pub id: Id,
    pub placement: GuardPlacement,
}

/// What a guard, a camera or a beam has told the alarm.
#[derive(Message, Clone, Copy, Debug)]
pub struct Report {
    pub kind: ReportKind,
    pub place: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportKind {
    Evidence,
    /// An intruder is in sight, which keeps an alarm sounding and does not start one.
    Contact,
    Intruder,
}

/// The alarm sends its reinforcements to a place.
#[derive(Message, Clone, Copy, Debug)]
pub struct Callout(pub Vec3);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Alarm>()
        .init_resource::<AlarmSystem>()
        .add_message::<Report>()
        .add_message::<Callout>();
}
