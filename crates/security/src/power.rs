//! Decides what has power, and keeps the traces that the rest leave.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    avatar::Avatar,
    damage::{Health, Hull, Victim},
    evidence::{Reason, Trace, Traces},
    guard::Guard,
    id::Id,
    level::Pane,
    light::Lamp,
    math::Pose,
    mechanism::{Mechanism, MechanismPlacement, Signal},
    mission::Progress,
    security::{Alarm, Circuit, Power},
    time::Clock,
};

use crate::tuning::SecurityTuning;

/// Seconds until it is over a pulse. Every machine counts them, in case the host leaves.
#[derive(Component, Default)]
pub struct Stun(f32);

pub fn give_health(
    mut commands: Commands,
    tuning: Res<SecurityTuning>,
    devices: Query<(Entity, Has<Lamp>), (With<Power>, With<Hull>, Without<Health>)>,
) {
    for (device, is_lamp) in &devices {
        let full = if is_lamp { tuning.lamp_health } else { tuning.device_health };
        commands.entity(device).insert(Health::new(Victim::Device, full.0));
    }
}

pub fn end_stuns(mut stuns: Query<&mut Stun>) {
    stuns.iter_mut().for_each(|mut it| it.0 = 0.0);
}

pub fn stun(
    clock: Res<Clock>,
    mut verdicts: MessageReader<Verdict>,
    mut devices: Query<(&Pose, &mut Stun)>,
) {
    devices.iter_mut().for_each(|(_, mut stun)| stun.0 = (stun.0 - clock.dt).max(0.0));
    for verdict in verdicts.read() {
        if let Verdict::Emp { pos, radius, seconds } = *verdict {
            let near = devices.iter_mut().filter(|it| it.0.pos.distance(pos) < radius);
            near.for_each(|(_, mut stun)| stun.0 = stun.0.max(seconds));
        }
    }
}

type Supplied<'a> = (&'a Id, &'a Power, &'a Stun, &'a Pose, Option<&'a Health>, Option<&'a Lamp>);

pub fn supply(
    (alarm, progress): (Res<Alarm>, Query<&Progress>),
    (circuits, mechanisms): (Query<&Circuit>, Query<(&Id, &MechanismPlacement, &Mechanism)>),
    devices: Query<(Supplied, Has<Guard>)>,
    newcomers: Query<(), Added<Avatar>>,
    (mut traces, mut verdicts): (ResMut<Traces>, MessageWriter<Verdict>),
) {
    let named = |name: &str| mechanisms.iter().find(|it| it.1.is_named(name));
    let is_on = |name: &str| named(name).is_some_and(|it| it.2.is_on);
    let objectives_done = progress.single().map_or(0, |it| it.objective);
    let cuts = circuits.iter().filter_map(|circuit| {
        let failed = circuit.needs.iter().find(|it| !it.holds(is_on, objectives_done, *alarm))?;
        let switch = if let Signal::Off(name) = failed { named(name) } else { None };
        Some((circuit, switch.map(|(&id, placement, _)| (id, placement.spot.at.0))))
    });
    let cuts: Vec<_> = cuts.collect();
    for ((&device, power, stun, pose, health, lamp), is_guard) in devices {
        let cut = cuts.iter().find(|(circuit, _)| circuit.reaches(power.supply, pose.pos));
        let is_broken = health.is_some_and(Health::is_down);
        let is_on = !is_broken && cut.is_none() && stun.0 == 0.0;
        if is_on != power.is_on || !is_on && !newcomers.is_empty() {
            verdicts.write(Verdict::Powered { device, is_on });
        }
        let trace = |reason, pos, remedy| Some(Trace { reason, pos, remedy });
        traces.set(
            device,
            match (lamp, cut) {
                (Some(lamp), _) if is_broken => trace(Reason::BrokenLamp, lamp.at, None),
                (Some(lamp), Some(&(_, Some(switch)))) => {
                    trace(Reason::DarkLamp, lamp.at, Some(switch))
                }
                // A camera or a drone leaves a body.
                (None, _) if is_broken && !is_guard => trace(Reason::BrokenDevice, pose.pos, None),
                _ => None,
            },
        );
    }
}

pub fn trace_broken_glass(
    panes: Query<(&Id, &Pose, &Health), (With<Pane>, Changed<Health>)>,
    mut traces: ResMut<Traces>,
) {
    for (&id, pose, health) in &panes {
        let trace = Trace { reason: Reason::BrokenGlass, pos: pose.pos, remedy: None };
        traces.set(id, health.is_down().then_some(trace));
    }
}

pub fn apply_verdicts(mut verdicts: MessageReader<Verdict>, mut devices: Query<(&Id, &mut Power)>) {
    for verdict in verdicts.read() {
        if let Verdict::Powered { device, is_on } = *verdict
            && let Some((_, mut power)) = devices.iter_mut().find(|it| *it.0 == device)
        {
            power.is_on = is_on;
        }
    }
}
