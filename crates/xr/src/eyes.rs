//! Makes the eyes' cameras, and keeps each one's hidden area as the runtime gives it.

use bevy::{ecs::system::RunSystemOnce, prelude::*, render::render_resource::TextureUsages};
use bevy_mod_openxr::{render::init_views, session::OxrSession};
use bevy_mod_xr::camera::XrCamera;
use openxr as xr;
use parapet_core::math::Side;
use parapet_render::{Eye, HiddenArea};

use crate::{depth::DepthSwapchain, presence::Presence, session::STEREO};

/// Real ones have a few hundred.
const MOST_TRIANGLES: usize = 4096;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, ask_for_hidden_areas);
}

pub fn spawn(world: &mut World) {
    world.run_system_once(init_views::<true>).ok();
    let mut usages = TextureUsages::RENDER_ATTACHMENT;
    usages.set(TextureUsages::TEXTURE_BINDING, world.contains_resource::<DepthSwapchain>());
    let eyes: Vec<_> =
        world.query::<(Entity, &XrCamera)>().iter(world).map(|(eye, it)| (eye, it.0)).collect();
    for (eye, nth) in eyes {
        let camera = Camera3d { depth_texture_usages: usages.into(), ..default() };
        world.entity_mut(eye).insert((Eye(Side::BOTH[nth as usize]), camera));
    }
}

/// Where the runtime cannot say, everything is drawn.
fn ask_for_hidden_areas(
    (session, mut presence): (If<Res<OxrSession>>, If<ResMut<Presence>>),
    mut eyes: Query<(&XrCamera, &mut HiddenArea)>,
) {
    let is_offered = session.instance().exts().khr_visibility_mask.is_some();
    if !is_offered || !presence.is_running || std::mem::replace(&mut presence.is_mask_known, true) {
        return;
    }
    for (&XrCamera(nth), mut hidden) in &mut eyes {
        let kind = xr::VisibilityMaskTypeKHR::HIDDEN_TRIANGLE_MESH;
        let mask = session.get_visibility_mask_khr(STEREO, nth, kind);
        let mask = mask.inspect_err(|why| warn!("The runtime gave no visibility mask: {why}"));
        *hidden = mask.ok().and_then(triangles_of).unwrap_or_default();
    }
}

fn triangles_of(mask: xr::VisibilityMask) -> Option<HiddenArea> {
    let corner = |nth: u32| {
        mask.vertices.get(nth as usize).map(|it| vec2(it.x, it.y)).filter(|it| it.is_finite())
    };
    let triangles = mask.indices.as_chunks().0.iter().take(MOST_TRIANGLES);
    let triangles = triangles.map(|&[a, b, c]| Some([corner(a)?, corner(b)?, corner(c)?]));
    // No lens hides what is straight ahead.
    Some(HiddenArea(triangles.collect::<Option<_>>()?)).filter(|it| !it.contains(Vec2::ZERO))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hidden(corners: [(f32, f32); 3], indices: &[u32]) -> Option<usize> {
        let vertices = corners.map(|(x, y)| xr::Vector2f { x, y }).into();
        triangles_of(xr::VisibilityMask { vertices, indices: indices.into() }).map(|it| it.0.len())
    }

    #[test]
    fn a_mask_that_no_lens_could_have_is_not_used() {
        let corner = [(1.0, 1.0), (0.5, 1.0), (1.0, 0.5)];
        assert_eq!(hidden(corner, &[0, 1, 2, 0, 0, 0]), Some(2));
        assert_eq!(hidden(corner, &[0, 1, 3]), None);
        assert_eq!(hidden([(1.0, 1.0), (f32::NAN, 1.0), (1.0, 0.5)], &[0, 1, 2]), None);
        assert_eq!(hidden([(1.0, 1.0), (-1.0, 1.0), (0.0, -1.0)], &[0, 1, 2]), None);
    }
}
