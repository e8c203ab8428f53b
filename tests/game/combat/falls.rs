//! Hard landings.

use super::*;

fn drop_from(player: &mut Player, height: f32) {
    player.move_to(Vec3::Y * height);
    player.run_until(20.0, |now| now.player.pos.y < 0.01);
    player.run(0.1);
}

fn damage(height: f32, act: fn(&mut Player)) -> f32 {
    let mut player = Player::new();
    act(&mut player);
    drop_from(&mut player, height);
    assert!(player.take("hit").iter().all(|hit| hit["cause"] == "fall"));
    100.0 - player.now.player.health
}

#[test]
fn a_short_fall_is_free_and_a_long_one_hurts_by_its_height() {
    let [short, long, longer, longest] = [12.0, 25.0, 50.0, 200.0].map(|it| damage(it, |_| {}));
    assert!(short == 0.0 && long > 5.0 && longer > 2.0 * long, "{short}, {long}, {longer}");
    assert_eq!(longest, 100.0);
}

#[test]
fn a_roll_takes_most_of_the_harm_and_heavy_mass_all_of_it() {
    let rolled = damage(50.0, |player| player.hold(Action::Crouch));
    assert_near(rolled / damage(50.0, |_| {}), 0.25, 0.03);
    assert_eq!(damage(50.0, |player| player.become_mass(Mass::Heavy)), 0.0);
}

#[test]
fn a_heavy_landing_staggers_the_guards_near_it_but_not_those_far_off_or_behind_a_wall() {
    for mass in [Mass::Heavy, Mass::Default] {
        let mut player = Player::new();
        player.add_wall(1.5, 3.0);
        player.become_mass(mass);
        player.post_blind(Vec3::X * 3.0, 90.0);
        player.post_blind(Vec3::X * -7.0, -90.0);
        player.post_blind(ahead(3.0), FACING);
        drop_from(&mut player, 6.0);
        let reactions = player.take("impaired");
        let staggered = reactions.iter().filter(|it| it["reaction"] == "stagger");
        let staggered: Vec<_> = staggered.map(|it| it["target"].as_u64().unwrap()).collect();
        if mass == Mass::Default {
            assert!(reactions.is_empty());
            continue;
        }
        assert_eq!(staggered, [player.guard().id.0]);
        player.run(1.0);
        assert!(player.guard().pos.x > 3.2 && player.guard().bones["head"].y < 1.45);
    }
}

#[test]
fn a_guard_with_its_back_to_a_heavy_landing_is_thrown_away_from_it_too() {
    let mut player = Player::new();
    player.become_mass(Mass::Heavy);
    player.post_blind(ahead(3.0), BACK_TURNED);
    drop_from(&mut player, 6.0);
    player.run(1.0);
    assert!(player.guard().pos.z < -3.2, "{}", player.guard().pos);
}
