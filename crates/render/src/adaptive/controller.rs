//! Decides the quality from frames' times.
//!
//! The GPU's time is kept within a band, which is wider than the overshoot of a fall. Frames can
//! be late with the GPU inside that band, and then the work that they did becomes a ceiling.

use std::collections::VecDeque;

use bevy::prelude::*;
use parapet_core::timing::FrameTiming;

use super::AdaptiveQuality;
use crate::tuning::AdaptiveTuning;

/// A longer frame counts as so many of the display's, so that one stall is no great step.
const LONGEST_STEP: f32 = 4.0;

#[derive(Default)]
pub struct QualityController {
    /// From 0 for none to 1 for as much as is allowed.
    resolution_cut: f32,
    detail_cut: f32,
    recent: VecDeque<FrameTiming>,
    /// Seconds since each recent late frame.
    late_ago: Vec<f32>,
    /// Seconds for which there has been room to rise.
    room_for: f32,
    ceiling: Option<Ceiling>,
    /// Of raising quality, since it was last full, that ended in late frames.
    failed_tries: i32,
    /// Seconds of frames whose work would have fitted, in an unbroken run of late ones.
    held_back_for: f32,
    throttle: Option<Throttle>,
}

#[derive(Clone, Copy)]
struct Ceiling {
    /// As [`Load::total`].
    total: Option<f32>,
    seconds_left: f32,
}

/// The runtime has been set to show each frame for several of the display's.
#[derive(Clone, Copy)]
struct Throttle {
    frames: f32,
    seconds_left: f32,
}

/// Shares of the display's frame.
#[derive(Clone, Copy)]
struct Load {
    cpu: f32,
    gpu: Option<f32>,
}

impl Load {
    fn total(self) -> Option<f32> {
        self.gpu.map(|gpu| gpu + self.cpu)
    }
}

impl QualityController {
    pub fn quality(&self, tuning: &AdaptiveTuning) -> AdaptiveQuality {
        AdaptiveQuality {
            resolution: 1.0.lerp(tuning.least_resolution.0, self.resolution_cut),
            detail: 1.0.lerp(tuning.least_detail.0, self.detail_cut),
        }
    }

    pub fn observe(&mut self, frame: &FrameTiming, tuning: &AdaptiveTuning) {
        let dt = frame.interval.clamp(0.0, LONGEST_STEP * frame.period);
        let frame = &self.at_allowed_rate(frame);
        let Some(load) = self.median_load(frame, tuning) else {
            return;
        };
        self.look_for_throttle(frame, load, tuning);
        let is_gpu_full = load.gpu.is_some_and(|gpu| gpu > tuning.falls_above.0);
        let is_running_late = self.count_late(frame, load, tuning) && !is_gpu_full;
        if is_running_late {
            self.set_ceiling(load, tuning);
        }
        if is_gpu_full || is_running_late {
            // With no clock, the GPU is to blame unless the CPU is seen to be.
            let is_gpu_slower = load.gpu.unwrap_or(tuning.falls_above.0) > load.cpu;
            self.fall(dt / tuning.fall.0, is_gpu_full || is_gpu_slower);
            return;
        }
        self.ceiling = self.ceiling.map(|it| Ceiling { seconds_left: it.seconds_left - dt, ..it });
        self.ceiling.take_if(|it| it.seconds_left <= 0.0);
        self.room_for = if self.has_room(load, tuning) { self.room_for + dt } else { 0.0 };
        if self.room_for > tuning.calm.0 {
            self.rise(dt / tuning.rise.0);
        }
    }

    /// A throttle is forgotten in time, since a runtime also halves the rate for frames that need it.
    fn at_allowed_rate(&mut self, frame: &FrameTiming) -> FrameTiming {
        let frames = (frame.interval / frame.period).round();
        self.throttle.iter_mut().for_each(|it| it.seconds_left -= frame.interval);
        self.throttle.take_if(|it| it.seconds_left <= 0.0 || !frame.is_late);
        self.throttle.map_or(*frame, |it| FrameTiming {
            period: frame.period * it.frames,
            is_late: frames > it.frames,
            ..*frame
        })
    }

