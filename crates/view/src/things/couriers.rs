//! The players: a body and hands for everyone, a helmet for the others, and your own belt.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    id::Id,
    math::{Pose, Side},
};
use parapet_guns::Belt;

use super::{Shows, figure::Figure};
use crate::{
    Draw, ViewPlugin,
    assets::{Nodes, Surfaces, model},
};

const ACCENTS: [Color; 4] = [
    Color::srgb(0.95, 0.2, 0.06),
    Color::srgb(0.05, 0.5, 0.95),
    Color::srgb(1.0, 0.75, 0.05),
    Color::srgb(0.1, 0.7, 0.4),
];

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_couriers, apply_liveries, pose_parts).chain().in_set(Draw));
}

#[derive(Component, Clone, Copy, PartialEq)]
#[require(Livery)]
pub enum Part {
    Body,
    Helmet,
    Hand(Side),
    Pouch,
    Holster(usize),
}

impl Part {
    pub fn model(self) -> &'static str {
        match self {
            Self::Body => "models/courier.glb",
            Self::Helmet => "models/helmet.glb",
            Self::Hand(Side::Left) => "models/hand_left.glb",
            Self::Hand(Side::Right) => "models/hand_right.glb",
            Self::Pouch => "models/pouch.glb",
            Self::Holster(_) => "models/holster.glb",
        }
    }
}

/// It has the colour and the emblems of the player that it shows.
#[derive(Component, Default)]
pub struct Livery;

fn livery_of(player: Id) -> usize {
    usize::from(player.maker().0.wrapping_sub(1)) % ACCENTS.len()
}

pub fn accent_of(player: Id) -> Color {
    ACCENTS[livery_of(player)]
}

fn spawn_couriers(
    mut commands: Commands,
    server: Res<AssetServer>,
    players: Query<(Entity, Has<LocalPlayer>), Added<Avatar>>,
) {
    for (player, is_local) in &players {
        let gear: &[Part] = match is_local {
            false => &[Part::Body, Part::Helmet],
            true => &[Part::Body, Part::Pouch, Part::Holster(0), Part::Holster(1)],
        };
        for &part in Side::BOTH.map(Part::Hand).iter().chain(gear) {
            commands
                .spawn((Shows(player), part, model(&server, part.model(), 0)))
                .insert_if(Figure, || part == Part::Body);
        }
    }
}

fn apply_liveries(
    mut commands: Commands,
    parts: Query<(Entity, &Shows, &Nodes), (With<Livery>, Added<Nodes>)>,
    players: Query<&Id>,
    surfaces: Surfaces,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (part, player, nodes) in &parts {
        let livery = players.get(**player).map_or(0, |&id| livery_of(id));
        let accent = MeshMaterial3d(materials.add(ACCENTS[livery]));
        for (mesh, _) in surfaces.of(part).filter(|(_, material)| *material == "accent") {
            commands.entity(mesh).insert(accent.clone());
        }
        let others = (0..ACCENTS.len()).filter(|other| *other != livery);
        let emblems =
            others.flat_map(|other| ["crest", "badge"].map(|it| format!("{it}_{}", other + 1)));
        for emblem in emblems.filter_map(|name| nodes.entity(&name)) {
            commands.entity(emblem).insert(Visibility::Hidden);
        }
    }
}

fn pose_parts(
    view: Res<ViewPlugin>,
    mut parts: Query<(&Shows, &Part, &mut Transform, &mut Visibility)>,
    players: Query<(&Avatar, Option<&Belt>)>,
) {
    for (player, &part, mut transform, mut visibility) in &mut parts {
        let Ok((avatar, belt)) = players.get(**player) else {
            continue;
        };
        if matches!(part, Part::Pouch | Part::Holster(_)) {
            visibility.set_if_neq(crate::assets::shown_if(!view.on_keyboard));
        }
        let upright = |pos| Pose::new(pos, Quat::from_rotation_y(avatar.heading));
        *transform = Transform::from(match (part, belt) {
            // Its bones are placed in the world.
            (Part::Body, _) => Pose::IDENTITY,
            (Part::Hand(side), _) => avatar.hands[side].pose,
            (Part::Pouch, Some(belt)) => belt.pouch,
            (Part::Holster(slot), Some(belt)) => upright(belt.holsters[slot].pose.pos),
            _ => avatar.head,
        });
    }
}
