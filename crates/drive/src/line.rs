//! One line of a `drive` script, checked whole before any of it takes effect.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use parapet_core::{
    courier::{CourierIndex, check_new_courier},
    guard::GuardPlacement,
    id::PlayerId,
    input::{Action, Controls, GameCommand},
    item::{GunName, ThingName},
    math::{Pose, Side},
    schedule::Authority,
    settings::Settings,
};
use parapet_guards::GuardKinds;
use parapet_guns::{Arsenal, Things};
use parapet_storage::lines;
use serde::Deserialize;
use serde_json::{Map, Value};

/// In one line: about three hours at 90 Hz.
const MOST_FRAMES: u32 = 1_000_000;

pub struct Instruction {
    /// The other courier whom the line is for.
    pub courier: Option<PlayerId>,
    pub frames: u32,
    pub controls: Controls,
    pub commands: Vec<GameCommand>,
    pub clipboard: Option<String>,
    pub autopilot: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    player: Option<PlayerId>,
    frames: Option<u32>,
    head: Option<HeadChange>,
    left: Option<HandChange>,
    right: Option<HandChange>,
    #[serde(rename = "move")]
    movement: Option<Vec2>,
    turn: Option<f32>,
    pitch: Option<f32>,
    rope: Option<f32>,
    held: Option<Vec<Action>>,
    away: Option<bool>,
    setup: Option<Setup>,
    clipboard: Option<String>,
    autopilot: Option<bool>,
}

