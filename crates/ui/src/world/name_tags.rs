//! Each partner's name, over their head. Walls do not hide it, so nobody is lost.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, DisplayName},
    courier::LocalPlayer,
    damage::Health,
    id::Id,
};
use parapet_graphics::{Draw, ManualTransform, VisualOf, accent_of, shown_if};
use parapet_menu::Panel;

use super::billboard::billboard;
use crate::label::label;

const ABOVE_EYES: f32 = 0.24;
/// Up close, and from afar, where it grows with distance.
const HEIGHTS: (f32, f32) = (0.09, 0.28);
/// Metres within which it would be in the way, and at which it has its second height.
const DISTANCES: (f32, f32) = (1.2, 11.0);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (spawn_tags, float_tags).chain().in_set(Draw));
}

#[derive(Component)]
#[require(ManualTransform)]
struct NameTag;

fn spawn_tags(
    mut commands: Commands,
    server: Res<AssetServer>,
    partners: Query<(Entity, &Id, &DisplayName), Added<DisplayName>>,
) {
    for (partner, &id, name) in &partners {
        let text =
            if name.is_empty() { format!("Courier {}", id.0) } else { deunicode::deunicode(name) };
        commands.spawn((VisualOf(partner), NameTag, label(&server, text, 1.0, accent_of(id))));
    }
}

fn float_tags(
    panel: Res<Panel>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    partners: Query<(&Avatar, &Health)>,
    mut tags: Query<(&VisualOf, &mut Transform, &mut Visibility), With<NameTag>>,
) {
    for (partner, mut transform, mut visibility) in &mut tags {
        let Ok((partner, health)) = partners.get(**partner) else {
            continue;
        };
        let distance = partner.head.pos.distance(viewer.head.pos);
        let height = HEIGHTS.0.lerp(HEIGHTS.1, (distance / DISTANCES.1).min(1.0));
        // Over a partner who is down stands their status icon.
        let (at, way) = if health.is_down() {
            (partner.feet, -0.5)
        } else {
            (partner.head.pos + Vec3::Y * ABOVE_EYES, 0.5)
        };
        *transform = billboard(at, height, viewer.head.pos);
        transform.translation = transform.transform_point(Vec3::Y * way);
        visibility.set_if_neq(shown_if(distance > DISTANCES.0 && !panel.is_open()));
    }
}
