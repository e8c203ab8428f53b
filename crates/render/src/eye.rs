//! A headset's eyes, as the renderer knows them.

use std::sync::Arc;

use bevy::{
    camera::{CameraUpdateSystems, Viewport},
    prelude::*,
    render::{
        extract_component::{ExtractComponent, ExtractComponentPlugin},
        render_resource::{TextureFormat, TextureView},
    },
};
use parapet_core::math::Side;

use crate::adaptive::{AdaptQuality, AdaptiveQuality};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        ExtractComponentPlugin::<Eye>::default(),
        ExtractComponentPlugin::<HiddenArea>::default(),
    ))
    .add_systems(PostUpdate, fit_eyes.after(AdaptQuality).before(CameraUpdateSystems));
}

#[derive(Component, ExtractComponent, Clone, Copy, PartialEq)]
#[require(Camera3d, HiddenArea)]
pub struct Eye(pub Side);

/// What the lens does not show of an eye's picture, as triangles on the plane 1 m ahead.
#[derive(Component, ExtractComponent, Clone, Default, PartialEq)]
pub struct HiddenArea(pub Arc<[[Vec2; 3]]>);

impl HiddenArea {
    pub fn contains(&self, point: Vec2) -> bool {
        self.0.iter().any(|&[a, b, c]| {
            let sides =
                [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from));
            // One with no area has every point on all its sides.
            sides != [0.0; 3]
                && (sides.iter().all(|&it| it >= 0.0) || sides.iter().all(|&it| it <= 0.0))
        })
    }
}

/// In the renderer, where an eye's depth is copied to. Its camera's depth must be readable.
#[derive(Component)]
pub struct DepthTarget {
    pub view: TextureView,
    pub format: TextureFormat,
}

/// A lower resolution draws in a corner of the same texture, so nothing has to be made anew.
fn fit_eyes(quality: Res<AdaptiveQuality>, mut eyes: Query<(&Eye, &mut Camera)>) {
    for (&Eye(side), mut camera) in &mut eyes {
        // The left draws the shadows for both, and the window is drawn from them.
        camera.order = side as isize - 2;
        let part = camera.physical_target_size().and_then(|size| quality.reduced(size));
        camera.viewport = part.map(|physical_size| Viewport { physical_size, ..default() });
    }
}
