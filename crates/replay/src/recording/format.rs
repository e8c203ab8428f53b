//! The lines of a recording.

use std::collections::BTreeMap;

use parapet_city::LevelSource;
use parapet_core::{
    data::{Files, Rules},
    input::{Controls, GameCommand},
    settings::Settings,
    timing::Hardware,
};
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::{Map, Value, json};

use crate::keyframe::Keyframe;

/// The first has no keyframes, and none of the built-in tuning. The second has later levels only in
/// its keyframes.
pub const VERSION: u32 = 3;

/// How a recorded game begins.
pub struct Recorded {
    pub files: Files,
    pub seed: u64,
    pub settings: Settings,
    pub level: LevelSource,
}

#[derive(Deserialize)]
pub struct Version {
    pub parapet_recording: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub parapet_recording: u32,
    pub seed: u64,
    #[serde(deserialize_with = "known_settings")]
    pub settings: Settings,
    pub level: LevelSource,
    /// The text of a mod's gun and tuning files.
    pub tuning: BTreeMap<String, String>,
    /// The text of the game's own, which a later release may have changed.
    #[serde(default)]
    pub built_in: BTreeMap<String, String>,
    /// It has keyframes and no controls.
    #[serde(default)]
    pub is_clip: bool,
    /// What a clip's frames were drawn on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hardware: Option<Hardware>,
    pub fingerprint: u64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FrameLine {
    pub seconds: f64,
    /// Absent when they are as in the frame before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub controls: Option<Controls>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "commands")]
    pub commands: Vec<GameCommand>,
    /// Those that play can go to from this frame on, and that no earlier line has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub levels: Vec<LevelSource>,
    /// Of the moment before this frame.
    #[serde(default, skip_serializing_if = "Option::is_none", rename = "still")]
    pub keyframe: Option<Keyframe>,
}

impl Header {
    pub fn of(start: &Recorded) -> Self {
        let texts = |files: &Files, is_wanted: &dyn Fn(&str) -> bool| {
            let paths =
                files.iter().map(|it| it.0).filter(|it| Files::is_tuning(it) && is_wanted(it));
            // One that cannot be read is a stray, or the game would not have started.
            paths.filter_map(|path| Some((path.into(), files.text(path).ok()?))).collect()
        };
        Self {
            parapet_recording: VERSION,
            seed: start.seed,
            settings: start.settings.clone(),
            level: start.level.without_folders(),
            tuning: texts(&start.files, &|path| start.files.is_modded(path)),
            built_in: texts(&start.files.built_in(), &|_| true),
            is_clip: false,
            hardware: None,
            fingerprint: fingerprint(&start.files, &start.level),
        }
    }
}

pub fn fingerprint(files: &Files, level: &LevelSource) -> u64 {
    Rules::for_levels(files, [&level.text]).digest()
}

/// A setting that this release lacks, or has in another form, is passed over.
fn known_settings<'de, D: Deserializer<'de>>(input: D) -> Result<Settings, D::Error> {
    let fields = Map::<String, Value>::deserialize(input)?;
    let with = |settings: Settings, field| settings.with_fields([field]).unwrap_or(settings);
    Ok(fields.into_iter().fold(Settings::default(), with))
}

fn commands<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<GameCommand>, D::Error> {
    let read = |mut command: Value| {
        let place = if command.get("for").is_some() { "/for/1/settings" } else { "/settings" };
        if let Some(settings) = command.pointer_mut(place) {
            *settings = json!(known_settings(settings.take()).map_err(D::Error::custom)?);
        }
        serde_path_to_error::deserialize(command).map_err(D::Error::custom)
    };
    Vec::<Value>::deserialize(input)?.into_iter().map(read).collect()
}
