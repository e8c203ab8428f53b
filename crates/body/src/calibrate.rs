//! Measures the player's height and arms. Both are kept in the settings, and change only on good
//! evidence.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    Action, Build, Clock, Controls, Device, GameCommand, GameCommands, Input, Measured, Notice,
    Settings, Stance, ease_fraction,
};

use crate::{
    Anatomy,
    tuning::{BodyTuning, CalibrationTuning},
};

#[derive(Resource, Default)]
pub struct UnsavedHeights {
    /// By a script, in place of the saved one.
    given: Option<f32>,
    /// Measured on one frame, for a player who has none saved.
    first: Option<f32>,
    seconds_near_first: f32,
    seconds_far_from_first: f32,
}

#[derive(SystemParam)]
pub struct Measurements<'w> {
    settings: ResMut<'w, Settings>,
    unsaved: ResMut<'w, UnsavedHeights>,
    changes: MessageWriter<'w, Measured>,
}

impl Measurements<'_> {
    fn save_height(&mut self, height: f32) {
        (self.settings.eye_height, *self.unsaved) = (Some(height), default());
        self.changes.write(Measured);
    }
}

pub fn obey_eye_height(commands: Res<GameCommands>, mut unsaved: ResMut<UnsavedHeights>) {
    for command in commands.iter() {
        if let GameCommand::EyeHeight(height) = *command {
            unsaved.given = Some(height);
        }
    }
}

/// A headset that was on a desk when it should have been measured.
#[derive(Default)]
pub struct PuttingOn {
    seconds_left: f32,
    /// A height, and how long the headset has been near it.
    held: (f32, f32),
    measured: f32,
}

impl PuttingOn {
    /// Whether this is the best measure so far. It may pause on its way up, and pass over the head.
    fn is_measure(&mut self, height: f32, dt: f32, tuning: &BodyTuning) -> bool {
        let (wobble, time) = tuning.steady;
        let is_steady = (height - self.held.0).abs() < wobble.0;
        self.held = if is_steady { (self.held.0, self.held.1 + dt) } else { (height, 0.0) };
        self.seconds_left -= dt;
        let is_best = self.seconds_left > 0.0 && self.held.1 >= time.0 && height > self.measured;
        self.measured = if is_best { height } else { self.measured };
        is_best
    }
}

pub fn measure(
    input: Input,
    (clock, commands): (Res<Clock>, Res<GameCommands>),
    (tuning, anatomy): (Res<BodyTuning>, Res<Anatomy>),
    mut known: Measurements,
    mut stance: Single<&mut Stance>,
    (mut putting_on, mut unseated_for): (Local<PuttingOn>, Local<f32>),
) {
    let standing = known.settings.seated_eye_height.filter(|_| input.device == Device::Headset);
    stance.lift *= f32::from(standing.is_some());
    if input.device == Device::Flat {
        return;
    }
    let lowest = if standing.is_some() { tuning.lowest_seated } else { tuning.lowest_calibration };
    let height = input.head.pos.y.min(*Build::EYE_HEIGHTS.end());
    let is_unseated = standing
        .is_some_and(|it| (height + stance.lift - it).abs() > tuning.reseated.0.0)
        && !input.is_away
        && height > lowest.0;
    *unseated_for = if is_unseated { *unseated_for + clock.real_dt } else { 0.0 };
    let is_ordered = commands.contains(&GameCommand::Measure);
    let is_asked =
        is_ordered || *unseated_for > tuning.reseated.1.0 || input.pressed(Action::Recentre);
    if is_asked {
        let seconds_left = if height < lowest.0 { tuning.putting_on.0 } else { 0.0 };
        *putting_on = PuttingOn { seconds_left, ..default() };
    }
    if height < lowest.0 || !(is_asked || putting_on.is_measure(height, clock.real_dt, &tuning)) {
        return;
    }
    let arms = arm_scale(&input, standing.unwrap_or(height), &tuning, &anatomy);
    if let Some(scale) = arms {
        known.settings.arm_scale = scale;
        known.changes.write(Measured);
    }
    match standing {
        Some(standing) => (stance.lift, known.unsaved.given) = (standing - height, None),
        // Spread arms show that the player means to be measured. A bare recentre does not.
        None if is_ordered || arms.is_some() => known.save_height(height),
        None => *known.unsaved = UnsavedHeights { first: Some(height), ..default() },
    }
}

