//! A course for each kind of link, which both couriers and guards are sent over.

use parapet_guards::Move;

use super::prelude::*;

pub struct Course {
    pub by: Move,
    pub start: Start,
    pub from: Vec3,
    pub to: Vec3,
}

/// A level's entry for a block that stands on the floor, between two distances ahead.
pub fn block(near: f32, far: f32, height: f32, width: f32) -> String {
    let (y, z, depth) = (height / 2.0, -near.midpoint(far), far - near);
    format!("(at: Xyz(0.0, {y:?}, {z:?}), size: Xyz({width:?}, {height:?}, {depth:?})),")
}

/// Two roofs that are too high to jump down from. The second starts that far beyond the first.
pub fn roofs(gap: f32, rise: f32) -> String {
    block(-6.0, 8.0, 20.0, 8.0) + &block(8.0 + gap, 26.0, 20.0 + rise, 8.0)
}

pub fn ladder(height: f32) -> Course {
    let part = format!(
        r#"parts: [(part: "ladder", at: Xyz(1.0, 0.0, -8.0), size: Xyz(0.56, {height:?}, 0.3))],"#
    );
    let start = floor_with(&block(8.0, 26.0, height, 8.0), &part);
    Course { by: Move::Ladder, start, from: Vec3::ZERO, to: ahead(20.0).with_y(height) }
}

/// Each can be crossed only by its move.
pub fn courses() -> Vec<Course> {
    let course = |by, start, from: f32, to: f32| Course {
        by,
        start,
        from: Vec3::Y * from,
        to: ahead(20.0).with_y(to),
    };
    let of_blocks = |blocks: String| floor_with(&blocks, "");
    let across = |part: &str, depth: f32| {
        let size = format!("size: Xyz({depth:?}, 1.1, 120.0), yaw: Degrees(90.0)");
        floor_with("", &format!(r#"parts: [(part: "{part}", at: Xyz(0.0, 0.0, -8.0), {size})],"#))
    };
    vec![
        course(Move::Drop, of_blocks(block(-6.0, 8.0, 6.0, 8.0)), 6.0, 0.0),
        course(Move::Jump, of_blocks(roofs(6.0, 0.0)), 20.0, 20.0),
        course(Move::JumpToLedge, of_blocks(roofs(5.0, 2.5)), 20.0, 22.5),
        course(Move::Vault, across("railing", 0.1), 0.0, 0.0),
        course(Move::Vault, across("balustrade", 0.2), 0.0, 0.0),
        course(Move::Vault, across("planter", 1.2), 0.0, 0.0),
        course(Move::Vault, across("table", 0.9), 0.0, 0.0),
        course(Move::Climb, of_blocks(block(8.0, 26.0, 4.0, 8.0)), 0.0, 4.0),
        ladder(8.0),
    ]
}
