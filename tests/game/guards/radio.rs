//! How one guard's knowledge reaches another.

use super::prelude::*;

/// The first guard has just seen the player. The second is out of earshot, and blind.
fn spotted() -> Shooter {
    let mut shooter = Shooter::arm(tough_player(open_floor()), "smg", Side::Right);
    // In one frame, so that they share a navigation mesh as a level's guards do.
    for (pos, yaw, blind) in [(ahead(8.0), FACING, false), (ahead(60.0), BACK_TURNED, true)] {
        shooter.command(GameCommand::Guard { kind: "patrol".into(), pos, yaw, blind });
    }
    shooter.run_until(5.0, is(Alert::Fighting));
    shooter
}

fn is_told(now: &Snapshot) -> bool {
    now.guards[1].state != Alert::Calm
}

#[test]
fn a_call_reaches_another_guard_only_after_a_delay_and_brings_it_to_the_place() {
    let mut shooter = spotted();
    assert_near(shooter.time_until(5.0, is_told).unwrap(), 2.5, 0.1);
    assert_eq!(shooter.now.guards[1].state, Alert::Searching);
    shooter.run_until(20.0, |now| now.guards[1].pos.length() < 2.0);
}

#[test]
fn a_caller_who_dies_first_tells_nobody() {
    let mut shooter = spotted();
    shooter.shoot(head_of(0));
    shooter.run(0.3);
    shooter.shoot(head_of(0));
    assert_eq!(shooter.guard().state, Alert::Dead);
    assert_eq!(shooter.time_until(10.0, is_told), None);
}

#[test]
fn only_the_first_call_of_each_alarm_shows_and_sounds() {
    let mut shooter = spotted();
    for _ in 0..2 {
        let frames = shooter.snapshots_for(20.0);
        let shown = frames.iter().filter(|now| now.guards[0].activity == Activity::Radioing);
        let seconds = shown.count() as f32 * shooter.dt();
        assert!((0.5..2.5).contains(&seconds), "{seconds}");
        let sounds = shooter.take("sound");
        assert_eq!(sounds.iter().filter(|it| it["file"] == "sounds/guard_radio.wav").count(), 1);

        shooter.move_to(FAR_AWAY);
        shooter.player.run(70.0);
        shooter.move_to(Vec3::ZERO);
        shooter.run_until(5.0, is(Alert::Fighting));
    }
}