/// Saves a first measure that the head bears out, and raises a height that is plainly too low.
/// Nothing lowers one unasked, since a low head may be crouching.
pub fn correct_height(
    (clock, controls, tuning): (Res<Clock>, Res<Controls>, Res<CalibrationTuning>),
    mut known: Measurements,
    stance: Single<&Stance>,
    mut notices: MessageWriter<Notice>,
    (mut seconds_above, mut mean): (Local<f32>, Local<f32>),
) {
    let (head, dt) = (controls.head.pos, clock.real_dt);
    let (shortest, tallest) = tuning.standing;
    let has_hands = [controls.hands.left, controls.hands.right]
        .iter()
        .any(|hand| hand.tracked && hand.pose.pos.distance(head) < tuning.hands_within.0);
    let may_be_on_shelf = !has_hands && stance.build.eye_height > shortest.0;
    if !is_standing_play(&controls, &known.settings) || may_be_on_shelf || head.y > tallest.0 {
        return;
    }
    if let (None, Some(first)) =
        (known.settings.eye_height.or(known.unsaved.given), known.unsaved.first)
    {
        let (unsaved, (near, time)) = (&mut *known.unsaved, tuning.confirmed);
        let is_near = (head.y - first).abs() < near.0;
        unsaved.seconds_near_first += dt * f32::from(is_near);
        unsaved.seconds_far_from_first += dt * f32::from(!is_near && head.y > shortest.0);
        if unsaved.seconds_near_first >= time.0 {
            known.save_height(first);
        } else if unsaved.seconds_far_from_first >= tuning.too_low.1.0 {
            *unsaved = UnsavedHeights { first: Some(head.y), ..default() };
        }
    }
    if head.y < stance.build.eye_height + tuning.too_low.0.0 {
        *seconds_above = (*seconds_above - dt * tuning.forgetting.0).max(0.0);
        return;
    }
    let share = if *seconds_above > 0.0 { ease_fraction(dt, tuning.averaged_over.0) } else { 1.0 };
    *mean = mean.lerp(head.y, share);
    *seconds_above += dt;
    if *seconds_above >= tuning.too_low.1.0 {
        known.save_height(*mean);
        *seconds_above = 0.0;
        notices.write(Notice(format!("Your eyes are now measured at {:.2} m.", *mean)));
    }
}

pub fn fit_build(
    (controls, settings, unsaved): (Res<Controls>, Res<Settings>, Res<UnsavedHeights>),
    mut stance: Single<&mut Stance>,
) {
    let known =
        unsaved.given.or(settings.seated_eye_height).or(settings.eye_height).or(unsaved.first);
    stance.build = match controls.device {
        Device::Flat => Build::default(),
        Device::Headset => Build {
            eye_height: known.unwrap_or(Controls::EYE_HEIGHT),
            arm_scale: settings.arm_scale,
        },
    };
}

/// Seconds since the last recentre or measure.
#[derive(Default)]
pub struct TimeInPosture {
    upright: f32,
    crouched: f32,
}

/// Someone in a chair, or a shorter guest, would otherwise creep about and not know why.
pub fn hint_at_seated_play(
    (clock, input, settings): (Res<Clock>, Input, Res<Settings>),
    tuning: Res<CalibrationTuning>,
    stance: Single<&Stance>,
    (mut measured, mut notices): (MessageReader<Measured>, MessageWriter<Notice>),
    mut spent: Local<TimeInPosture>,
) {
    if measured.read().count() > 0 || input.pressed(Action::Recentre) {
        *spent = default();
    }
    let (crouched_for, stood_for) = tuning.hardly_stood;
    if !is_standing_play(&input, &settings) || settings.eye_height.is_none() {
        return;
    } else if stance.crouch == 0.0 || input.holds(Action::Crouch) {
        spent.upright += clock.real_dt;
        return;
    }
    let was_told = spent.crouched > crouched_for.0;
    spent.crouched += clock.real_dt;
    if !was_told && spent.crouched > crouched_for.0 && spent.upright < stood_for.0 {
        notices.write(Notice(format!(
            "Your eyes are well below the {:.2} m that was saved, so you are crouching. Settings can measure you again, and has seated play.",
            stance.build.eye_height
        )));
    }
}

fn is_standing_play(controls: &Controls, settings: &Settings) -> bool {
    controls.device == Device::Headset && !controls.is_away && settings.seated_eye_height.is_none()
}

/// Nothing unless the arms are spread.
fn arm_scale(
    controls: &Controls,
    eye_height: f32,
    tuning: &BodyTuning,
    anatomy: &Anatomy,
) -> Option<f32> {
    let [left, right] = [controls.hands.left, controls.hands.right];
    let shoulders = controls.head.pos.y - anatomy.shoulders_below_eyes(eye_height);
    let is_level = [left, right]
        .iter()
        .all(|hand| hand.tracked && (hand.pose.pos.y - shoulders).abs() < tuning.spread_arms.0);
    let (average, arms) = anatomy.span(eye_height);
    let scale = 1.0 + (left.pose.pos.distance(right.pose.pos) - average) / arms;
    (is_level && Build::ARM_SCALES.contains(&scale)).then_some(scale)
}
