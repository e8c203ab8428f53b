//! Parts, and the city that is built from them.

use parapet_city::Surface;
use parapet_core::level::GrappleNode;

use super::*;
use crate::{measure::*, staging::floor_with};

fn with_part(part: &str, placing: &str) -> Start {
    let mut start =
        floor_with("", &format!(r#"parts: [(part: "mine", at: Xyz(10.0, 0.0, 0.0), {placing})],"#));
    start.files.insert("kit/mine.ron", part.to_owned().into_bytes());
    start
}

const FENCE: &str = "(size: Xyz(0.1, 1.0, 4.0), blocks: [
    (at: Xyz(0.0, 0.95, 0.0), size: Xyz(0.1, 0.1, 4.0), surface: Accent),
    (at: Xyz(0.0, 0.45, -1.95), size: Xyz(0.1, 0.9, 0.1), surface: Dark, every: Metres(2.0)),
])";

#[test]
fn a_part_stretches_its_middle_keeps_its_trim_and_repeats_its_posts() {
    let blocks =
        blocks_of(&mut load(with_part(FENCE, "size: Xyz(0.1, 2.0, 10.0), yaw: Degrees(90.0)")));
    let of = |surface| blocks.iter().filter(move |(block, _)| block.surface == surface);
    let (rail, pose) = of(Surface::Accent).next().unwrap();
    assert_at(rail.size, Vec3::new(0.1, 0.1, 10.0), 1e-4);
    assert_at(pose.pos, Vec3::new(10.0, 1.95, 0.0), 1e-4);
    assert_eq!(of(Surface::Dark).count(), 6);
    for (nth, (post, pose)) in of(Surface::Dark).enumerate() {
        assert_at(post.size, Vec3::new(0.1, 1.9, 0.1), 1e-4);
        assert_at(pose.pos, Vec3::new(5.05 + 1.98 * nth as f32, 0.95, 0.0), 1e-3);
    }
}

#[test]
fn a_part_that_repeats_without_end_is_refused() {
    let start = with_part(&FENCE.replace("Metres(2.0)", "Metres(0.0)"), "");
    let error = Game::new(start, |_| Ok(())).err().unwrap().to_string();
    assert!(error.contains("over the limit of 50000 blocks"), "{error}");
}

#[test]
fn a_city_leaves_clear_lots_empty_keeps_low_ones_low_and_has_a_node_near_every_roof() {
    let mut game = load(floor_with(
        "",
        "city: (seed: 9, street: Altitude(20.0), lots: ((-4, -4), (4, 4)),
        roofs: (Altitude(60.0), Altitude(120.0)), clear: [((0, 0), (1, 0))],
        low: [(((-4, 2), (4, 3)), Altitude(70.0))]),",
    ));
    let blocks = blocks_of(&mut game);
    let world = game.world_mut();
    let nodes: Vec<_> =
        world.query_filtered::<&Pose, With<GrappleNode>>().iter(world).map(|it| it.pos).collect();
    let mut roofs = std::collections::BTreeSet::new();
    for (block, pose) in &blocks {
        let (lot, top) =
            ((pose.pos.xz() / 56.0).round().as_ivec2(), pose.pos + Vec3::Y * block.size.y / 2.0);
        assert!(!(lot.y == 0 && (0..=1).contains(&lot.x)) || top.y < 20.2, "{top}");
        assert!(!((2..=3).contains(&lot.y) && lot.x.abs() <= 4) || top.y < 70.2, "{top}");
        if block.surface.is_tower() {
            assert!(nodes.iter().any(|node| node.y > top.y && node.distance(top) < 35.0));
            roofs.insert((lot.abs().max_element() > 4, top.y as i32));
        }
    }
    for is_skyline in [false, true] {
        assert!(roofs.iter().filter(|it| it.0 == is_skyline).count() > 25, "the heights vary");
    }
}
