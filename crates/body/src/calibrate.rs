//! Measures the player's height and arms. Both are kept in the settings, and change only on good
//! evidence.

use bevy::{ecs::query::QueryData, prelude::*};
use parapet_core::{
    avatar::BodySize,
    courier::{LocalPlayer, Measured, Stance},
    id::PlayerId,
    input::{Action, Controls, Device, GameCommand, Input},
    notice::Notice,
    settings::Settings,
    time::{Clock, ease_fraction},
};

use crate::{
    solve::Anatomy,
    tuning::{BodyTuning, CalibrationTuning},
};

#[derive(Component, Default)]
pub struct Calibration {
    unsaved: UnsavedHeights,
    deferred: DeferredMeasure,
    /// Seconds for which a seated player's head has been at another height.
    unseated_for: f32,
    /// Seconds for which the head has been above the saved height, and its mean height meanwhile.
    seconds_above: f32,
    mean_above: f32,
}

#[derive(Default)]
struct UnsavedHeights {
    /// By a script, in place of the saved one.
    given: Option<f32>,
    /// Measured on one frame, for a player who has none saved.
    first: Option<f32>,
    seconds_near_first: f32,
    seconds_far_from_first: f32,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct CalibrationData {
    player: &'static PlayerId,
    input: &'static Input,
    settings: &'static mut Settings,
    stance: &'static mut Stance,
    state: &'static mut Calibration,
    is_local: Has<LocalPlayer>,
}

impl CalibrationDataItem<'_, '_> {
    fn save_height(&mut self, height: f32, measured: &mut MessageWriter<Measured>) {
        (self.settings.eye_height, self.state.unsaved) = (Some(height), default());
        measured.write(Measured(*self.player));
    }
}

pub fn apply_eye_height(mut couriers: Query<(&Input, &mut Calibration)>) {
    for (input, mut state) in &mut couriers {
        for command in &input.commands {
            if let GameCommand::EyeHeight(height) = *command {
                state.unsaved.given = Some(height);
            }
        }
    }
}

/// A headset that was on a desk when it should have been measured.
#[derive(Default)]
struct DeferredMeasure {
    seconds_left: f32,
    /// A height, and how long the headset has been near it.
    held: (f32, f32),
    measured: f32,
}

impl DeferredMeasure {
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
    (clock, tuning, anatomy): (Res<Clock>, Res<BodyTuning>, Res<Anatomy>),
    mut couriers: Query<CalibrationData>,
    mut measured: MessageWriter<Measured>,
) {
    for mut me in &mut couriers {
        let standing = me.settings.seated_eye_height.filter(|_| me.input.device == Device::Headset);
        me.stance.lift *= f32::from(standing.is_some());
        if me.input.device == Device::Flat {
            continue;
        }
        let lowest =
            if standing.is_some() { tuning.lowest_seated } else { tuning.lowest_calibration };
        let height = me.input.head.pos.y.min(*BodySize::EYE_HEIGHTS.end());
        let is_unseated = standing
            .is_some_and(|it| (height + me.stance.lift - it).abs() > tuning.reseated.0.0)
            && !me.input.is_away
            && height > lowest.0;
        me.state.unseated_for =
            if is_unseated { me.state.unseated_for + clock.real_dt } else { 0.0 };
        let is_ordered = me.input.commands.contains(&GameCommand::Measure);
        let is_asked = is_ordered
            || me.state.unseated_for > tuning.reseated.1.0
            || me.input.pressed(Action::Recentre);
        if is_asked {
            let seconds_left = if height < lowest.0 { tuning.putting_on.0 } else { 0.0 };
            me.state.deferred = DeferredMeasure { seconds_left, ..default() };
        }
        if height < lowest.0
            || !(is_asked || me.state.deferred.is_measure(height, clock.real_dt, &tuning))
        {
            continue;
        }
        let arms = arm_scale(me.input, standing.unwrap_or(height), &tuning, &anatomy);
        if let Some(scale) = arms {
            me.settings.arm_scale = scale;
            measured.write(Measured(*me.player));
        }
        match standing {
            Some(standing) => (me.stance.lift, me.state.unsaved.given) = (standing - height, None),
            // Spread arms show that the player means to be measured. A bare recentre does not.
            None if is_ordered || arms.is_some() => me.save_height(height, &mut measured),
            None => me.state.unsaved = UnsavedHeights { first: Some(height), ..default() },
        }
    }
}

/// Saves a first measure that the head bears out, and raises a height that is plainly too low.
/// Nothing lowers one unasked, since a low head may be crouching.
pub fn correct_height(
    (clock, tuning): (Res<Clock>, Res<CalibrationTuning>),
    mut couriers: Query<CalibrationData>,
    (mut measured, mut notices): (MessageWriter<Measured>, MessageWriter<Notice>),
) {
    for mut me in &mut couriers {
        let (head, dt) = (me.input.head.pos, clock.real_dt);
        let (shortest, tallest) = tuning.standing;
        let has_hands = [me.input.hands.left, me.input.hands.right]
            .iter()
            .any(|hand| hand.tracked && hand.pose.pos.distance(head) < tuning.hands_within.0);
        let may_be_on_shelf = !has_hands && me.stance.build.eye_height > shortest.0;
        if !is_standing_play(me.input, &me.settings) || may_be_on_shelf || head.y > tallest.0 {
            continue;
        }
        if let (None, Some(first)) =
            (me.settings.eye_height.or(me.state.unsaved.given), me.state.unsaved.first)
        {
            let (unsaved, (near, time)) = (&mut me.state.unsaved, tuning.confirmed);
            let is_near = (head.y - first).abs() < near.0;
            unsaved.seconds_near_first += dt * f32::from(is_near);
            unsaved.seconds_far_from_first += dt * f32::from(!is_near && head.y > shortest.0);
            if unsaved.seconds_near_first >= time.0 {
                me.save_height(first, &mut measured);
            } else if unsaved.seconds_far_from_first >= tuning.too_low.1.0 {
                *unsaved = UnsavedHeights { first: Some(head.y), ..default() };
            }
        }
        if head.y < me.stance.build.eye_height + tuning.too_low.0.0 {
            me.state.seconds_above = (me.state.seconds_above - dt * tuning.forgetting.0).max(0.0);
            continue;
        }
        let share = if me.state.seconds_above > 0.0 {
            ease_fraction(dt, tuning.averaged_over.0)
        } else {
            1.0
        };
        me.state.mean_above = me.state.mean_above.lerp(head.y, share);
        me.state.seconds_above += dt;
        if me.state.seconds_above >= tuning.too_low.1.0 {
            me.save_height(me.state.mean_above, &mut measured);
            me.state.seconds_above = 0.0;
            if me.is_local {
                notices.write(Notice(format!(
                    "Your eyes are now measured at {:.2} m.",
                    me.state.mean_above
                )));
            }
        }
    }
}

pub fn fit_build(mut couriers: Query<(&Input, &Settings, &Calibration, &mut Stance)>) {
    for (controls, settings, Calibration { unsaved, .. }, mut stance) in &mut couriers {
        let known =
            unsaved.given.or(settings.seated_eye_height).or(settings.eye_height).or(unsaved.first);
        stance.build = match controls.device {
            Device::Flat => BodySize::default(),
            Device::Headset => BodySize {
                eye_height: known.unwrap_or(Controls::EYE_HEIGHT),
                arm_scale: settings.arm_scale,
            },
        };
    }
}

pub fn is_standing_play(controls: &Controls, settings: &Settings) -> bool {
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
    (is_level && BodySize::ARM_SCALES.contains(&scale)).then_some(scale)
}
