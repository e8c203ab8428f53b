//! Reads a snapshot out of the world.

use bevy::prelude::*;
use parapet_combat::Target;
use parapet_core::{
    avatar::{Avatar, DisplayName, Meters, Skeleton},
    courier::{CourierIndex, LocalPlayer, Origin, Stance, Velocity},
    damage::Health,
    grip::Grips,
    id::{Id, PlayerId},
    item::Reserve,
    level::{LevelDownload, Pane},
    light::Exposure,
    math::{Pose, Sided},
    physics::Solids,
    schedule::Authority,
    time::Clock,
};
use parapet_guns::{Belt, Casing, DormantThings, Hands};
use parapet_locomotion::{Grapple, MotionEffects, SpeedLimit, StepCycle};
use parapet_mechanisms::Mechanisms;
use parapet_menu::{Button, Panel, ScriptClipboard};
use parapet_team::Marker;
use serde_json::Value;

use crate::{
    devices::{self, Devices},
    events::EventLog,
    figures::{GuardParts, figure, guard},
    format::{
        ButtonState, Figure, MarkerState, PaneState, PanelState, PlayerState, Snapshot, TargetState,
    },
    hands,
    items::{self, GunPieces, ItemParts},
    mission::MissionReader,
};

impl Snapshot {
    /// As that courier has it, with their events since this was last called. None if this app does
    /// not simulate them.
    pub fn take(world: &mut World, player: PlayerId) -> Option<Self> {
        let courier = world.resource::<CourierIndex>().entity(player)?;
        let events = world.get_mut::<EventLog>(courier).map(|mut log| log.take());
        Self::with_events(world, courier, events.unwrap_or_default())
    }

    pub fn with_events(world: &mut World, courier: Entity, events: Vec<Value>) -> Option<Self> {
        let state: Self = world.run_system_cached_with(describe, courier).ok()?;
        let co_op = !world.contains_resource::<Authority>();
        let clipboard = world
            .get_resource::<ScriptClipboard>()
            .map(|it| it.0.clone())
            .filter(|it| !it.is_empty());
        let paused = world.resource::<Clock>().is_paused();
        let download = world.get_resource::<LevelDownload>().map(|it| it.percent);
        Some(Self { events, download, paused, co_op, clipboard, ..state })
    }
}

fn describe(
    In(entity): In<Entity>,
    (clock, missions, panel, markers): (
        Res<Clock>,
        MissionReader,
        Res<Panel>,
        Query<(&Marker, &Pose)>,
    ),
    couriers: Query<(
        (&Velocity, &Stance, &Origin, &Belt, &Reserve, &Hands, &Grips, Has<LocalPlayer>),
        (&Exposure, &SpeedLimit, &Meters, &Grapple, &StepCycle, &MotionEffects),
    )>,
    figures: Query<(Entity, &Id, &Avatar, &Skeleton, Option<&Health>, Option<&DisplayName>)>,
    (items, dormant, mechanisms, things): (
        Query<(Entity, ItemParts, Option<GunPieces>)>,
        DormantThings,
        Mechanisms,
        Query<(&Id, &Pose)>,
    ),
    (casings, targets): (Query<(), With<Casing>>, Query<(&Id, &Pose, &Target, Option<&Health>)>),
    (guards, panes, devices, solids): (
        Query<GuardParts>,
        Query<(&Id, &Pose, &Health), With<Pane>>,
        Devices,
        Solids,
    ),
) -> Result<Snapshot> {
    let (me, moves) = couriers.get(entity)?;
    let (velocity, stance, origin, belt, reserve, hands, grips, is_local) = me;
    let (exposure, limit, meters, grapple, cycle, effects) = moves;
    let (_, &id, avatar, skeleton, health, _) = figures.get(entity)?;
    let others = figures.iter().sort::<&Id>().filter(|other| other.0 != entity);
    Ok(Snapshot {
        frame: clock.frame,
        time: clock.time,
        player: PlayerState {
            figure: figure(id, avatar, skeleton, health),
            vel: **velocity,
            eye_height: stance.build.eye_height,
            arm_scale: stance.build.arm_scale,
            top_speed: limit.top_speed,
            power: meters.power,
            glide_power: meters.glide_power,
            light: exposure.light,
            node: grapple.candidate,
            step_phase: cycle.phase,
            sway: cycle.camera,
            vignette: effects.vignette,
            wind_noise: effects.wind_noise,
            heading: avatar.heading.to_degrees(),
            crouch: stance.crouch,
            fade: stance.fade,
            origin: **origin,
            pouch: belt.pouch.pos,
            holsters: belt.holsters.each_ref().map(|holster| holster.pose.pos),
            reserve: reserve.clone(),
            grips: Sided::from_fn(|side| hands::grip(side, grips, hands, belt, &things)),
        },
        players: others
            .map(|(_, &id, avatar, skeleton, health, name)| Figure {
                name: name.map(|name| name.0.clone()),
                ..figure(id, avatar, skeleton, health)
            })
            .collect(),
        items: items::list(&items, &dormant, hands),
        casings: casings.count(),
        targets: (targets.iter().sort::<&Id>())
            .map(|(&id, pose, target, health)| TargetState {
                id,
                pos: pose.pos,
                health: health.map(|health| health.current),
                tilt: target.tilt.to_degrees(),
                marks: target.marks.iter().map(|&mark| *pose * target.plate() * mark).collect(),
            })
            .collect(),
        guards: guards.iter().sort::<&Id>().map(|it| guard(it, avatar.head.pos, &solids)).collect(),
        panes: (panes.iter().sort::<&Id>())
            .map(|(&id, pose, health)| PaneState { id, pos: pose.pos, health: health.current })
            .collect(),
        mechanisms: hands::mechanisms(&mechanisms),
        devices: devices::list(&devices),
        markers: (markers.iter().sort_by_key::<&Marker, _>(|marker| marker.by))
            .map(|(marker, pose)| MarkerState {
                by: marker.by.into(),
                pos: pose.pos,
                guard: marker.guard,
            })
            .collect(),
        panel: panel
            .transform(**origin)
            .filter(|_| is_local && panel.is_at_hand())
            .map(|place| open_panel(&panel, place)),
        paused: false,
        co_op: false,
        download: None,
        clipboard: None,
        level: missions.level.name().into(),
        mission: missions.mission(),
        lesson: missions.lesson().filter(|_| is_local),
        events: Vec::new(),
    })
}

fn open_panel(panel: &Panel, place: Transform) -> PanelState {
    let button = |Button { slot, label, place: on_panel }| ButtonState {
        label: label.into(),
        pos: place.transform_point(on_panel.center().extend(0.0)),
        pointed_at: panel.aims().any(|aim| aim.slot == Some(slot)),
    };
    let page = panel.page();
    PanelState {
        title: page.title.clone(),
        text: page.text.clone(),
        buttons: panel.buttons().map(button).collect(),
    }
}