impl Line {
    /// The name of the first control that it sets.
    fn first_control(&self) -> Option<&'static str> {
        let fields = [
            ("head", self.head.is_some()),
            ("left", self.left.is_some()),
            ("right", self.right.is_some()),
            ("move", self.movement.is_some()),
            ("turn", self.turn.is_some()),
            ("pitch", self.pitch.is_some()),
            ("rope", self.rope.is_some()),
            ("held", self.held.is_some()),
            ("away", self.away.is_some()),
        ];
        fields.into_iter().find_map(|(name, is_set)| is_set.then_some(name))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HeadChange {
    pos: Option<Vec3>,
    rot: Option<Vec4>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HandChange {
    pos: Option<Vec3>,
    rot: Option<Vec4>,
    aim: Option<Vec4>,
    grip: Option<f32>,
    trigger: Option<f32>,
    tracked: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Setup {
    courier: Option<PlayerId>,
    settings: Option<Map<String, Value>>,
    place: Option<Vec3>,
    velocity: Option<Vec3>,
    eye_height: Option<f32>,
    give: Option<BTreeMap<Side, GunName>>,
    block: Option<BlockSetup>,
    node: Option<Vec3>,
    guard: Option<GuardSetup>,
    prop: Option<PropSetup>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PropSetup {
    kind: ThingName,
    pos: Vec3,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlockSetup {
    pos: Vec3,
    size: Vec3,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GuardSetup {
    pos: Vec3,
    #[serde(default)]
    yaw: f32,
    #[serde(default)]
    blind: bool,
    #[serde(default = "GuardPlacement::usual_kind")]
    kind: Arc<str>,
}

pub fn interpret(
    text: &[u8],
    local_controls: &Controls,
    world: &World,
    has_autopilot: bool,
) -> Result<Instruction, String> {
    let line: Line = lines::parse(text)?;
    let frames = line.frames.unwrap_or(1);
    if frames > MOST_FRAMES {
        return Err(format!("frames: {frames} is over the limit of {MOST_FRAMES}"));
    }
    let index = world.resource::<CourierIndex>();
    let courier = line.player.filter(|&player| Some(player) != index.local());
    if let Some(name) = line.first_control().filter(|_| has_autopilot && courier.is_none()) {
        return Err(format!("{name}: under --autopilot, a line cannot set controls"));
    }
    if line.autopilot.is_some() && !has_autopilot {
        return Err("autopilot: works under --autopilot only".into());
    }
    let entity = courier.or(index.local()).and_then(|player| index.entity(player));
    let Some(Ok((written, settings))) =
        entity.map(|it| world.entity(it).get_components::<(&Controls, &Settings)>())
    else {
        return Err(
            "player: there is no such courier here. Add one with `setup.courier` on an earlier line"
                .into(),
        );
    };
    let mut controls = if courier.is_some() { written } else { local_controls }.clone();
    if let Some(head) = line.head {
        change_pose("head", &mut controls.head, head.pos, head.rot)?;
    }
    for (name, side, change) in
        [("left", Side::Left, line.left), ("right", Side::Right, line.right)]
    {
        let (Some(change), hand) = (change, &mut controls.hands[side]) else {
            continue;
        };
        change_pose(name, &mut hand.pose, change.pos, change.rot)?;
        if let Some(aim) = change.aim {
            hand.aim = rotation(&format!("{name}.aim"), aim)?;
        }
        hand.grip = change.grip.unwrap_or(hand.grip);
        hand.trigger = change.trigger.unwrap_or(hand.trigger);
        hand.tracked = change.tracked.unwrap_or(hand.tracked);
    }
    controls.movement = line.movement.unwrap_or(controls.movement);
    controls.turn = line.turn.unwrap_or(controls.turn);
    controls.pitch = line.pitch.unwrap_or(controls.pitch);
    controls.rope = line.rope.unwrap_or(controls.rope);
    controls.held = line.held.map_or(controls.held, FromIterator::from_iter);
    controls.is_away = line.away.unwrap_or(controls.is_away);
    controls.check()?;
    let commands = match line.setup {
        Some(_) if !world.contains_resource::<Authority>() => {
            return Err("setup: works in solo play only".into());
        }
        Some(setup) => {
            setup.into_commands(world, settings).map_err(|cause| format!("setup.{cause}"))?
        }
        None => Vec::new(),
    };
    let commands = match courier {
        None => commands,
        Some(player) => [GameCommand::Controls(controls.clone())]
            .into_iter()
            .chain(commands)
            .map(|it| it.for_courier(player))
            .collect(),
    };
    Ok(Instruction {
        courier,
        frames,
        controls,
        commands,
        clipboard: line.clipboard,
        autopilot: line.autopilot,
    })
}

fn change_pose(
    name: &str,
    pose: &mut Pose,
    pos: Option<Vec3>,
    rot: Option<Vec4>,
) -> Result<(), String> {
    pose.pos = pos.unwrap_or(pose.pos);
    if let Some(rot) = rot {
        pose.rot = rotation(&format!("{name}.rot"), rot)?;
    }
    Ok(())
}

fn rotation(field: &str, given: Vec4) -> Result<Quat, String> {
    let unit = given.try_normalize().map(Quat::from_vec4);
    unit.ok_or(format!("{field}: {given} is zero or absurd, so it is no rotation"))
}

impl Setup {
    fn into_commands(self, world: &World, settings: &Settings) -> Result<Vec<GameCommand>, String> {
        let mut commands = Vec::new();
        if let Some(player) = self.courier {
            check_new_courier(world, player).map_err(|why| format!("courier: {why}"))?;
            commands.push(GameCommand::AddCourier(player));
        }
        if let Some(changes) = self.settings {
            commands.push(GameCommand::Settings(settings.with_fields(changes)?));
        }
        commands.extend(self.place.map(GameCommand::Place));
        commands.extend(self.velocity.map(GameCommand::Velocity));
        commands.extend(self.eye_height.map(GameCommand::EyeHeight));
        commands
            .extend(self.block.map(|BlockSetup { pos, size }| GameCommand::Block { pos, size }));
        commands.extend(self.node.map(GameCommand::Node));
        commands.extend(self.guard.map(|guard| guard.into_command(world)).transpose()?);
        if let Some(PropSetup { kind, pos }) = self.prop {
            let known: Vec<_> = world.resource::<Things>().keys().cloned().collect();
            if !known.contains(&kind) {
                return Err(format!(
                    "prop.kind: there is no thing named `{kind}`. The things are: {}",
                    known.join(", ")
                ));
            }
            commands.push(GameCommand::Prop { kind, pos });
        }
        let arsenal = world.resource::<Arsenal>();
        for (side, gun) in self.give.unwrap_or_default() {
            if !arsenal.contains_key(&gun) {
                let known: Vec<_> = arsenal.keys().cloned().collect();
                return Err(format!(
                    "give: there is no gun named `{gun}`. The guns are: {}",
                    known.join(", ")
                ));
            }
            commands.push(GameCommand::Give { side, gun });
        }
        commands.iter().try_for_each(GameCommand::check)?;
        Ok(commands)
    }
}

impl GuardSetup {
    fn into_command(self, world: &World) -> Result<GameCommand, String> {
        let (Self { pos, yaw, blind, kind }, kinds) = (self, world.resource::<GuardKinds>());
        let placed =
            world.try_query::<&GuardPlacement>().map_or(0, |mut all| all.iter(world).count());
        if !kinds.contains_key(&kind) {
            let known = kinds.keys().cloned().collect::<Vec<_>>().join(", ");
            Err(format!("guard.kind: there is no kind named `{kind}`. The kinds are: {known}"))
        } else if placed >= GuardPlacement::MOST {
            Err(format!("guard: over the limit of {} guards", GuardPlacement::MOST))
        } else {
            Ok(GameCommand::Guard { kind, pos, yaw, blind })
        }
    }
}
