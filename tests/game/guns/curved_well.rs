//! A well that is an arc, for a magazine that is curved all the way to its lips.

use serde_json::json;

use super::prelude::*;

const MODEL: &str = "models/rifle.glb";
const BEND: f32 = 24.0;
const RADIUS: f32 = 0.2;

/// Turns the rifle's seat that many degrees round the arc's centre, toward the mouth.
fn on_arc(seat: Pose, degrees: f32) -> Pose {
    Pose::about(seat.pos - Vec3::Z * RADIUS, pitched(degrees)) * seat
}

fn with_curved_well() -> Shooter {
    let mouth = on_arc(Shooter::new("rifle").design.well.seat, BEND);
    let mut start = start_with("");
    let (mut document, rest) = split_glb(start.files.bytes(MODEL).unwrap());
    let mut nodes = document["nodes"].as_array_mut().unwrap().iter_mut();
    *nodes.find(|node| node["name"] == "well_mouth").unwrap() =
        json!({"name": "well_mouth", "translation": mouth.pos, "rotation": mouth.rot});
    let model = join_glb(&document, rest);
    start.files.insert(MODEL, model);
    Shooter::from_start(start, "rifle")
}

/// Returns how far round the arc the magazine was in each frame that it was in the well.
fn degrees_along_arc(frames: &[Moment], gun: Id, magazine: Id) -> Vec<f32> {
    let along = frames.iter().filter_map(|now| {
        let (seat, pose) = (now.item(gun).sockets["well_seat"], now.magazines[&magazine]);
        let degrees = degrees_apart(pose, seat);
        (0.5..BEND - 0.5).contains(&degrees).then(|| {
            assert_at(pose.pos, on_arc(seat, degrees).pos, 0.001);
            degrees
        })
    });
    along.collect()
}

#[test]
fn a_magazine_follows_the_arc_out_by_gravity_and_in_under_a_straight_push() {
    let mut shooter = with_curved_well();
    let (id, old) = (shooter.id, shooter.state().magazine.unwrap());
    let frames = shooter.watch(|shooter| {
        shooter.eject();
    });
    let outward = degrees_along_arc(&frames, id, old);
    assert!(outward.len() > 5 && outward.is_sorted(), "{outward:?}");

    let fresh = shooter.draw_magazine();
    shooter.offer(-CLEAR, Pose::IDENTITY);
    shooter.offer(-0.01, Pose::IDENTITY);
    shooter.run(0.2);
    let push = Pose::at(shooter.socket("well_mouth").up() * 0.13) * shooter.tracked(Side::Left);
    let frames = shooter.watch(|shooter| shooter.move_hand_over(Side::Left, push, 0.6));
    let seated = frames.iter().position(|now| count(&now.events, "magazine_seat") > 0).unwrap();
    let inward = degrees_along_arc(&frames[..seated], id, fresh);
    assert!(inward.len() > 5 && inward.is_sorted_by(|a, b| a >= b), "{inward:?}");
}
