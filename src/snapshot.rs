//! The game's state as `drive` and `--trace` write it. Fields may be added, and none may be
//! renamed or removed. `docs/drive.md` describes them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use parapet_body::Skeleton;
use parapet_combat::Target;
use parapet_core::*;
use parapet_guns::{Belt, Casing, Counter, FireMode, Gun, Hands, Motion, Rounds, Spec};
use parapet_locomotion::{Grapple, Pace, Senses, StepCycle};
use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Snapshot {
    pub frame: u64,
    pub time: f64,
    pub player: PlayerState,
    pub players: Vec<Figure>,
    pub items: Vec<ItemState>,
    pub casings: usize,
    pub targets: Vec<TargetState>,
    guards: [(); 0],
    mission: (),
    pub events: Vec<Value>,
}

/// What anyone can see of a player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    pub id: Id,
    pub pos: Vec3,
    pub head: Pose,
    pub left: HandState,
    pub right: HandState,
    pub health: f32,
    pub mode: Mode,
    pub mass: Mass,
    pub rope: Option<Rope>,
    pub wings: Option<Quat>,
    pub bones: BTreeMap<&'static str, Vec3>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deref)]
#[non_exhaustive]
pub struct PlayerState {
    #[serde(flatten)]
    #[deref]
    figure: Figure,
    pub vel: Vec3,
    pub top_speed: f32,
    pub eye_height: f32,
    pub arm_scale: f32,
    pub power: f32,
    pub glide_power: f32,
    /// The one that the grapple would hook now.
    pub node: Option<Vec3>,
    pub step_phase: f32,
    /// From the head to the flat screen's camera.
    pub sway: Pose,
    pub vignette: f32,
    pub wind_noise: f32,
    pub heading: f32,
    pub crouch: f32,
    pub fade: f32,
    pub origin: Pose,
    pub pouch: Vec3,
    pub holsters: [Vec3; 4],
    pub reserve: Reserve,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HandState {
    #[serde(flatten)]
    pub pose: Pose,
    pub holding: Option<Id>,
    pub socket: Option<Socket>,
    pub fingers: FingerPose,
    pub trigger: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ItemState {
    pub id: Id,
    pub kind: String,
    #[serde(flatten)]
    pub pose: Pose,
    pub vel: Vec3,
    pub rounds: u32,
    pub sockets: BTreeMap<&'static str, Pose>,
    #[serde(flatten)]
    pub gun: Option<GunState>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GunState {
    pub chambered: bool,
    /// The id of the one that is seated.
    pub magazine: Option<Id>,
    pub fire_mode: FireMode,
    pub heat: f32,
    pub spread: f32,
    pub slide: f32,
    pub counter: Counter,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TargetState {
    pub id: Id,
    pub pos: Vec3,
    pub health: Option<f32>,
    pub tilt: f32,
    pub marks: Vec<Vec3>,
}

impl Snapshot {
    pub(crate) fn of(world: &mut World, events: Vec<Value>) -> Self {
        let state: Self =
            world.run_system_cached(describe).expect("a game that is watched has a player");
        Self { events, ..state }
    }
}

fn describe(
    clock: Res<Clock>,
    me: Single<(Entity, &Velocity, &Stance, &Origin, &Belt, &Reserve, &Hands)>,
    moves: Single<(&Pace, &Meters, &Grapple, &StepCycle, &Senses)>,
    figures: Query<(Entity, &Id, &Avatar, &Skeleton, Option<&Health>)>,
    items: Query<(Entity, ItemParts, Option<GunPieces>)>,
    casings: Query<(), With<Casing>>,
    targets: Query<(&Id, &Pose, &Target, Option<&Health>)>,
) -> Result<Snapshot> {
    let (entity, velocity, stance, origin, belt, reserve, hands) = *me;
    let (pace, meters, grapple, cycle, senses) = *moves;
    let (_, &id, avatar, skeleton, health) = figures.get(entity)?;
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
            .map(|(_, &id, avatar, skeleton, health)| figure(id, avatar, skeleton, health))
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
        guards: [],
        mission: (),
        events: Vec::new(),
    })
}

fn figure(id: Id, avatar: &Avatar, skeleton: &Skeleton, health: Option<&Health>) -> Figure {
    let hand = |DrawnHand { pose, holding, fingers, trigger }| {
        let (holding, socket) = holding.unzip();
        HandState { pose, holding, socket, fingers, trigger }
    };
    Figure {
        id,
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
    (&'a Id, &'a ItemKind, &'a Custody, &'a Pose, &'a Motion, &'a Rounds, &'a Spec);
type GunPieces<'a> = (&'a Gun, &'a GunParts, &'a Counter);

/// `side` is the hand that holds it, or would. A gun's other sockets are for the other hand.
fn item(
    (&id, kind, _, &pose, motion, rounds, spec): ItemParts,
    gun: Option<GunPieces>,
    seated: Option<ItemParts>,
    side: Side,
) -> ItemState {
    let mut sockets = BTreeMap::new();
    if let Some((_, parts, _)) = gun {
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
    } else if matches!(kind, ItemKind::Magazine(_)) {
        sockets.insert("hold", spec.socket(Socket::Hold, side));
    }
    ItemState {
        id,
        kind: kind.to_string(),
        pose,
        vel: motion.linear,
        rounds: if gun.is_some() { seated.map_or(0, |magazine| **magazine.5) } else { **rounds },
        sockets: sockets.into_iter().map(|(name, socket)| (name, pose * socket)).collect(),
        gun: gun.map(|(gun, parts, &counter)| GunState {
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
