//! The frame meter: the last second's CPU and GPU times and late frames. It stands over the off
//! hand's wrist in a headset, and at the side of a window.

use std::collections::VecDeque;

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Skeleton, Socket},
    courier::{LocalPlayer, LocalSettings},
    timing::{FrameTimes, FrameTiming},
};
use parapet_graphics::{Draw, Text3d, ViewOptions, shown_if};
use parapet_replay::Playback;

use crate::{
    label::label,
    text_box::{set_text_box, text_box},
};

/// Seconds between two readings, which is slow enough to read, and how many readings it covers.
const READINGS: (f32, usize) = (0.25, 4);
/// In metres.
const LINE_HEIGHT: f32 = 0.011;
const ABOVE_WRIST: Vec3 = Vec3::new(0.0, 0.09, 0.0);
const ON_TIME: Color = Color::srgb(0.2, 0.9, 1.0);
const LATE: Color = Color::srgb(1.0, 0.55, 0.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<Reading>().add_systems(Startup, spawn_displays).add_systems(
        PostUpdate,
        (take_reading, show_on_window, show_on_wrist).chain().in_set(Draw),
    );
}

/// It has no text while the meter is off.
#[derive(Resource, Default, PartialEq)]
struct Reading {
    text: String,
    is_late: bool,
}

#[derive(Component)]
pub struct FrameMeter;

fn spawn_displays(mut commands: Commands, server: Res<AssetServer>) {
    commands.spawn((FrameMeter, label(&server, String::new(), LINE_HEIGHT, ON_TIME)));
    commands
        .spawn((FrameMeter, text_box(14.0, Node { right: px(16), top: percent(40), ..default() })));
}

fn take_reading(
    (settings, playback): (LocalSettings, Option<Res<Playback>>),
    mut frames: MessageReader<FrameTiming>,
    mut reading: ResMut<Reading>,
    (mut latest, mut earlier): (Local<(FrameTimes, f32)>, Local<VecDeque<FrameTimes>>),
) {
    // A replay has the settings of whoever played it, and shows their figures.
    let is_on = settings.frame_meter && playback.is_none();
    for frame in frames.read() {
        latest.0.push(frame);
        latest.1 += frame.interval;
    }
    if latest.1 >= READINGS.0 {
        earlier.push_front(std::mem::take(&mut *latest).0);
        earlier.truncate(READINGS.1);
        let mut all = FrameTimes::default();
        earlier.iter().rev().for_each(|times| all.append(times));
        if is_on {
            *reading = Reading { text: all.lines().join("\n"), is_late: all.late > 0 };
        }
    }
    if !is_on {
        reading.set_if_neq(default());
    }
}

fn show_on_window(
    (reading, view): (Res<Reading>, Res<ViewOptions>),
    display: Single<(&mut Text, &mut Visibility), With<FrameMeter>>,
) {
    let text = if view.in_headset { "" } else { &reading.text };
    set_text_box(display.into_inner(), text.into());
}

/// It faces the head, so that it can be read at a glance however the arm is held.
fn show_on_wrist(
    (reading, view, settings): (Res<Reading>, Res<ViewOptions>, LocalSettings),
    me: Single<(&Avatar, &Skeleton), With<LocalPlayer>>,
    display: Single<(&mut Text3d, &mut Transform, &mut Visibility), With<FrameMeter>>,
) {
    let (avatar, body) = *me;
    let (mut words, mut transform, mut visibility) = display.into_inner();
    let side = settings.main_hand().other();
    // It would cover the sights.
    let is_on_gun =
        matches!(avatar.hands[side].holding, Some((_, Socket::Grip | Socket::Foregrip)));
    let is_shown = view.in_headset && !reading.text.is_empty() && !is_on_gun;
    visibility.set_if_neq(shown_if(is_shown));
    if is_shown {
        let place = body.arms[side].end.pos + ABOVE_WRIST;
        *transform = Transform::from_translation(place)
            .looking_to(place - avatar.head.pos, avatar.head.up());
        let colour = if reading.is_late { LATE } else { ON_TIME };
        words.set_if_neq(Text3d { text: reading.text.clone(), height: LINE_HEIGHT, colour });
    }
}
