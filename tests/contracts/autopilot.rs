//! The autopilot itself: its steps, its failures and its routines.

use parapet_autopilot::{Autopilot, Next, Routine};
use parapet_core::{Frame, GameCommand, Settings};

use crate::prelude::*;

/// Runs it to its end or for that many frames. Returns how many frames and snapshots it took.
fn run(player: &mut Player, autopilot: &mut Autopilot, frames: usize) -> (usize, usize) {
    let mut snapshots = 0;
    for frame in 0..frames {
        let look = || {
            snapshots += 1;
            player.game.snapshot()
        };
        match autopilot.next_controls(HZ.recip(), look) {
            Next::Controls(controls) => {
                controls.check().unwrap();
                player.run_frame(controls);
            }
            Next::Finished(_) => return (frame, snapshots),
        }
    }
    (frames, snapshots)
}

#[test]
fn a_step_runs_its_frames_and_takes_one_snapshot() {
    let mut player = Player::on("flat");
    let mut autopilot = Autopilot::new(player.tuning, async |mut pilot| pilot.step_for(1.0).await);
    // The first frame and snapshot start the pilot.
    assert_eq!(run(&mut player, &mut autopilot, 1000), (1 + 45, 1 + 1));
}

#[test]
fn a_stuck_route_says_why_and_stays_finished() {
    let mut player = Player::on("flat");
    let mut autopilot =
        Autopilot::new(player.tuning, async |mut pilot| pilot.climb(at(0.0, 3.0, -2.0)).await);
    run(&mut player, &mut autopilot, 1000);
    let Next::Finished(Err(stuck)) = autopilot.next_controls(HZ.recip(), || unreachable!()) else {
        panic!("it has climbed a wall that is not there");
    };
    let message = stuck.to_string();
    assert!(message.starts_with("7 s ran out while walking to the wall under (0.0, 3.0, -2.0)"));
    assert!(message.contains("by way of: (0.0, ") && message.contains("footstep"), "{message}");
}

#[test]
fn the_sweep_takes_a_gun_and_fires_on_through_reloads_with_few_snapshots() {
    let mut player = Player::on("range");
    let settings = GameCommand::Settings(Settings { assisted_reload: true, ..default() });
    player.game.run(Frame { commands: vec![settings], ..default() });
    let mut autopilot = Routine::Sweep.start(player.tuning, 0);
    let mut shots = Vec::new();
    let mut snapshots = 0;
    for _ in 0..16 * HZ as usize {
        let look = || {
            let now = player.game.snapshot();
            shots.extend(now.events.iter().filter(|it| it["type"] == "shot").map(|_| now.time));
            snapshots += 1;
            now
        };
        let Next::Controls(controls) = autopilot.next_controls(HZ.recip(), look) else {
            panic!("it has stopped");
        };
        player.run_frame(controls);
    }
    // The nearest gun is the pistol, which fires once for each pull.
    assert_eq!(shots.iter().filter(|&&time| time > 4.0).count(), 3 * 4, "{shots:?}");
    assert!(snapshots < 16 * 4, "{snapshots} snapshots");
}
