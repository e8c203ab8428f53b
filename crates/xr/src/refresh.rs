//! The headset's refresh rate: what the player asks for, and what the frames' times say that it is.

use bevy::prelude::*;
use bevy_mod_openxr::session::OxrSession;
use openxr as xr;
use parapet_core::{courier::LocalSettings, notice::Notice};
use parapet_render::HeadsetPace;

use crate::presence::Presence;

/// Hertz within which a rate is the one that was asked for.
const SAME_RATE: f32 = 1.0;
/// Of a frame, within which a period is a whole number of them.
const WHOLE_FRAMES: f32 = 0.05;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, request_rate);
}

#[derive(Default)]
pub struct Refresh {
    requested: Option<f32>,
    /// Seconds.
    period: Option<f32>,
    last_shown: Option<xr::Time>,
}

impl Refresh {
    pub fn changed_to(&mut self, hertz: f32) {
        self.period = (hertz > 0.0).then(|| hertz.recip());
    }

    /// A runtime that has halved the rate gives twice the period, though the display is unchanged.
    pub fn pace(&mut self, frame: &xr::FrameState) -> Option<HeadsetPace> {
        let seconds = |time: xr::Duration| time.as_nanos() as f32 * 1e-9;
        let given = Some(seconds(frame.predicted_display_period)).filter(|it| *it > 0.0)?;
        let is_throttled = |known: &f32| {
            let frames = given / known;
            frames > 1.0 + WHOLE_FRAMES && (frames - frames.round()).abs() < WHOLE_FRAMES
        };
        let period = *self.period.insert(self.period.filter(is_throttled).unwrap_or(given));
        let shown = frame.should_render.then_some(frame.predicted_display_time);
        let between = shown.zip(std::mem::replace(&mut self.last_shown, shown));
        Some(HeadsetPace {
            period,
            interval: between.map_or(period, |(now, last)| seconds(now - last)),
        })
    }
}

fn request_rate(
    settings: LocalSettings,
    (session, mut presence): (If<Res<OxrSession>>, If<ResMut<Presence>>),
    mut notices: MessageWriter<Notice>,
) {
    let wanted = settings.refresh_rate;
    if !presence.is_here() || std::mem::replace(&mut presence.refresh.requested, wanted) == wanted {
        return;
    }
    let can_choose = session.instance().exts().fb_display_refresh_rate;
    let offered = can_choose.and_then(|_| session.enumerate_display_refresh_rates().ok());
    let offered = offered.unwrap_or_default();
    let Some(wanted) = wanted else {
        // Zero leaves it to the runtime.
        can_choose.inspect(|_| _ = session.request_display_refresh_rate(0.0));
        return;
    };
    let nearest = offered.iter().min_by(|a, b| (*a - wanted).abs().total_cmp(&(*b - wanted).abs()));
    notices.write(Notice(match nearest.map(|&rate| session.request_display_refresh_rate(rate).map(|()| rate)) {
        Some(Ok(rate)) if (rate - wanted).abs() < SAME_RATE => return,
        Some(Ok(rate)) => {
            let rates: Vec<_> = offered.iter().map(|it| format!("{it:.0}")).collect();
            format!("The headset runs at {rate:.0} Hz, the nearest that it offers: {}.", rates.join(", "))
        }
        Some(Err(why)) => format!("The runtime would not change the refresh rate: {why}."),
        None => "This runtime does not let a game choose the refresh rate. Set it in the runtime's own settings.".into(),
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The display's rate, and the frames since the last, after each frame at that rate.
    fn paces(rates: &[i64]) -> Vec<(f32, f32)> {
        let (mut refresh, mut now) = (Refresh::default(), 0);
        let pace = |rate: &i64| {
            now += 1_000_000_000 / rate;
            let HeadsetPace { period, interval } = refresh.pace(&xr::FrameState {
                predicted_display_time: xr::Time::from_nanos(now),
                predicted_display_period: xr::Duration::from_nanos(1_000_000_000 / rate),
                should_render: true,
            })?;
            Some((period.recip().round(), (interval / period).round()))
        };
        rates.iter().filter_map(pace).collect()
    }

    #[test]
    fn a_halved_rate_is_late_frames_and_another_rate_is_not() {
        assert_eq!(paces(&[90, 45, 30, 90]), [(90.0, 1.0), (90.0, 2.0), (90.0, 3.0), (90.0, 1.0)]);
        assert_eq!(
            paces(&[45, 90, 120, 72]),
            [(45.0, 1.0), (90.0, 1.0), (120.0, 1.0), (72.0, 1.0)]
        );
    }
}
