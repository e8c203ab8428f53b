//! A player's own preferences. `docs/settings.md` has their ranges and the file's format.

mod rebinding;

pub use rebinding::{Key, Rebinds, Thumb, ThumbNames};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{avatar::BodySize, math::Side};

/// Each courier has their own. Those of sound and picture count only for the local player.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: u32,
    /// In co-op, the host's counts.
    pub difficulty: Difficulty,
    /// Degrees in one snap turn.
    pub snap_turn: f32,
    /// Mirrors the controllers' layout, and the hands on a flat screen.
    pub left_handed: bool,
    /// Of a player who stands, in metres. The game measures it, and None until then.
    pub eye_height: Option<f32>,
    /// As [`BodySize::arm_scale`]. The game measures it.
    pub arm_scale: f32,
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
    /// Resolution and then detail come down while frames are too slow.
    pub adaptive_quality: bool,
    /// The headset's, in hertz. With none it is left to the runtime.
    pub refresh_rate: Option<f32>,
    /// Shows how long frames take.
    pub frame_meter: bool,
    /// Whether a window shows what the wearer of a headset sees.
    pub spectator: bool,
    /// Whether to look for a headset, at the start and while playing on the flat screen.
    pub use_headset: bool,
    pub smooth_turn: bool,
    /// Degrees a second, of a smooth turn.
    pub turn_speed: f32,
    /// The stick moves the player the way that its hand points, and not the way that they look.
    pub move_by_hand: bool,
    /// On the ground, the dash control aims a teleport. On a hold, the stick climbs by blinks.
    pub teleport: bool,
    /// 0..1: how much a pull or a push of the hand is strengthened as it leaves a hold or a wall.
    pub fling: f32,
    /// The body swings under a bar that is caught at speed.
    pub swing: bool,
    /// Metres a second: the fastest that a zip line goes.
    pub zip_speed: f32,
    /// Sprinting at something low vaults it.
    pub auto_vault: bool,
    /// Of real time, in solo play.
    pub game_speed: f32,
    /// One squeeze takes hold, and the next lets go.
    pub toggle_grip: bool,
    pub toggle_crouch: bool,
    /// For the sprint key.
    pub toggle_sprint: bool,
    /// For the sprint click, which otherwise lasts until the stick comes back.
    pub hold_sprint: bool,
    /// The magazine button does the whole reload.
    pub assisted_reload: bool,
    /// Metres by which the pouch and the hip holsters are moved. Out is away from the middle.
    pub pouch_up: f32,
    pub pouch_out: f32,
    pub pouch_forward: f32,
    pub holsters_up: f32,
    pub holsters_out: f32,
    pub holsters_forward: f32,
    /// 0..1, of the volume: wind, rain and traffic.
    pub ambience: f32,
    pub mono: bool,
    pub captions: bool,
    /// A multiplier on the light.
    pub brightness: f32,
    /// A multiplier.
    pub text_size: f32,
    /// The panel opens within reach of a finger.
    pub near_menu: bool,
    pub invert_look: bool,
    /// 0..1: how much steps sway the flat screen's camera.
    pub camera_motion: f32,
    /// The main hand moves, and the other turns and jumps.
    pub swap_sticks: bool,
    pub keys: Rebinds<Key>,
    pub buttons: Rebinds<Thumb>,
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
            eye_height: None,
            arm_scale: 1.0,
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
            adaptive_quality: true,
            refresh_rate: None,
            frame_meter: false,
            spectator: true,
            use_headset: true,
            smooth_turn: false,
            turn_speed: 120.0,
            move_by_hand: false,
            teleport: false,
            fling: 1.0,
            swing: true,
            zip_speed: 12.0,
            auto_vault: true,
            game_speed: 1.0,
            toggle_grip: false,
            toggle_crouch: false,
            toggle_sprint: false,
            hold_sprint: false,
            assisted_reload: false,
            pouch_up: 0.0,
            pouch_out: 0.0,
            pouch_forward: 0.0,
            holsters_up: 0.0,
            holsters_out: 0.0,
            holsters_forward: 0.0,
            ambience: 1.0,
            mono: false,
            captions: false,
            brightness: 1.0,
            text_size: 1.0,
            near_menu: false,
            invert_look: false,
            camera_motion: 1.0,
            swap_sticks: false,
            keys: default(),
            buttons: default(),
        }
    }
}

