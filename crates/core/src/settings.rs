//! The player's own preferences, and the file that holds them.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    DataError, Difficulty, GameCommand, GameCommands, Setup, SetupStage, Side, parse_ron, read_text,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Settings>()
        .add_systems(Setup, change_settings.in_set(SetupStage::Settings));
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: u32,
    /// In co-op, the host's counts.
    pub difficulty: Difficulty,
    /// Degrees in one snap turn.
    pub snap_turn: f32,
    /// Mirrors the controllers' layout, and the hands on a flat screen.
    pub left_handed: bool,
    /// For a player who sits: the height of their eyes when they stand, in metres.
    pub seated_eye_height: Option<f32>,
    /// Rounds leave in a cone in the headset too.
    pub classic_spread: bool,
    /// A long gun raised in both hands aims from the shoulder.
    pub virtual_stock: bool,
    /// Degrees by which a held gun is tipped up.
    pub gun_angle_offset: f32,
    /// The stick flies the glider in a headset, and not the hands.
    pub glide_by_stick: bool,
    /// The grapple takes the node that a hand points at, and not the one in the centre of view.
    pub grapple_by_hand: bool,
    /// 0..1: how far acceleration narrows the view in a headset.
    pub vignette: f32,
    /// 0..1.
    pub haptic_strength: f32,
    /// 0..1.
    pub volume: f32,
    /// 0..1, of that.
    pub music: f32,
    /// Degrees for each count that the mouse reports.
    pub mouse_sensitivity: f32,
    /// The flat screen's vertical angle, in degrees.
    pub field_of_view: f32,
    pub graphics: Graphics,
    /// Of the headset's own resolution or the window's, along each side.
    pub render_scale: f32,
    /// Whether a window shows what the wearer of a headset sees.
    pub spectator: bool,
}

/// `look/graphics.ron` says what each preset draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Graphics {
    Minimal,
    Low,
    Medium,
    #[strum(serialize = "high", serialize = "full")]
    High,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            difficulty: Difficulty::Normal,
            snap_turn: 45.0,
            left_handed: false,
            seated_eye_height: None,
            classic_spread: false,
            virtual_stock: false,
            gun_angle_offset: 0.0,
            glide_by_stick: false,
            grapple_by_hand: false,
            vignette: 0.7,
            haptic_strength: 1.0,
            volume: 0.8,
            music: 0.8,
            mouse_sensitivity: 0.08,
            field_of_view: 65.0,
            graphics: Graphics::Medium,
            render_scale: 1.0,
            spectator: true,
        }
    }
}

impl Settings {
    const VERSION: u32 = 1;

    pub fn main_hand(&self) -> Side {
        if self.left_handed { Side::Left } else { Side::Right }
    }

    /// Where this user's settings file belongs.
    pub fn path() -> Option<PathBuf> {
        let folders = directories::ProjectDirs::from("", "", "parapet")?;
        Some(folders.config_dir().join("settings.ron"))
    }

    /// Where what the game keeps for this user belongs.
    pub fn data_folder() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "parapet")?.data_dir().into())
    }

    pub fn read(path: &Path) -> Result<Self, DataError> {
        let (file, text) = (path.display().to_string(), read_text(path)?);
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let settings: Self = parse_ron(&file, &text)?;
        match settings.fault() {
            Some((field, cause)) => Err(DataError::in_field(&file, &text, field, cause)),
            None => Ok(settings),
        }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        match self.fault() {
            Some((field, cause)) => Err(format!("settings.{field}: {cause}")),
            None => Ok(()),
        }
    }

    fn fault(&self) -> Option<(&'static str, String)> {
        if self.version != Self::VERSION {
            let cause = format!("this Parapet reads version {}", Self::VERSION);
            return Some(("version", cause));
        }
        [
            ("snap_turn", self.snap_turn, 5.0..=180.0),
            ("gun_angle_offset", self.gun_angle_offset, -90.0..=90.0),
            ("haptic_strength", self.haptic_strength, 0.0..=1.0),
            ("vignette", self.vignette, 0.0..=1.0),
            ("seated_eye_height", self.seated_eye_height.unwrap_or(1.0), 1.0..=2.2),
            ("volume", self.volume, 0.0..=1.0),
            ("music", self.music, 0.0..=1.0),
            ("mouse_sensitivity", self.mouse_sensitivity, 0.001..=2.0),
            ("field_of_view", self.field_of_view, 30.0..=120.0),
            ("render_scale", self.render_scale, 0.5..=2.0),
        ]
        .into_iter()
        .find(|(_, value, range)| !range.contains(value))
        .map(|(field, value, range)| (field, format!("{value} is outside {range:?}")))
    }
}

fn change_settings(commands: Res<GameCommands>, mut settings: ResMut<Settings>) {
    for command in commands.iter() {
        if let GameCommand::Settings(changed) = command {
            settings.clone_from(changed);
        }
    }
}
