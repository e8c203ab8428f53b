//! Says what cannot be in view. Bevy leaves such things out of the picture, but only after each of
//! their parts has been posed and sent to the renderer, which is most of what a model costs.

use bevy::prelude::*;
use parapet_core::{avatar::Avatar, courier::LocalPlayer};
use parapet_render::Eye;

use crate::{
    camera::WindowCamera,
    quality::Quality,
    schedule::{Draw, FollowHead},
};

/// Radians by which an eye may be turned from the head, or the head from where it was last seen.
const SLACK: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.init_resource::<ViewCone>()
        .add_systems(PostUpdate, aim_cone.after(FollowHead).in_set(AimViewCone).in_set(Draw));
}

/// Within [`Draw`], sets the [`ViewCone`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct AimViewCone;

/// It holds all that any camera can see. A scope shows a part of the same.
#[derive(Resource, Default)]
pub struct ViewCone {
    tip: Vec3,
    axis: Vec3,
    /// The cosine and sine of the angle from its axis to its side.
    side: Vec2,
    shadow_range: f32,
}

impl ViewCone {
    /// Whether any of that ball may be seen.
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        let offset = centre - self.tip;
        let along = offset.dot(self.axis);
        self.side.perp_dot(vec2(along, (offset - self.axis * along).length())) < radius
    }

    /// Or its shadow.
    pub fn sees_or_shades(&self, centre: Vec3, radius: f32) -> bool {
        centre.distance(self.tip) < self.shadow_range + radius || self.sees(centre, radius)
    }
}

fn aim_cone(
    quality: Res<Quality>,
    viewer: Single<&Avatar, With<LocalPlayer>>,
    window: Option<Single<(&Camera, &Transform), With<WindowCamera>>>,
    eyes: Query<&Camera, With<Eye>>,
    mut cone: ResMut<ViewCone>,
) {
    let mut lenses: Vec<_> = eyes.iter().filter(|eye| eye.is_active).collect();
    let mut view = Transform::from(viewer.head);
    if let Some(&(camera, &place)) = window.as_deref().filter(|it| it.0.is_active) {
        // Beside a headset that is not being played in, it is the window that counts.
        (lenses, view) = (vec![camera], place);
    }
    let corners = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)];
    let angles = lenses.iter().map(|it| it.clip_from_view().inverse()).flat_map(|view_from_clip| {
        corners.map(|it| view_from_clip.project_point3(it.extend(1.0)).angle_between(Vec3::NEG_Z))
    });
    *cone = ViewCone {
        tip: view.translation,
        axis: *view.forward(),
        side: Vec2::from_angle(angles.fold(0.0, f32::max) + SLACK),
        shadow_range: quality.shadows.map_or(0.0, |it| it.range.0),
    };
}
