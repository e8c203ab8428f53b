//! The monitor's view of a player in a headset. It is cut from one eye's picture, and turned
//! within it to be level and steady, so the scene is not drawn a third time.

use bevy::{
    camera::{CameraUpdateSystems, visibility::RenderLayers},
    prelude::*,
    render::camera::CameraRenderGraph,
};
use parapet_core::math::Side;

use crate::{
    eye::{Eye, HiddenArea},
    passes::{EyeCrop, SpectatorGraph},
    tuning::RenderTuning,
};

/// Steps of a bisection, each of which halves its error.
const STEPS: u8 = 10;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        crop_eye.after(TransformSystems::Propagate).after(CameraUpdateSystems),
    );
}

/// A camera that shows what that eye sees. It turns toward its own rotation, and widens to its own
/// field of view, as far as the eye's picture allows.
#[derive(Component)]
#[require(
    Camera,
    CameraRenderGraph = CameraRenderGraph::new(SpectatorGraph),
    EyeCrop,
    Msaa::Off,
    Projection,
    RenderLayers = RenderLayers::none()
)]
pub struct Spectator(pub Side);

fn crop_eye(
    tuning: Res<RenderTuning>,
    spectator: Single<(&Spectator, &Camera, &GlobalTransform, &mut EyeCrop)>,
    eyes: Query<(&Eye, &Camera, &GlobalTransform, &HiddenArea)>,
) {
    let (&Spectator(side), camera, wanted, mut crop) = spectator.into_inner();
    let eye = eyes.iter().find(|it| *it.0 == Eye(side)).filter(|_| camera.is_active);
    if let Some((_, eye, place, hidden)) = eye {
        let picture = EyePicture { clip_from_view: eye.clip_from_view(), hidden };
        let lens = camera.clip_from_view();
        let widest = vec2(lens.x_axis.x, lens.y_axis.y).recip();
        let turn = place.rotation().inverse() * wanted.rotation();
        let rays = picture.fit(widest, turn, tuning.spectator_crop.0);
        *crop = EyeCrop { side, source_from_target: picture.uv_from_ray() * rays };
    }
}

struct EyePicture<'a> {
    clip_from_view: Mat4,
    hidden: &'a HiddenArea,
}

impl EyePicture<'_> {
    /// From a point of the window to a ray from the eye. `widest` is the tangents of half its view.
    fn fit(&self, widest: Vec2, turn: Quat, crop: f32) -> Mat3 {
        let rays = |half: Vec2, turn: Quat| {
            let ahead = Mat3::from_cols(
                Vec3::X * 2.0 * half.x,
                Vec3::NEG_Y * 2.0 * half.y,
                vec3(-half.x, half.y, -1.0),
            );
            Mat3::from_quat(turn) * ahead
        };
        let half =
            widest * largest(|share| self.covers(rays(widest * share / crop, Quat::IDENTITY)));
        let turned = |share| rays(half, Quat::IDENTITY.slerp(turn, share));
        turned(largest(|share| self.covers(turned(share))))
    }

    fn covers(&self, rays: Mat3) -> bool {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].into_iter().all(|corner| {
            let ray = rays * corner.extend(1.0);
            let is_on_picture =
                self.clip_from_view.project_point3(ray).xy().abs().max_element() <= 1.0;
            ray.z < 0.0 && is_on_picture && !self.hidden.contains(ray.xy() / -ray.z)
        })
    }

    fn uv_from_ray(&self) -> Mat3 {
        let Mat4 { x_axis, y_axis, z_axis, .. } = self.clip_from_view;
        let uv_from_clip =
            Mat3::from_scale_angle_translation(vec2(0.5, -0.5), 0.0, Vec2::splat(0.5));
        uv_from_clip * Mat3::from_cols(x_axis.xyw(), y_axis.xyw(), z_axis.xyw())
    }
}

/// The largest share, from 0 to 1, for which it holds.
fn largest(holds: impl Fn(f32) -> bool) -> f32 {
    if holds(1.0) {
        return 1.0;
    }
    (1..=STEPS)
        .map(|step| 0.5_f32.powi(step.into()))
        .fold(0.0, |found, more| if holds(found + more) { found + more } else { found })
}

#[cfg(test)]
mod tests;
