//! The time line along the foot of the window, which the mouse drags.

use bevy::prelude::*;
use parapet_graphics::{ViewOptions, shown_if};
use parapet_replay::{Playback, Timeline};

use super::keys::ReplayViewer;
use crate::text_box::{BACKGROUND, set_text_box, text_box};

/// In pixels.
const HEIGHT: f32 = 22.0;
/// Of the frame times that were recorded, shown for each moment.
const METER_SECONDS: f64 = 1.0;
const KEYS: &str =
    "Space pause   Left Right step   Down Up 5 s   F free camera   T trails   Esc quit";
const FLYING: &str = "W A S D Q E fly, faster with Shift   drag with the right button to look";

#[derive(Component)]
pub struct SeekBar;

#[derive(Component)]
pub struct SeekBarFill;

#[derive(Component)]
pub struct StatusText;

pub fn spawn_bar(mut commands: Commands) {
    commands.spawn((
        SeekBar,
        Node {
            position_type: PositionType::Absolute,
            bottom: px(0),
            width: percent(100),
            height: px(HEIGHT),
            ..default()
        },
        BackgroundColor(BACKGROUND),
        Visibility::Hidden,
        children![(SeekBarFill, Node::default(), BackgroundColor(Color::srgb(0.85, 0.2, 0.06)))],
    ));
    commands
        .spawn((StatusText, text_box(14.0, Node { left: px(0), bottom: px(HEIGHT), ..default() })));
}

pub fn scrub(
    (buttons, timeline, scale): (Res<ButtonInput<MouseButton>>, Res<Timeline>, Res<UiScale>),
    window: Single<&Window>,
    mut playback: ResMut<Playback>,
    mut is_dragging: Local<bool>,
) {
    let Some(cursor) = window.cursor_position() else {
        return;
    };
    playback.is_attended |= buttons.get_just_pressed().next().is_some();
    let is_grabbed =
        buttons.just_pressed(MouseButton::Left) && cursor.y > window.height() - HEIGHT * scale.0;
    *is_dragging = is_grabbed || (*is_dragging && buttons.pressed(MouseButton::Left));
    if *is_dragging {
        let (start, end) = timeline.span();
        playback.jump_to(start.lerp(end, f64::from(cursor.x / window.width())), &timeline);
    }
}

/// A replay at a fixed rate is for taking pictures, so there it waits to be asked for.
pub fn show_bar(
    options: Res<ReplayViewer>,
    (playback, timeline, view): (Res<Playback>, Res<Timeline>, Res<ViewOptions>),
    mut track: Single<&mut Visibility, (With<SeekBar>, Without<StatusText>)>,
    mut played: Single<&mut Node, With<SeekBarFill>>,
    words: Single<(&mut Text, &mut Visibility), With<StatusText>>,
) {
    let (is_shown, (start, end)) =
        (playback.is_attended || !view.is_deterministic, timeline.span());
    let (now, length) = (playback.time - start, end - start);
    track.set_if_neq(shown_if(is_shown));
    played.width = percent(100.0 * now / length.max(f64::EPSILON));
    let clock = |seconds: f64| {
        let hundredths = (seconds * 100.0).round() as u64;
        format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    };
    let state = if playback.is_paused { "paused" } else { "playing" };
    let mut lines =
        vec![format!("{} / {}  {state}", clock(now.max(0.0)), clock(length)), KEYS.into()];
    let recorded = timeline.frame_times(playback.time - METER_SECONDS..=playback.time);
    if !recorded.is_empty() {
        lines.insert(1, format!("as it was played: {}", recorded.in_one_line()));
    }
    lines.extend(options.is_flying.then(|| FLYING.into()));
    lines.extend(options.has_trails.then(|| super::trails::LEGEND.into()));
    set_text_box(words.into_inner(), if is_shown { lines.join("\n") } else { String::new() });
}
