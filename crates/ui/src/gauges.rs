//! The mass, health, both meters and the light as lines of text, for the wrist and the flat screen.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    avatar::{Mass, Meters},
    courier::LocalPlayer,
    damage::Health,
    light::Exposure,
    security::{Alarm, AlarmSystem},
};

type Readings<'a> = (&'a Mass, &'a Meters, &'a Health, &'a Exposure);

#[derive(SystemParam)]
pub struct Gauges<'w, 's> {
    player: Single<'w, 's, Readings<'static>, With<LocalPlayer>>,
    alarm: Res<'w, Alarm>,
    system: Res<'w, AlarmSystem>,
}

impl Gauges<'_, '_> {
    /// Twelve letters wide.
    pub fn lines(&self) -> Vec<String> {
        const STEPS: usize = 6;
        let bar = |name: &str, amount: f32| {
            let filled = "#".repeat((amount * STEPS as f32).ceil() as usize);
            format!("{name} {filled:.<STEPS$}")
        };
        let (mass, meters, health, exposure) = *self.player;
        let alarm = match self.alarm.level {
            level if level == 0 || !self.system.is_installed => None,
            Alarm::CAUTION => Some("CAUTION"),
            Alarm::SOUNDING => Some("ALARM"),
            _ => Some("LOCKDOWN"),
        };
        let lines = [
            format!("{:^12}", format!("{mass:?}").to_uppercase()),
            bar("LIFE ", health.share()),
            bar("POWER", meters.power),
            bar("GLIDE", meters.glide_power),
            bar("LIGHT", exposure.light),
        ];
        lines.into_iter().chain(alarm.map(|it| format!("{it:^12}"))).collect()
    }
}
