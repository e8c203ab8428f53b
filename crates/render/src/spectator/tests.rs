use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const WINDOW: Vec2 = vec2(1.13, 0.64);

/// A right eye, which sees less toward the nose, through a lens that hides the corners.
fn with_picture<T>(test: impl FnOnce(EyePicture) -> T) -> T {
    let (min, max) = (vec2(-0.84, -1.43), vec2(1.38, 0.97));
    let corners = [min, vec2(min.x, max.y), vec2(max.x, min.y), max];
    let cut =
        |at: Vec2| [at, at - Vec2::X * at.x.signum() * 0.6, at - Vec2::Y * at.y.signum() * 0.6];
    let clip_from_view = Mat4::frustum_rh(min.x, max.x, min.y, max.y, 1.0, 100.0);
    test(EyePicture { clip_from_view, hidden: &HiddenArea(corners.map(cut).into()) })
}

#[test]
fn a_small_tilt_or_shake_of_the_head_is_taken_out_whole() {
    let turn = Quat::from_euler(EulerRot::YXZ, 0.02, -0.02, 0.05);
    let rays = with_picture(|picture| picture.fit(WINDOW, turn, 0.86));
    let [middle, left, right] =
        [0.5, 0.0, 1.0].map(|u| turn.inverse() * (rays * vec3(u, 0.5, 1.0)));
    assert!(middle.abs_diff_eq(Vec3::NEG_Z, 1e-4) && left.y.abs() < 1e-4, "{middle} {left}");
    assert!(left.angle_between(right).to_degrees() > 65.0);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..default() })]

    #[test]
    fn however_the_head_turns_the_window_shows_only_what_was_drawn(
        [yaw, pitch, roll] in [-3.1..3.1_f32, -1.5..1.5, -1.5..1.5],
        (u, v) in (0.0..=1.0_f32, 0.0..=1.0_f32),
    ) {
        with_picture(|picture| {
            let turn = Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
            let ray = picture.fit(WINDOW, turn, 0.86) * vec3(u, v, 1.0);
            let uv = picture.uv_from_ray() * ray;
            prop_assert!(Rect::new(0.0, 0.0, 1.0, 1.0).contains(uv.xy() / uv.z), "{uv}");
            prop_assert!(!picture.hidden.contains(ray.xy() / -ray.z));
            Ok(())
        })?;
    }
}
