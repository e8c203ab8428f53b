//! The players: a body and hands for everyone, a helmet for the others, and your own belt.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    id::Id,
    math::{Pose, Side},
};
use parapet_guns::Belt;

use super::humanoid::Humanoid;
use crate::{
    assets::{ModelMeshes, ModelNodes, model, shown_if},
    options::ViewOptions,
    schedule::Draw,
    visual::VisualOf,
};

const ACCENTS: [Color; 4] = [
    Color::srgb(0.95, 0.2, 0.06),
    Color::srgb(0.05, 0.5, 0.95),
    Color::srgb(1.0, 0.75, 0.05),
    Color::srgb(0.1, 0.7, 0.4),
];

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_couriers, apply_skins, pose_parts).chain().in_set(Draw));
}

#[derive(Component, Clone, Copy, PartialEq)]
#[require(PlayerSkin)]
pub enum CourierPart {
    Body,
    Helmet,
    Hand(Side),
    CloakUnit,
    Pouch,
    Holster(usize),
}

impl CourierPart {
    pub fn model(self) -> &'static str {
        match self {
            Self::Body => "models/courier.glb",
            Self::Helmet => "models/helmet.glb",
            Self::Hand(Side::Left) => "models/hand_left.glb",
            Self::Hand(Side::Right) => "models/hand_right.glb",
            Self::CloakUnit => "models/cloak_unit.glb",
            Self::Pouch => "models/pouch.glb",
            Self::Holster(_) => "models/holster.glb",
        }
    }
}

/// It has the colour and the emblems of the player that it shows.
#[derive(Component, Default)]
pub struct PlayerSkin;

fn skin_of(player: Id) -> usize {
    usize::from(player.maker().0.wrapping_sub(1)) % ACCENTS.len()
}

pub fn accent_of(player: Id) -> Color {
    ACCENTS[skin_of(player)]
}

fn spawn_couriers(
    mut commands: Commands,
    server: Res<AssetServer>,
    players: Query<(Entity, Has<LocalPlayer>), Added<Avatar>>,
) {
    for (player, is_local) in &players {
        let gear: &[CourierPart] = match is_local {
            false => &[CourierPart::Body, CourierPart::Helmet],
            true => &[
                CourierPart::Body,
                CourierPart::CloakUnit,
                CourierPart::Pouch,
                CourierPart::Holster(0),
                CourierPart::Holster(1),
            ],
        };
        for &part in Side::BOTH.map(CourierPart::Hand).iter().chain(gear) {
            commands
                .spawn((VisualOf(player), part, model(&server, part.model(), 0)))
                .insert_if(Humanoid, || part == CourierPart::Body);
        }
    }
}

fn apply_skins(
    mut commands: Commands,
    parts: Query<(Entity, &VisualOf, &ModelNodes), (With<PlayerSkin>, Added<ModelNodes>)>,
    players: Query<&Id>,
    model_meshes: ModelMeshes,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (part, player, nodes) in &parts {
        let skin = players.get(**player).map_or(0, |&id| skin_of(id));
        let accent = MeshMaterial3d(materials.add(ACCENTS[skin]));
        for (mesh, _) in model_meshes.of(part).filter(|(_, material)| *material == "accent") {
            commands.entity(mesh).insert(accent.clone());
        }
        let others = (0..ACCENTS.len()).filter(|other| *other != skin);
        let emblems =
            others.flat_map(|other| ["crest", "badge"].map(|it| format!("{it}_{}", other + 1)));
        for emblem in emblems.filter_map(|name| nodes.entity(&name)) {
            commands.entity(emblem).insert(Visibility::Hidden);
        }
    }
}

fn pose_parts(
    view: Res<ViewOptions>,
    mut parts: Query<(&VisualOf, &CourierPart, &mut Transform, &mut Visibility)>,
    players: Query<(&Avatar, Option<&Belt>)>,
) {
    for (player, &part, mut transform, mut visibility) in &mut parts {
        let Ok((avatar, belt)) = players.get(**player) else {
            continue;
        };
        if matches!(part, CourierPart::CloakUnit | CourierPart::Pouch | CourierPart::Holster(_)) {
            visibility.set_if_neq(shown_if(!view.on_keyboard));
        }
        let upright = |pos| Pose::new(pos, Quat::from_rotation_y(avatar.heading));
        *transform = Transform::from(match (part, belt) {
            // Its bones are placed in the world.
            (CourierPart::Body, _) => Pose::IDENTITY,
            (CourierPart::Hand(side), _) => avatar.hands[side].pose,
            (CourierPart::CloakUnit, _) => avatar.cloak_unit(),
            (CourierPart::Pouch, Some(belt)) => belt.pouch,
            (CourierPart::Holster(slot), Some(belt)) => upright(belt.holsters[slot].pose.pos),
            _ => avatar.head,
        });
    }
}