impl Settings {
    pub const VERSION: u32 = 1;

    pub fn main_hand(&self) -> Side {
        if self.left_handed { Side::Left } else { Side::Right }
    }

    /// The one whose stick turns. The other's moves.
    pub fn turning_hand(&self) -> Side {
        if self.swap_sticks { self.main_hand().other() } else { self.main_hand() }
    }

    /// With those settings, by name, replaced.
    pub fn with_fields(
        &self,
        changes: impl IntoIterator<Item = (impl AsRef<str>, Value)>,
    ) -> Result<Self, String> {
        let mut merged = json!(self);
        for (name, value) in changes {
            merged[name.as_ref()] = value;
        }
        serde_path_to_error::deserialize(merged).map_err(|error| format!("settings.{error}"))
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        match self.fault() {
            Some((field, cause)) => Err(format!("settings.{field}: {cause}")),
            None => Ok(()),
        }
    }

    /// The first setting that is out of its range, and how.
    pub fn fault(&self) -> Option<(&'static str, String)> {
        if self.version != Self::VERSION {
            let cause = format!("this Parapet reads version {}", Self::VERSION);
            return Some(("version", cause));
        }
        [
            ("snap_turn", self.snap_turn, 5.0..=180.0),
            ("gun_angle_offset", self.gun_angle_offset, -90.0..=90.0),
            ("haptic_strength", self.haptic_strength, 0.0..=1.0),
            ("vignette", self.vignette, 0.0..=1.0),
            ("eye_height", self.eye_height.unwrap_or(1.0), BodySize::EYE_HEIGHTS),
            ("arm_scale", self.arm_scale, BodySize::ARM_SCALES),
            ("seated_eye_height", self.seated_eye_height.unwrap_or(1.0), 1.0..=2.2),
            ("volume", self.volume, 0.0..=1.0),
            ("music", self.music, 0.0..=1.0),
            ("mouse_sensitivity", self.mouse_sensitivity, 0.001..=2.0),
            ("field_of_view", self.field_of_view, 30.0..=120.0),
            ("render_scale", self.render_scale, 0.5..=2.0),
            ("refresh_rate", self.refresh_rate.unwrap_or(90.0), 30.0..=360.0),
            ("turn_speed", self.turn_speed, 30.0..=360.0),
            ("fling", self.fling, 0.0..=1.0),
            ("zip_speed", self.zip_speed, 3.0..=18.0),
            ("game_speed", self.game_speed, 0.5..=1.0),
            ("pouch_up", self.pouch_up, -0.4..=0.4),
            ("pouch_out", self.pouch_out, -0.4..=0.4),
            ("pouch_forward", self.pouch_forward, -0.4..=0.4),
            ("holsters_up", self.holsters_up, -0.4..=0.4),
            ("holsters_out", self.holsters_out, -0.4..=0.4),
            ("holsters_forward", self.holsters_forward, -0.4..=0.4),
            ("ambience", self.ambience, 0.0..=1.0),
            ("brightness", self.brightness, 0.5..=2.0),
            ("text_size", self.text_size, 0.8..=1.5),
            ("camera_motion", self.camera_motion, 0.0..=1.0),
        ]
        .into_iter()
        .find(|(_, value, range)| !range.contains(value))
        .map(|(field, value, range)| (field, format!("{value} is outside {range:?}")))
    }
}

/// As a resource, the one that the guards play at.
#[derive(
    Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}
