//! Blends each hand's fingers to the pose of what it holds. Each pose is an animation whose
//! time is the trigger's pull.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, FingerPose},
    time::{Clock, ease_fraction},
};

use super::couriers::CourierPart;
use crate::{
    assets::{LoadedModels, ModelNodes},
    schedule::Draw,
    visual::VisualOf,
};

/// Seconds over which one pose gives way to another.
const BLEND: f32 = 0.04;
/// Seconds into a pose's animation for a full pull: short of the end, where it would wrap.
const FULL_PULL: f32 = 0.999;
const SETTLING_FRAMES: u8 = 8;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (rig_fingers, blend_fingers).chain().in_set(Draw));
}

#[derive(Component)]
struct FingerRig {
    player: Entity,
    /// Each with its weight.
    poses: Vec<(FingerPose, AnimationNodeIndex, f32)>,
    /// As it was last drawn.
    trigger: f32,
    /// Frames for which to go on playing. A new graph takes a few to come into use.
    unsettled: u8,
}

fn rig_fingers(
    mut commands: Commands,
    (models, files): (Res<LoadedModels>, Res<Assets<Gltf>>),
    hands: Query<(Entity, &CourierPart), (With<ModelNodes>, Without<FingerRig>)>,
    children: Query<&Children>,
    players: Query<(), With<AnimationPlayer>>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
) {
    for (hand, part) in hands.iter().filter(|(_, part)| matches!(part, CourierPart::Hand(_))) {
        let file = models.get(part.model()).and_then(|file| files.get(file));
        let player = children.iter_descendants(hand).find(|&node| players.contains(node));
        let (Some(file), Some(player)) = (file, player) else {
            continue;
        };
        let mut graph = AnimationGraph::new();
        let mut poses = Vec::new();
        for &pose in FingerPose::ALL {
            if let Some(clip) = file.named_animations.get(<&str>::from(pose)) {
                let node = graph.add_clip(clip.clone(), 1.0, graph.root);
                poses.push((pose, node, f32::from(pose == FingerPose::Open)));
            }
        }
        commands.entity(player).insert(AnimationGraphHandle(graphs.add(graph)));
        commands.entity(hand).insert(FingerRig {
            player,
            poses,
            trigger: 0.0,
            unsettled: SETTLING_FRAMES,
        });
    }
}

fn blend_fingers(
    clock: Res<Clock>,
    mut hands: Query<(&VisualOf, &CourierPart, &mut FingerRig)>,
    avatars: Query<&Avatar>,
    mut players: Query<&mut AnimationPlayer>,
) {
    /// A weight that is this near to where it is going has arrived.
    const NEGLIGIBLE: f32 = 0.001;
    for (subject, &part, mut fingers) in &mut hands {
        let (CourierPart::Hand(side), Ok(avatar), Ok(mut player)) =
            (part, avatars.get(**subject), players.get_mut(fingers.player))
        else {
            continue;
        };
        let hand = avatar.hands[side];
        let mut has_moved = std::mem::replace(&mut fingers.trigger, hand.trigger) != hand.trigger;
        for (pose, _, weight) in &mut fingers.poses {
            let wanted = f32::from(*pose == hand.fingers);
            has_moved |= *weight != wanted;
            let eased = weight.lerp(wanted, ease_fraction(clock.dt, BLEND));
            *weight = if (eased - wanted).abs() < NEGLIGIBLE { wanted } else { eased };
        }
        fingers.unsettled = fingers.unsettled.saturating_sub(1);
        has_moved |= fingers.unsettled > 0;
        // With nothing playing, the bones stay as they are and cost nothing.
        player.stop_all();
        for &(_, node, weight) in fingers.poses.iter().filter(|it| has_moved && it.2 > 0.0) {
            player.play(node).pause().set_weight(weight).set_seek_time(hand.trigger * FULL_PULL);
        }
    }
}
