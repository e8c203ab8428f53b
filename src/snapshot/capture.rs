//! Reads a snapshot out of the world.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_combat::Target;
use parapet_core::*;
use parapet_guards::{Acting, Kind, Ragdoll};
use parapet_guns::{Belt, Casing, Counter, Gun, Hands, Motion, Rounds, Spec};
use parapet_locomotion::{Grapple, Pace, Senses, StepCycle};
use parapet_menu::{Button, Panel};
use parapet_team::Marker;
use serde_json::Value;

use super::{
    ButtonState, Figure, GuardState, GunState, HandState, ItemState, MarkerState, PaneState,
    PanelState, PlayerState, Snapshot, TargetState, mission::Story,
};
use crate::lobby::ScriptsClipboard;

impl Snapshot {
    pub(crate) fn of(world: &mut World, events: Vec<Value>) -> Self {
        let state: Self =
            world.run_system_cached(describe).expect("a game that is watched has a player");
        let co_op = !world.contains_resource::<Authority>();
        let clipboard = world
            .get_resource::<ScriptsClipboard>()
            .map(|it| it.0.clone())
            .filter(|it| !it.is_empty());
        let paused = world.resource::<Clock>().is_paused();
        Self { events, paused, co_op, clipboard, ..state }
    }
}

fn describe(
    (clock, story, panel, markers): (Res<Clock>, Story, Res<Panel>, Query<(&Marker, &Pose)>),
    me: Single<(Entity, &Velocity, &Stance, &Origin, &Belt, &Reserve, &Hands)>,
    moves: Single<(&Pace, &Meters, &Grapple, &StepCycle, &Senses)>,
    figures: Query<(Entity, &Id, &Avatar, &Skeleton, Option<&Health>, Option<&Callsign>)>,
    items: Query<(Entity, ItemParts, Option<GunPieces>)>,
    (casings, targets): (Query<(), With<Casing>>, Query<(&Id, &Pose, &Target, Option<&Health>)>),
    (guards, panes): (Query<GuardParts>, Query<(&Id, &Pose, &Health), With<Pane>>),
) -> Result<Snapshot> {
    let (entity, velocity, stance, origin, belt, reserve, hands) = *me;
    let (pace, meters, grapple, cycle, senses) = *moves;
    let (_, &id, avatar, skeleton, health, _) = figures.get(entity)?;
    let others = figures.iter().sort::<&Id>().filter(|other| other.0 != entity);
    let listed = items
        .iter()
        .sort::<&Id>()
        .filter(|(_, (_, _, custody, ..), _)| !matches!(custody, Custody::Seated(_)));
    Ok(Snapshot {
        frame: clock.frame,
        time: clock.time,
        player: PlayerState {
            figure: figure(id, avatar, skeleton, health),
            vel: **velocity,
            eye_height: stance.build.eye_height,
            arm_scale: stance.build.arm_scale,
            top_speed: pace.top_speed,
            power: meters.power,
            glide_power: meters.glide_power,
            node: grapple.candidate,
            step_phase: cycle.phase,
            sway: cycle.camera,
            vignette: senses.vignette,
            wind_noise: senses.wind_noise,
            heading: avatar.heading.to_degrees(),
            crouch: stance.crouch,
            fade: stance.fade,
            origin: **origin,
            pouch: belt.pouch.pos,
            holsters: belt.holsters.each_ref().map(|holster| holster.pose.pos),
            reserve: reserve.clone(),
        },
        players: others
            .map(|(_, &id, avatar, skeleton, health, name)| Figure {
                name: name.map(|name| name.0.clone()),
                ..figure(id, avatar, skeleton, health)
            })
            .collect(),
        items: listed
            .map(|(entity, parts, gun)| {
                let seated = gun.and_then(|(gun, ..)| items.get(gun.seated_magazine()?).ok());
                let hand = Side::BOTH.into_iter().find(|&side| {
                    hands.gun_in(side) == Some(entity)
                        || hands.gun_in(side.other()).is_some() && gun.is_none()
                });
                item(
                    parts,
                    gun,
                    seated.map(|(_, magazine, _)| magazine),
                    hand.unwrap_or(Side::Right),
                )
            })
            .collect(),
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
        guards: guards.iter().sort::<&Id>().map(guard).collect(),
        panes: (panes.iter().sort::<&Id>())
            .map(|(&id, pose, health)| PaneState { id, pos: pose.pos, health: health.current })
            .collect(),
        markers: (markers.iter().sort_by_key::<&Marker, _>(|marker| marker.by))
            .map(|(marker, pose)| MarkerState {
                by: marker.by.into(),
                pos: pose.pos,
                guard: marker.guard,
            })
            .collect(),
        panel: panel
            .transform(**origin)
            .filter(|_| panel.is_at_hand())
            .map(|place| open_panel(&panel, place)),
        paused: false,
        co_op: false,
        clipboard: None,
        level: story.level.name().into(),
        mission: story.mission(),
        lesson: story.lesson(),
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

fn figure(id: Id, avatar: &Avatar, skeleton: &Skeleton, health: Option<&Health>) -> Figure {
    let hand = |DrawnHand { pose, holding, fingers, trigger }| {
        let (holding, socket) = holding.unzip();
        HandState { pose, holding, socket, fingers, trigger }
    };
    Figure {
        id,
        name: None,
        pos: avatar.feet,
        head: avatar.head,
        mode: avatar.moves.mode,
        mass: avatar.moves.mass,
        rope: avatar.moves.rope,
        wings: avatar.moves.wings,
        bones: bones(skeleton),
        left: hand(avatar.hands.left),
        right: hand(avatar.hands.right),
        health: health.map_or(0.0, |health| health.current),
        revival: health.map_or(0.0, |health| health.revival),
    }
}

type GuardParts<'a> = (
    &'a Id,
    &'a GuardPlacement,
    &'a Guard,
    &'a Kind,
    &'a Health,
    &'a Acting,
    Option<&'a Skeleton>,
    Option<&'a Ragdoll>,
);

fn guard(
    (&id, placement, guard, kind, health, acting, skeleton, ragdoll): GuardParts,
) -> GuardState {
    GuardState {
        id,
        kind: placement.kind.to_string(),
        pos: ragdoll.filter(|_| skeleton.is_none()).map_or(guard.pos, Ragdoll::middle),
        heading: shortest_turn(0.0, guard.heading).to_degrees(),
        eyes: kind.eyes(guard),
        health: health.current,
        state: if health.is_down() { Alert::Dead } else { guard.alert },
        activity: guard.activity,
        ducking: guard.is_ducking,
        suspicion: guard.suspicion,
        focus: guard.focus,
        reaction: acting.reaction.map(|(reaction, ..)| reaction),
        muzzle: acting.gun * kind.muzzle,
        bones: skeleton.map(bones).unwrap_or_default(),
    }
}

fn bones(body: &Skeleton) -> BTreeMap<&'static str, Vec3> {
    let limbs = [
        (["shoulder_l", "elbow_l", "wrist_l"], body.arms.left),
        (["shoulder_r", "elbow_r", "wrist_r"], body.arms.right),
        (["hip_l", "knee_l", "foot_l"], body.legs.left),
        (["hip_r", "knee_r", "foot_r"], body.legs.right),
    ];
    let limbs = limbs
        .into_iter()
        .flat_map(|(names, limb)| names.into_iter().zip([limb.root, limb.middle, limb.end.pos]));
    let spine =
        [("pelvis", body.pelvis), ("chest", body.chest), ("neck", body.neck), ("head", body.head)];
    spine.into_iter().map(|(name, bone)| (name, bone.pos)).chain(limbs).collect()
}

type ItemParts<'a> =
    (&'a Id, &'a ItemKind, &'a Custody, &'a Pose, &'a Motion, &'a Rounds, Option<&'a Spec>);
type GunPieces<'a> = (&'a Gun, &'a GunParts, &'a Counter);

/// `side` is the hand that holds it, or would. A gun's other sockets are for the other hand.
fn item(
    (&id, kind, _, &pose, motion, rounds, spec): ItemParts,
    gun: Option<GunPieces>,
    seated: Option<ItemParts>,
    side: Side,
) -> ItemState {
    let mut sockets = BTreeMap::new();
    if let Some(((_, parts, _), spec)) = gun.zip(spec) {
        let pulled = Pose::at(Vec3::Z * parts.handle * spec.handle_travel.0);
        sockets.extend([
            ("grip", spec.socket(Socket::Grip, side)),
            ("foregrip", spec.socket(Socket::Foregrip, side.other())),
            ("handle", pulled * spec.socket(Socket::Handle, side.other())),
            ("muzzle", spec.muzzle),
            ("sight", spec.sight_line),
            ("zero", spec.zero()),
            ("well_mouth", spec.well.mouth),
            ("well_seat", spec.well.seat),
        ]);
    } else if *kind == ItemKind::Core {
        sockets.insert("hold", Pose::IDENTITY);
    } else if let (ItemKind::Magazine(_), Some(spec)) = (kind, spec) {
        sockets.insert("hold", spec.socket(Socket::Hold, side));
    }
    ItemState {
        id,
        kind: kind.to_string(),
        pose,
        vel: motion.linear,
        rounds: if gun.is_some() { seated.map_or(0, |magazine| **magazine.5) } else { **rounds },
        sockets: sockets.into_iter().map(|(name, socket)| (name, pose * socket)).collect(),
        gun: gun.zip(spec).map(|((gun, parts, &counter), spec)| GunState {
            chambered: **rounds > 0,
            magazine: seated.map(|magazine| *magazine.0),
            fire_mode: gun.fire_mode(spec),
            heat: gun.heat(),
            spread: gun.spread(),
            slide: parts.slide,
            counter,
        }),
    }
}
