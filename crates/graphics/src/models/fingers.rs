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

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (rig_fingers, blend_fingers).chain().in_set(Draw));
}

#[derive(Component)]
struct FingerRig {
    player: Entity,
    poses: Vec<(FingerPose, AnimationNodeIndex)>,
}

fn rig_fingers(
    mut commands: Commands,
    (models, files): (Res<LoadedModels>, Res<Assets<Gltf>>),
    hands: Query<(Entity, &CourierPart), (With<ModelNodes>, Without<FingerRig>)>,
    children: Query<&Children>,
    mut players: Query<&mut AnimationPlayer>,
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
            if let (Some(clip), Ok(mut animations)) =
                (file.named_animations.get(<&str>::from(pose)), players.get_mut(player))
            {
                let node = graph.add_clip(clip.clone(), 1.0, graph.root);
                animations.play(node).pause().set_weight(f32::from(pose == FingerPose::Open));
                poses.push((pose, node));
            }
        }
        commands.entity(player).insert(AnimationGraphHandle(graphs.add(graph)));
        commands.entity(hand).insert(FingerRig { player, poses });
    }
}

fn blend_fingers(
    clock: Res<Clock>,
    hands: Query<(&VisualOf, &CourierPart, &FingerRig)>,
    avatars: Query<&Avatar>,
    mut players: Query<&mut AnimationPlayer>,
) {
    /// A pose with less weight than this is not worth evaluating.
    const NEGLIGIBLE: f32 = 0.001;
    for (subject, &part, fingers) in &hands {
        let (CourierPart::Hand(side), Ok(avatar), Ok(mut player)) =
            (part, avatars.get(**subject), players.get_mut(fingers.player))
        else {
            continue;
        };
        let hand = avatar.hands[side];
        for &(pose, node) in &fingers.poses {
            if let Some(animation) = player.animation_mut(node) {
                let weight = animation
                    .weight()
                    .lerp(f32::from(pose == hand.fingers), ease_fraction(clock.dt, BLEND));
                animation
                    .set_weight(if weight < NEGLIGIBLE { 0.0 } else { weight })
                    .set_seek_time(hand.trigger * FULL_PULL);
            }
        }
    }
}
