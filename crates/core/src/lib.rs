//! What the game's crates share: the input stream, the clock, data loading, and the
//! components and messages in which they meet.

mod claim;
mod clock;
mod controls;
mod cue;
mod curve;
mod damage;
mod data;
mod frame;
mod guard;
mod hit_box;
mod id;
mod item;
mod lesson;
mod mission;
mod model;
mod moves;
mod order;
mod physics;
mod placement;
mod player;
mod pose;
mod rebinding;
mod settings;
mod side;
mod skeleton;
mod solids;
mod toggles;
mod tracking;
mod tuning;
pub mod units;
mod verdict;

use bevy::prelude::*;

pub use claim::{Claim, Claimed, Claims};
pub use clock::{Clock, Dice, Seed, ease_fraction};
pub use controls::{Action, Controls, Device, HandControls, Input, Interrupted};
pub use cue::{Cue, CueKind, Effects, Feedback, Pulse, Sound};
pub use curve::Graph;
pub use damage::{
    Blow, Cause, Damage, Fell, FriendlyFire, Health, Projectile, Reaction, Victim, Zone,
};
pub use data::{
    DataError, Decoded, Files, Notice, Rules, digest_of_parts, digest_of_ron, parse_ron,
    read_lossy, read_text, syntax,
};
pub use frame::{Frame, GameCommand, GameCommands, advance, settle};
pub use guard::{
    Activity, Alert, Difficulty, Guard, GuardPlacement, Noise, NoiseKind, shortest_turn,
};
pub use hit_box::{HitBox, HitBoxes, Hull};
pub use id::{Id, IdMint, PlayerId, WorldMint};
pub use item::{CoreRecord, Custody, GunName, GunParts, ItemKind, ItemRecord, Reserve, Spoils};
pub use lesson::{ButtonNames, Lesson, Lessons, Verb};
pub use mission::{Console, Cradle, Goal, Mission, Objective, Progress, Score, Won, Work};
pub use model::Model;
pub use moves::{Mass, Meters, Mode, Moves, Rope};
pub use order::{
    Arrive, Authority, FrameDone, Heed, HeedStage, Posing, Setup, SetupStage, Stage, Step, Tick,
};
pub use physics::{glass_box, limp_groups, loose_groups, solid_box};
pub use placement::{
    Board, BoostRing, Departure, GrappleNode, GunPlacement, LevelDownload, LevelRules, Mirror,
    Pane, SupplyCrate, TargetKind, TargetPlacement, Wind, clear_level,
};
pub use player::{
    Avatar, Body, Build, Callsign, DrawnHand, FingerPose, KnownBy, LocalPlayer, Measured, Origin,
    PlayerKey, Relocate, SafeRoof, Seat, Socket, Stalled, Stance, Velocity, spawn_local_player,
};
pub use pose::{Pose, horizontal};
pub use rebinding::{Key, Moved, Thumb, ThumbNames};
pub use settings::{Graphics, Settings};
pub use side::{Side, Sided};
pub use skeleton::{Limb, Marionette, Skeleton};
pub use solids::{Contact, Probes, SolidBox, Solids};
pub use tracking::{Track, Tracking};
pub use tuning::{Tuning, TuningApp, load_tuning};
pub use verdict::{Refusal, Verdict};

/// Needed by every role.
pub fn shared(app: &mut App) {
    app.add_plugins((
        order::plugin,
        clock::plugin,
        controls::plugin,
        frame::plugin,
        data::plugin,
        tuning::plugin,
        settings::plugin,
        physics::plugin,
        claim::plugin,
        verdict::plugin,
        damage::plugin,
        guard::plugin,
        cue::plugin,
        toggles::plugin,
        tracking::plugin,
    ))
    .init_resource::<HitBoxes>()
    .init_resource::<ButtonNames>()
    .init_resource::<ThumbNames>()
    .init_resource::<Probes>()
    .init_resource::<CoreRecord>()
    .add_message::<Measured>()
    .add_message::<Won>()
    .add_message::<Spoils>()
    .add_message::<Relocate>();
}
