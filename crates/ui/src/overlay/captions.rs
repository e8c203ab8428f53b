//! Writes out speech and important sounds, each with the way to it.

use std::{collections::BTreeMap, f32::consts::FRAC_PI_4, sync::Arc};

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::{LocalPlayer, LocalSettings},
    data::{DataError, Files, Tuning},
    feedback::Sound,
    math::Pose,
    time::ease_fraction,
    units::{Metres, Seconds},
};
use parapet_graphics::{Draw, Text3d, ViewOptions, shown_if};
use serde::Deserialize;

use crate::{
    label::label,
    text_box::{set_text_box, text_box},
};

/// In a headset they hang here, and follow the head over this many seconds.
const FROM_EYES: Vec3 = Vec3::new(0.0, -0.55, -1.8);
const LAG: f32 = 0.35;
const LINE_HEIGHT: f32 = 0.07;

pub fn plugin(app: &mut App) {
    app.init_resource::<Captions>().add_systems(Startup, spawn_displays).add_systems(
        PostUpdate,
        (collect_captions, (show_on_window, show_in_headset)).chain().in_set(Draw),
    );
}

#[derive(Resource, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaptionTable {
    shown_for: Seconds,
    most_lines: usize,
    own_within: Metres,
    sounds: BTreeMap<String, (Arc<str>, Metres)>,
}

impl Tuning for CaptionTable {
    fn load(files: &Files) -> Result<Self, DataError> {
        const PATH: &str = "look/captions.ron";
        let table: Self = files.ron(PATH)?;
        let fault = table.sounds.keys().find_map(|sound| files.sound_named_in(PATH, sound).err());
        fault.map_or(Ok(table), Err)
    }
}

/// The lines that are showing.
#[derive(Resource, Default, Deref)]
pub struct Captions(String);

struct Caption {
    words: Arc<str>,
    from: Option<Vec3>,
    seconds_left: f32,
}

impl Caption {
    fn line(&self, head: Pose) -> String {
        let words = &self.words;
        let level = Pose::new(head.pos, Quat::from_rotation_y(head.yaw()));
        let Some(way) = self.from.map(|from| Pose::at(from).within(level).pos) else {
            return words.to_string();
        };
        let height = match way.y / way.xz().length() {
            1.0.. => ", above",
            ..-1.0 => ", below",
            _ => "",
        };
        match f32::atan2(way.x, -way.z) / FRAC_PI_4 {
            -1.0..=1.0 => format!("{words} (ahead{height})"),
            1.0..=3.0 => format!("{words} (right{height}) >"),
            -3.0..=-1.0 => format!("< {words} (left{height})"),
            _ => format!("{words} (behind{height})"),
        }
    }
}

#[derive(Component)]
struct CaptionDisplay;

fn spawn_displays(mut commands: Commands, server: Res<AssetServer>) {
    commands.spawn((CaptionDisplay, label(&server, String::new(), LINE_HEIGHT, Color::WHITE)));
    commands.spawn((
        CaptionDisplay,
        text_box(18.0, Node { left: percent(30), bottom: percent(30), ..default() }),
    ));
}

fn collect_captions(
    (time, settings, table): (Res<Time<Real>>, LocalSettings, Res<CaptionTable>),
    me: Single<&Avatar, With<LocalPlayer>>,
    mut sounds: MessageReader<Sound>,
    mut captions: ResMut<Captions>,
    mut recent: Local<Vec<Caption>>,
) {
    recent.iter_mut().for_each(|new_caption| new_caption.seconds_left -= time.delta_secs());
    for sound in sounds.read() {
        let distance = sound.pos.distance(me.head.pos);
        if let Some((words, _)) = table.sounds.get(&*sound.file).filter(|it| distance <= it.1.0) {
            let from = (distance > table.own_within.0).then_some(sound.pos);
            let new_caption =
                Caption { words: words.clone(), from, seconds_left: table.shown_for.0 };
            match recent.iter().position(|older| older.line(me.head) == new_caption.line(me.head)) {
                Some(nth) => recent[nth] = new_caption,
                None => recent.push(new_caption),
            }
        }
    }
    recent.retain(|new_caption| new_caption.seconds_left > 0.0 && settings.captions);
    let newest = &recent[recent.len().saturating_sub(table.most_lines)..];
    captions.0 =
        newest.iter().map(|new_caption| new_caption.line(me.head)).collect::<Vec<_>>().join("\n");
}

fn show_on_window(
    (captions, view): (Res<Captions>, Res<ViewOptions>),
    display: Single<(&mut Text, &mut Visibility), With<CaptionDisplay>>,
) {
    set_text_box(
        display.into_inner(),
        if view.in_headset { default() } else { captions.0.clone() },
    );
}

fn show_in_headset(
    (captions, time, view): (Res<Captions>, Res<Time<Real>>, Res<ViewOptions>),
    me: Single<&Avatar, With<LocalPlayer>>,
    display: Single<(&mut Text3d, &mut Transform, &mut Visibility), With<CaptionDisplay>>,
) {
    let (words, mut transform, mut visibility) = display.into_inner();
    let level = Transform::default().looking_to(me.head.forward(), Vec3::Y).rotation;
    transform.rotation = transform.rotation.slerp(level, ease_fraction(time.delta_secs(), LAG));
    transform.translation = me.head.pos + transform.rotation * FROM_EYES;
    visibility.set_if_neq(shown_if(view.in_headset && !captions.is_empty()));
    words.map_unchanged(|it| &mut it.text).set_if_neq(captions.0.clone());
}
