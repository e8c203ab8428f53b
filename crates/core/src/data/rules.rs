//! Which files decide how the game plays, and a digest of each.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    digest::{digest_of_parts, digest_of_ron},
    files::Files,
    model::Model,
    summary::Summary,
    syntax::tokens,
};

/// These shape only what one player sees and hears, or how their devices are read. `endless`
/// writes a level, and the level is what counts.
const PERSONAL_TUNING: [&str; 10] = [
    "autopilot",
    "calibration",
    "controllers",
    "cues",
    "endless",
    "headset",
    "menu",
    "mix",
    "tracking",
    "tracking_noise",
];
/// The fields that are only seen, heard or felt, by the start of their files' paths.
const COSMETIC: [(&str, &[&str]); 4] = [
    ("guards/", &["hum", "sounds"]),
    ("guns/", &["fingers", "reticle", "shot"]),
    ("kit/", &["signs"]),
    ("tuning/comfort.ron", &["turn_dead_zone", "turn_vignette"]),
];
/// Gameplay reads these, though no RON file names them.
const FIXED_MODELS: [&str; 4] =
    ["models/console.glb", "models/cradle.glb", "models/hand_right.glb", "models/terminal.glb"];

/// By path.
#[derive(Clone, Debug, Default, Deref, PartialEq, Serialize, Deserialize)]
pub struct Rules(BTreeMap<String, u64>);

impl Rules {
    /// The built-in files, and of those that a mod adds, the ones that these levels lead to.
    pub fn for_levels(files: &Files, levels: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut waiting: Vec<String> = FIXED_MODELS.map(String::from).into();
        let built_in = files.iter().map(|(path, _)| path).filter(|path| files.is_built_in(path));
        waiting.extend(built_in.filter(|path| is_rule(path)).map(String::from));
        levels.into_iter().for_each(|level| waiting.extend(named_in(level.as_ref())));
        let mut rules = BTreeMap::new();
        while let Some(path) = waiting.pop() {
            if let Some(summary) = summary(files, &path).filter(|_| !rules.contains_key(&path)) {
                waiting.extend_from_slice(&summary.named);
                rules.extend(summary.digest.map(|digest| (path, digest)));
            }
        }
        Self(rules)
    }

    /// For a game that begins on that level, and may go on to any other.
    pub fn for_game(files: &Files, level: &str) -> Self {
        let paths = files.names_in("levels").map(|name| format!("levels/{name}.ron"));
        let modded = paths.filter(|path| files.is_modded(path));
        let texts = modded.filter_map(|path| files.whole_text(&path).ok());
        Self::for_levels(files, texts.chain([level.into()]))
    }

    /// For one level. A gun may have been brought to it from any other.
    pub fn for_result(files: &Files, level: &str) -> Self {
        let mut rules = Self::for_levels(files, [level]);
        let is_gun = |path: &str| path.starts_with("guns/");
        if files.iter().any(|(path, _)| is_gun(path) && !files.is_built_in(path)) {
            rules.0.extend(Self::for_game(files, level).0.into_iter().filter(|it| is_gun(&it.0)));
        }
        rules
    }

    /// The paths that `files` lacks or has otherwise. What it has besides can never come into play.
    pub fn differing_in(&self, files: &Files) -> Vec<&str> {
        let digest_of = |path| summary(files, path)?.digest;
        let differing = self.iter().filter(|&(path, it)| digest_of(path) != Some(*it));
        differing.map(|(path, _)| path.as_str()).collect()
    }

    pub fn digest(&self) -> u64 {
        digest_of_parts(self.iter().map(|(path, digest)| format!("{path} {digest}")))
    }
}

fn is_rule(path: &str) -> bool {
    let tuning = path.strip_prefix("tuning/").and_then(|it| it.strip_suffix(".ron"));
    Files::is_tuning(path) && !tuning.is_some_and(|name| PERSONAL_TUNING.contains(&name))
}

/// The paths that its strings might mean: guns, guards, parts and so on by name, and models by path.
fn named_in(text: &str) -> impl Iterator<Item = String> {
    let names: BTreeSet<_> = tokens(text).filter_map(|token| token.string()).collect();
    names.into_iter().flat_map(|name| {
        let kinds = ["guards", "guns", "kit", "mechanisms", "things"]
            .map(|folder| format!("{folder}/{name}.ron"));
        kinds.into_iter().chain(name.starts_with("models/").then_some(name))
    })
}

fn summarise(files: &Files, path: &str) -> Summary {
    if path.starts_with("models/") {
        // Its sockets and shape count, and its colours do not.
        let scenes = (0..).map_while(|scene| Model::load(files, path, scene).ok());
        let digest = digest_of_parts(scenes.map(|scene| scene.digest().to_le_bytes()));
        return Summary { digest: Some(digest), named: Vec::new() };
    }
    let Some(text) = is_rule(path).then(|| files.whole_text(path).ok()).flatten() else {
        return Summary::default();
    };
    let cosmetic = COSMETIC.into_iter().find(|(start, _)| path.starts_with(start));
    let digest = digest_of_ron(&text, cosmetic.unwrap_or_default().1);
    Summary { digest: Some(digest), named: named_in(&text).collect() }
}

fn summary<'a>(files: &'a Files, path: &str) -> Option<&'a Summary> {
    Some(files.cached_summary(path)?.get_or_init(|| summarise(files, path)))
}
