//! The cost of solving one whole body, without the four rays that find the floor.

use std::{hint::black_box, time::Instant};

use bevy::prelude::*;
use parapet_body::{Anatomy, BodySolver};
use parapet_core::{
    Files, Pose, Sided,
    avatar::{Avatar, DrawnHand, Moves},
    data::Tuning,
};

const DT: f32 = 1.0 / 90.0;
const FRAMES: u16 = 9000;
const RUNS: usize = 21;

/// Walking, looking about and waving.
fn avatar_at(time: f32) -> Avatar {
    let feet = Vec3::NEG_Z * 2.0 * time;
    let wave = |rate: f32| {
        Vec3::new((rate * time).sin(), (1.3 * rate * time).sin(), (0.7 * rate * time).cos())
    };
    Avatar {
        feet,
        head: Pose::new(
            feet + Vec3::Y * 1.5 + wave(0.4) * 0.2,
            Quat::from_scaled_axis(wave(1.0) * 0.5),
        ),
        hands: Sided::from_fn(|side| {
            let pose = Pose::new(
                Vec3::new(0.25, 1.1, -0.2) + wave(2.0) * 0.25,
                Quat::from_scaled_axis(wave(3.0)),
            );
            DrawnHand { pose: Pose::at(feet) * pose.for_side(side), ..default() }
        }),
        moves: Moves {
            step_phase: (time / 0.76).fract(),
            step_time: 0.38,
            speed: 2.0,
            ..default()
        },
        ..default()
    }
}

fn main() -> Result {
    let mut files = Files::default();
    files.insert("tuning/anatomy.ron", include_bytes!("../../../assets/tuning/anatomy.ron"));
    files.insert("models/hand_right.glb", include_bytes!("../../../assets/models/hand_right.glb"));
    let anatomy = Anatomy::load(&files)?;
    let avatars: Vec<_> = (0..FRAMES).map(|frame| avatar_at(f32::from(frame) * DT)).collect();
    let mut runs = [(); RUNS].map(|()| {
        let (mut solver, start) = (BodySolver::default(), Instant::now());
        for avatar in &avatars {
            black_box(solver.solve(black_box(avatar), &anatomy, DT, |_| Some(0.0)));
        }
        start.elapsed() / FRAMES.into()
    });
    runs.sort();
    println!("one whole body: {:?} (median of {RUNS} runs of {FRAMES})", runs[RUNS / 2]);
    Ok(())
}