    fn look_for_throttle(&mut self, frame: &FrameTiming, load: Load, tuning: &AdaptiveTuning) {
        let is_held_back =
            frame.is_late && load.total().is_some_and(|it| it <= tuning.falls_above.0);
        let is_same_run = frame.is_late && self.throttle.is_none();
        self.held_back_for = f32::from(is_same_run)
            * (self.held_back_for + f32::from(is_held_back) * frame.interval);
        if self.held_back_for > tuning.throttled_after.0 {
            let frames = self
                .recent
                .iter()
                .map(|it| (it.interval / it.period).round())
                .fold(f32::MAX, f32::min);
            (self.throttle, self.ceiling) =
                (Some(Throttle { frames, seconds_left: tuning.retry.1.0 }), None);
        }
    }

    fn median_load(&mut self, frame: &FrameTiming, tuning: &AdaptiveTuning) -> Option<Load> {
        self.recent.push_front(*frame);
        self.recent.truncate(tuning.median_of.into());
        let median = |part: fn(&FrameTiming) -> Option<f32>| {
            let mut times: Vec<_> = self.recent.iter().filter_map(part).collect();
            times.sort_by(f32::total_cmp);
            times.get(times.len() / 2).map(|time| time / frame.period)
        };
        let is_full = self.recent.len() == usize::from(tuning.median_of);
        is_full.then_some(Load { cpu: median(|it| Some(it.cpu))?, gpu: median(|it| it.gpu) })
    }

    /// Whether this frame is one late frame too many. A runtime that has been told to halve the
    /// rate makes them all late, so they count only if the game's own work could be the cause.
    fn count_late(&mut self, frame: &FrameTiming, load: Load, tuning: &AdaptiveTuning) -> bool {
        let (most, within) = tuning.late_frames;
        self.late_ago.iter_mut().for_each(|ago| *ago += frame.interval);
        self.late_ago.retain(|ago| *ago < within.0);
        let counts = frame.is_late && load.total().is_none_or(|it| it > tuning.falls_above.0);
        self.late_ago.extend(counts.then_some(0.0));
        counts && self.late_ago.len() >= most.into()
    }

    fn set_ceiling(&mut self, load: Load, tuning: &AdaptiveTuning) {
        let was_cut = self.resolution_cut + self.detail_cut > 0.0;
        self.failed_tries += i32::from(self.ceiling.is_none() && was_cut);
        let (first, longest) = tuning.retry;
        self.ceiling = Some(Ceiling {
            total: load.total().map(|total| total * (1.0 - tuning.margin.0)),
            seconds_left: (first.0 * 2.0_f32.powi(self.failed_tries)).min(longest.0),
        });
    }

    fn has_room(&self, load: Load, tuning: &AdaptiveTuning) -> bool {
        let is_under =
            |it: Ceiling| load.total().zip(it.total).is_some_and(|(now, most)| now < most);
        load.gpu.is_none_or(|gpu| gpu < tuning.rises_below.0) && self.ceiling.is_none_or(is_under)
    }

    /// Fewer pixels are no help to the CPU.
    fn fall(&mut self, step: f32, is_gpu_bound: bool) {
        let is_resolution = is_gpu_bound && self.resolution_cut < 1.0;
        let cut = if is_resolution { &mut self.resolution_cut } else { &mut self.detail_cut };
        (*cut, self.room_for) = ((*cut + step).min(1.0), 0.0);
    }

    fn rise(&mut self, step: f32) {
        let cut =
            if self.detail_cut > 0.0 { &mut self.detail_cut } else { &mut self.resolution_cut };
        *cut = (*cut - step).max(0.0);
        if self.resolution_cut + self.detail_cut == 0.0 {
            self.failed_tries = 0;
        }
    }
}
