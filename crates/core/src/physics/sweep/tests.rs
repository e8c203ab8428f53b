//! A sweep stops where the capsule first touches, and never misses.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::*;

/// From points along the capsule's axis. It is too large by less than 8 mm.
fn gap(solid: &SolidBox, capsule: &Capsule, centre: Vec3) -> f32 {
    let half_axis = Vec3::Y * capsule.half_height();
    let on_axis = (-40..=40).map(|nth| centre + half_axis * nth as f32 / 40.0);
    on_axis.map(|it| solid.distance_to(it)).fold(f32::MAX, f32::min) - capsule.radius
}

#[test]
fn a_wall_of_any_size_that_is_met_squarely_is_never_missed() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for half in [2.0, 200.0].repeat(20_000) {
        let wall = SolidBox { pose: Pose::at(Vec3::Z * half), half_size: Vec3::splat(half) };
        let capsule = Capsule::new_y(rng.random_range(0.0..0.6), 0.25);
        let apart = rng.random_range(0.002..1.5);
        let from = Vec3::new(0.0, rng.random_range(-1.0..1.0), -0.25 - apart);
        let contact = sweep(&wall, &capsule, from, Dir3::Z, 2.0).unwrap();
        assert!((contact.distance - apart).abs() < 1e-4 && contact.normal == Vec3::NEG_Z);
    }
}

#[test]
fn a_sweep_at_any_box_is_clear_until_its_contact_and_touches_there() {
    let (mut rng, mut contacts) = (ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..2_000 {
        let mut random = || Vec3::from([(); 3].map(|()| rng.random_range(-1.0..1.0)));
        let pose = Pose::turned(Quat::from_scaled_axis(random() * 3.0));
        let solid = SolidBox { pose, half_size: random().abs() + 0.01 };
        let capsule = Capsule::new_y(random().x.max(0.0) * 0.6, 0.25);
        let from = random().normalize() * 3.0;
        let way = Dir3::new(random() * 1.5 - from).unwrap();
        let gap_at = |distance: f32| gap(&solid, &capsule, from + way * distance);
        let contact = sweep(&solid, &capsule, from, way, 4.0);
        let clear = contact.map_or(4.0, |it| it.distance);
        assert!((0..=40).all(|nth| gap_at(clear * nth as f32 / 40.0) > -1e-4), "{solid:?} {from}");
        if let Some(Contact { distance, normal }) = contact {
            let backed_off = gap(&solid, &capsule, from + way * distance + normal * 0.1);
            assert!(gap_at(distance) < 8e-3 && backed_off > 0.0999, "{solid:?} {from}");
            contacts += 1;
        }
    }
    assert!((500..1_500).contains(&contacts), "{contacts}");
}

#[test]
fn a_capsule_that_is_in_a_box_can_leave_it_and_go_no_deeper() {
    let wall = SolidBox { pose: Pose::at(Vec3::Z * 2.0), half_size: Vec3::splat(2.0) };
    for (capsule, z) in [(ball(0.1), -0.05), (ball(0.1), 0.3), (Capsule::new_y(0.5, 0.25), 0.3)] {
        let toward = |way| sweep(&wall, &capsule, Vec3::Z * z, way, 1.0).map(|it| it.distance);
        assert_eq!([Dir3::Z, Dir3::NEG_Z, Dir3::X].map(toward), [Some(0.0), None, None]);
    }
}
