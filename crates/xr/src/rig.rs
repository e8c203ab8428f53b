//! Keeps the headset's cameras on the player.

use bevy::{prelude::*, transform::TransformSystems};
use bevy_mod_xr::{camera::XrProjection, session::XrTrackingRoot};
use parapet_core::courier::{LocalPlayer, Origin};

/// Metres. A sight comes much nearer to the eye than the plugin's own 0.1.
pub const NEAR_PLANE: f32 = 0.02;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, bring_near_plane_in)
        .add_systems(PostUpdate, follow_origin.before(TransformSystems::Propagate));
}

fn bring_near_plane_in(mut eyes: Query<&mut Projection, Added<Projection>>) {
    for mut projection in &mut eyes {
        if let Projection::Custom(custom) = &mut *projection
            && let Some(eye) = custom.get_mut::<XrProjection>()
        {
            eye.near = NEAR_PLANE;
        }
    }
}

fn follow_origin(
    origin: Single<&Origin, With<LocalPlayer>>,
    mut root: Single<&mut Transform, With<XrTrackingRoot>>,
) {
    **root = origin.0.into();
}
