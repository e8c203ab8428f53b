//! Healing, going down, and the return to the checkpoint.

use super::*;

fn is_down(now: &Snapshot) -> bool {
    now.player.mode == Mode::Down
}

#[test]
fn health_comes_back_only_after_a_spell_without_harm() {
    let mut player = Player::at_hz(SLOW_HZ);
    player.post("patrol", ahead(6.0), FACING);
    let mut health = 100.0;
    while health > 40.0 {
        player.step();
        assert!(player.now.player.health <= health && player.now.time < 15.0);
        health = player.now.player.health;
    }
    player.move_to(FAR_AWAY);
    health = player.now.player.health;
    assert_near(player.time_until(10.0, |now| now.player.health > health).unwrap(), 6.0, 0.2);
    player.run(10.0);
    assert_eq!(player.now.player.health, 100.0);
}

#[test]
fn a_player_who_is_down_cannot_walk_or_fight_and_is_shot_no_more() {
    let mut shooter = Shooter::new("pistol");
    shooter.post("patrol", ahead(1.3), FACING);
    shooter.run_until(15.0, is_down);
    shooter.run(0.2);
    shooter.take_events();
    shooter.controls.movement = Vec2::X;
    shooter.pull_trigger();
    shooter.tap(Action::Strike);
    shooter.run(2.0);
    let events = shooter.take_events();
    assert_eq!(["shot", "hit", "guard_shot"].map(|kind| count(&events, kind)), [0; 3]);
    assert_eq!(causes(&events, "refused")[..2], ["down"; 2]);
    assert_at(shooter.feet(), Vec3::ZERO, 0.01);
}

#[test]
fn going_down_alone_restores_the_player_the_guards_the_glass_and_the_pouch() {
    let mut shooter = Shooter::from_start(floor_with(&pane_at(3.0), ""), "pistol");
    shooter.post_blind(ahead(6.0), FACING);
    shooter.post("patrol", Vec3::new(20.0, 0.0, 0.0), -90.0);
    let first = shooter.now.clone();
    shooter.shoot(head_of(0));
    shooter.eject();
    shooter.draw_magazine();
    shooter.insert(Pose::IDENTITY);
    shooter.move_to(Vec3::X * 5.0);
    shooter.run_until(30.0, is_down);
    assert!(shooter.guard().health == 0.0 && shooter.now.panes[0].health == 0.0);
    assert_ne!(shooter.now.player.reserve, first.player.reserve);
    let rifles = |now: &Snapshot| now.items.iter().filter(|item| item.kind == "rifle").count();
    assert_eq!(rifles(&shooter.now), 1);

    assert_near(shooter.time_until(5.0, has("retry")).unwrap(), 3.0, 0.1);
    shooter.run(3.0);
    let now = &shooter.now;
    assert_eq!((now.player.health, now.player.mode, rifles(now)), (100.0, Mode::Ground, 0));
    assert_eq!((&now.panes, &now.player.reserve), (&first.panes, &first.player.reserve));
    assert_at(now.player.pos, Vec3::ZERO, 0.01);
    for (guard, was) in now.guards.iter().zip(&first.guards) {
        assert_eq!((guard.state, guard.health, guard.suspicion), (Alert::Calm, was.health, 0.0));
        assert_at(guard.bones["head"], was.bones["head"], 0.15);
    }
    shooter.controls.movement = Vec2::Y;
    shooter.run(2.5);
    assert!(shooter.feet().z > -3.0, "the pane is not solid again");
    shooter.controls.movement = Vec2::ZERO;
    shooter.run(0.5);
    shooter.shoot(head_of(0));
    shooter.run(3.0);
    assert!(shooter.guard().bones["head"].y < 0.5, "it cannot be killed again");
}
