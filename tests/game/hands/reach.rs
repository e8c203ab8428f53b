//! One rule says what a closing hand takes, and shows it first.

use proptest::prelude::*;

use super::*;

/// A table with a mug and a pistol on it, beside a lever and under a rung.
fn crowded() -> Player {
    let fields = r#"
        things: [("mug", (at: Xyz(-0.2, 0.9, -0.48)))],
        guns: [("pistol", (at: Xyz(0.15, 0.92, -0.55), roll: Degrees(90.0)))],
        mechanisms: [(kind: "lever", spot: (at: Xyz(0.45, 1.0, -0.7)))],
        fittings: [(at: Xyz(0.0, 1.3, -0.6), size: Xyz(0.04, 0.04, 1.0), yaw: Degrees(90.0), shape: Pipe)],"#;
    among(TABLE, fields)
}

#[test]
fn the_nearest_wins_and_a_mug_wins_over_the_edge_that_it_stands_at() {
    let mut player = crowded();
    let lever = player.mechanism("lever").handles[0];
    for (point, kind) in [
        (Vec3::new(-0.2, 0.96, -0.38), "item"),
        (Vec3::new(-0.7, 0.95, -0.38), "ledge"),
        (Vec3::new(-0.3, 1.3, -0.55), "bar"),
        (lever, "handle"),
    ] {
        player.hand_to(Side::Right, point);
        assert_eq!(player.would_take(Side::Right), Some(kind));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_hand_takes_what_was_shown(x in -0.5..0.6_f32, y in 0.95..1.4_f32, z in -0.7..-0.3_f32, is_left: bool) {
        let (mut player, side) = (crowded(), if is_left { Side::Left } else { Side::Right });
        player.hand_to(side, Vec3::new(x, y, z));
        let shown = player.now.player.grips[side].reach.clone().filter(|it| it.kind != "belt");
        player.grip(side, true);
        prop_assert_eq!(player.now.hand(side).holding, shown.as_ref().and_then(|it| it.id));
        prop_assert_eq!(player.is_on(side), shown.map(|it| it.kind).filter(|it| *it != "item"));
    }
}
