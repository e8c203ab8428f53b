//! Fits the sun's shadow maps, and draws one set of them for both eyes. Bevy would draw a set for
//! each, though into the same texture.

use bevy::{
    camera::primitives::{CascadesFrusta, Frustum},
    light::{
        CascadeShadowConfig, Cascades, DirectionalLightShadowMap, SimulationLightSystems,
        cascade::Cascade,
    },
    pbr::{LightEntity, ShadowView, ViewLightEntities, prepare_lights},
    prelude::*,
    render::{Render, RenderApp, RenderSystems, view::ExtractedView},
};
use parapet_core::math::Side;

use crate::eye::Eye;

pub fn plugin(app: &mut App) {
    use SimulationLightSystems::*;
    app.add_systems(
        PostUpdate,
        (
            fit_cascades.after(UpdateDirectionalLightCascades).before(UpdateLightFrusta),
            share_cascades.after(CheckLightVisibility),
        ),
    );
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let skip = skip_second_pass.after(prepare_lights).in_set(RenderSystems::CreateViews);
        renderer.add_systems(Render, skip);
    }
}

/// The right eye is left with none, so that nothing is culled for it.
fn fit_cascades(
    map: Res<DirectionalLightShadowMap>,
    cameras: Query<(&GlobalTransform, &Projection, Option<&Eye>), With<Camera3d>>,
    eyes: Query<(&GlobalTransform, &Projection), With<Eye>>,
    mut suns: Query<(&GlobalTransform, &CascadeShadowConfig, &mut Cascades)>,
) {
    for (sun, config, mut all) in &mut suns {
        all.cascades.retain(|&camera, cascades| {
            let views: Vec<_> = match cameras.get(camera) {
                Ok((place, lens, None)) => vec![(place, lens)],
                Ok((.., Some(Eye(Side::Left)))) => eyes.iter().collect(),
                Ok((.., Some(Eye(Side::Right)))) | Err(_) => return false,
            };
            *cascades = fit(&views, config, sun.rotation(), map.size as f32);
            true
        });
    }
}

fn fit(
    views: &[(&GlobalTransform, &Projection)],
    config: &CascadeShadowConfig,
    sun: Quat,
    texels: f32,
) -> Vec<Cascade> {
    let to_light = |point: Vec3| sun.inverse() * point;
    let head =
        views.iter().map(|(it, _)| to_light(it.translation())).sum::<Vec3>() / views.len() as f32;
    let overlapped = config.bounds.iter().map(|far| far * (1.0 - config.overlap_proportion));
    let nears = [config.minimum_distance].into_iter().chain(overlapped);
    let cascade = |(near, &far): (f32, &f32)| {
        let corners: Vec<_> = views
            .iter()
            .flat_map(|(place, lens)| {
                lens.get_frustum_corners(-near, -far)
                    .map(|it| to_light(place.transform_point(it.into())))
            })
            .collect();
        // This does not change as the head turns, so neither does the size of a texel.
        let spans = corners.iter().flat_map(|a| corners.iter().map(|b| a.distance_squared(*b)));
        let width = spans.fold(0.0, f32::max).sqrt().ceil();
        // Shadows end at that distance every way, which a wide view's corners are far beyond.
        if Some(&far) == config.bounds.last() && width > 2.0 * far {
            return square_cascade(head - far, head + far, 2.0 * far, sun, texels);
        }
        let (min, max) = corners
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(min, max), &it| (min.min(it), max.max(it)));
        square_cascade(min, max, width, sun, texels)
    };
    nears.zip(&config.bounds).map(cascade).collect()
}

/// Round that box, which is in the sun's frame. It moves by whole texels, so edges do not crawl.
fn square_cascade(min: Vec3, max: Vec3, width: f32, sun: Quat, texels: f32) -> Cascade {
    let texel_size = width / texels;
    let origin = ((min.midpoint(max).xy() / texel_size).round() * texel_size).extend(max.z);
    let half = width / 2.0;
    // Depth is reversed.
    let clip_from_cascade = Mat4::orthographic_rh(-half, half, -half, half, max.z - min.z, 0.0);
    let cascade_from_world = Mat4::from_rotation_translation(sun.inverse(), -origin);
    Cascade {
        world_from_cascade: Mat4::from_rotation_translation(sun, sun * origin),
        clip_from_cascade,
        clip_from_world: clip_from_cascade * cascade_from_world,
        texel_size,
    }
}

fn share_cascades(
    eyes: Query<(Entity, &Eye)>,
    mut suns: Query<(&mut Cascades, &mut CascadesFrusta)>,
) {
    let eye = |side| eyes.iter().find(|it| *it.1 == Eye(side)).map(|it| it.0);
    let Some((left, right)) = eye(Side::Left).zip(eye(Side::Right)) else {
        return;
    };
    for (mut all, mut frusta) in &mut suns {
        if let Some(shared) = all.cascades.get(&left).cloned() {
            frusta.frusta.insert(right, vec![Frustum::default(); shared.len()]);
            all.cascades.insert(right, shared);
        }
    }
}

fn skip_second_pass(mut commands: Commands, mut eyes: Query<(&Eye, &mut ViewLightEntities)>) {
    for (_, mut shadow_views) in eyes.iter_mut().filter(|it| *it.0 == Eye(Side::Right)) {
        for view in shadow_views.lights.drain(..) {
            commands.entity(view).try_remove::<(ShadowView, ExtractedView, LightEntity)>();
        }
    }
}

#[cfg(test)]
mod tests;
