use std::f32::consts::PI;

use bevy::light::CascadeShadowConfigBuilder;
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const RANGE: f32 = 150.0;

fn config() -> CascadeShadowConfig {
    let (num_cascades, first_cascade_far_bound, maximum_distance) = (3, 7.0, RANGE);
    CascadeShadowConfigBuilder {
        num_cascades,
        first_cascade_far_bound,
        maximum_distance,
        ..default()
    }
    .build()
}

/// Canted outward, so that each sees much that the other does not.
fn eyes(head: Transform) -> [(GlobalTransform, Projection); 2] {
    [-1.0, 1.0].map(|side| {
        let eye = Transform::from_xyz(0.032 * side, 0.0, 0.0)
            .with_rotation(Quat::from_rotation_y(-0.2 * side));
        ((head * eye).into(), PerspectiveProjection { fov: 1.8, ..default() }.into())
    })
}

fn rotation() -> impl Strategy<Value = Quat> {
    [-PI..PI, -PI..PI, -PI..PI].prop_map(|[a, b, c]| Quat::from_euler(EulerRot::YXZ, a, b, c))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..default() })]

    #[test]
    fn whatever_either_eye_sees_within_range_is_on_its_map(
        (head, sun) in (rotation(), rotation()),
        place in [-500.0..500.0_f32, -50.0..50.0, -500.0..500.0],
        (side, x, y, depth) in (0..2_usize, -1.0..1.0_f32, -1.0..1.0_f32, 0.0..1.0_f32),
    ) {
        let (config, eyes) = (config(), eyes(Transform::from_translation(place.into()).with_rotation(head)));
        let cascades = fit(&eyes.each_ref().map(|it| (&it.0, &it.1)), &config, sun, 2048.0);
        let ray = (vec2(x, y) * 0.9_f32.tan()).extend(-1.0);
        let seen = ray.normalize() * 0.5.lerp(0.99 * RANGE, depth * depth);
        let nth = config.bounds.partition_point(|far| *far <= -seen.z);
        let on_map = cascades[nth].clip_from_world.project_point3(eyes[side].0.transform_point(seen));
        prop_assert!(on_map.xy().abs().max_element() <= 1.0 && (0.0..=1.0).contains(&on_map.z), "{on_map}");
    }

    #[test]
    fn texels_hold_still_as_the_head_moves(
        (sun, first, second) in (rotation(), rotation(), rotation()),
        step in -3.0..3.0_f32,
    ) {
        let [before, after] = [(first, 0.0), (second, step)].map(|(head, x)| {
            let eyes = eyes(Transform::from_xyz(x, 1.7, 0.0).with_rotation(head));
            fit(&eyes.each_ref().map(|it| (&it.0, &it.1)), &config(), sun, 2048.0)
        });
        for (before, after) in before.iter().zip(&after) {
            let [from, to] = [before, after].map(|it| it.clip_from_world.project_point3(Vec3::ZERO).xy() * 1024.0);
            prop_assert_eq!(before.texel_size, after.texel_size);
            prop_assert!((to - from).abs_diff_eq((to - from).round(), 0.01), "{}", to - from);
        }
    }
}
