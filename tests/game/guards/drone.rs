//! The guard who flies.

use super::{geometry::Walls, indoors::*, prelude::*};

#[test]
fn it_finds_and_hurts_a_player_who_is_in_the_air() {
    let mut player = Player::at_hz(SLOW_HZ);
    player.become_mass(Mass::Light);
    player.move_to(Vec3::Y * 60.0);
    player.post("drone", Vec3::new(0.0, 60.0, -18.0), FACING);
    player.run_until(10.0, |now| now.player.health < 90.0);
    assert!(player.now.player.mode == Mode::Air && player.feet().y > 40.0);
}

#[test]
fn it_keeps_its_distance_and_circles_its_enemy() {
    for metres in [3.0, 22.0] {
        let mut player = tough_player(open_floor());
        player.post("drone", ahead(metres).with_y(3.0), FACING);
        player.run(12.0);
        let places: Vec<_> =
            player.snapshots_for(25.0).iter().map(|now| now.guards[0].pos).collect();
        assert!(places.iter().all(|pos| (8.0..12.0).contains(&pos.xz().length()) && pos.y > 3.0));
        let swept: f32 = places.windows(2).map(|it| it[0].xz().angle_to(it[1].xz())).sum();
        assert!(swept.abs().to_degrees() > 180.0, "{swept}");
    }
}

#[test]
fn it_gets_round_a_wall_to_a_noise_and_home_again() {
    let tower = "(at: Xyz(0.0, 40.0, -5.0), size: Xyz(8.0, 80.0, 0.5)),";
    let mut shooter = Shooter::arm(tough_player(floor_with(tower, "")), "rifle", Side::Right);
    let (post, walls) = (Vec3::new(0.0, 3.0, -10.0), Walls::of(&mut shooter));
    shooter.post("drone", post, BACK_TURNED);
    shooter.pull_trigger();
    let mut frames = shooter.snapshots_for(10.0);
    assert!(frames.iter().any(has("hit")));
    shooter.move_to(FAR_AWAY);
    frames.extend(shooter.snapshots_for(60.0));
    assert_at(shooter.guard().pos, post, 0.1);
    assert!(frames.iter().all(|now| walls.clearance(now.guards[0].pos) > 0.4));
}

#[test]
fn shot_down_it_falls_to_the_floor() {
    let mut shooter = Shooter::new("pistol");
    shooter.post("drone", Vec3::new(0.0, 6.0, -8.0), BACK_TURNED);
    for _ in 0..2 {
        shooter.shoot(|now| now.guards[0].pos);
        shooter.run(0.1);
    }
    shooter.run(4.0);
    assert_eq!(shooter.guard().state, Alert::Dead);
    assert!((0.0..0.6).contains(&shooter.guard().pos.y));
}

#[test]
fn it_finds_whoever_fires_from_right_under_it() {
    let mut shooter = Shooter::new("pistol");
    shooter.post("drone", Vec3::new(0.0, 6.0, -1.5), BACK_TURNED);
    shooter.pull_trigger();
    shooter.run_until(4.0, is(Alert::Fighting));
}

/// Behind the room, and near enough to hear a rifle through its wall.
const POST: Vec3 = Vec3::new(-8.0, 2.0, -1.0);

fn flown(frames: &[Snapshot]) -> impl Iterator<Item = Vec3> {
    frames.iter().map(|now| now.guards[0].pos)
}

#[track_caller]
fn assert_touches_nothing(frames: &[Snapshot], walls: &Walls) {
    let mut places: Vec<_> = flown(frames).collect();
    places.dedup();
    for pos in places {
        assert!(walls.clearance(pos) > 0.4, "at {pos}");
    }
}

/// Leaves for `refuge` once the drone has had that long to come and fight.
fn fight_and_leave(shooter: &mut Shooter, seconds: f32, refuge: Vec3) -> [Vec<Snapshot>; 2] {
    shooter.pull_trigger();
    let fight = shooter.snapshots_for(seconds);
    shooter.move_to(refuge);
    [fight, shooter.snapshots_for(70.0)]
}

#[test]
fn it_comes_in_by_one_open_leaf_and_circles_under_the_ceiling_and_goes_home() {
    let mut shooter = in_room("rifle", "", DOOR);
    let walls = Walls::of(&mut shooter);
    shooter.press_button();
    shooter.post("drone", POST, BACK_TURNED);
    let [fight, peace] = fight_and_leave(&mut shooter, 30.0, FAR_AWAY);
    assert!(fight.iter().any(has("hit")));
    let inside: Vec<_> = flown(&fight).filter(|&pos| is_in_room(pos)).collect();
    let swept: f32 = inside.windows(2).map(|it| it[0].xz().angle_to(it[1].xz())).sum();
    assert!(swept.abs().to_degrees() > 90.0, "{swept}");
    assert_at(shooter.guard().pos, POST, 0.1);
    assert_touches_nothing(&[fight, peace].concat(), &walls);
}

#[test]
fn it_does_not_hang_outside_a_door_through_which_it_sees_its_enemy() {
    let mut shooter = in_room("rifle", "", "");
    shooter.post("drone", (DOORWAY * 1.2).with_y(2.0), FACING);
    shooter.pull_trigger();
    shooter.run_until(4.0, is(Alert::Fighting));
    assert!(!is_in_room(shooter.guard().pos));
    shooter.run_until(10.0, |now| is_in_room(now.guards[0].pos));
}

#[test]
fn with_the_door_shut_it_stays_outside_and_gives_up() {
    let mut shooter = in_room("rifle", "", DOOR);
    shooter.post("drone", POST, BACK_TURNED);
    shooter.pull_trigger();
    shooter.run_until(1.0, is(Alert::Searching));
    let frames = shooter.snapshots_for(70.0);
    assert!(!flown(&frames).any(is_in_room));
    assert_eq!(shooter.guard().state, Alert::Wary);
    assert_at(shooter.guard().pos, POST, 0.1);
}

#[test]
fn a_door_that_shuts_while_it_is_on_its_way_keeps_it_out() {
    let mut shooter = in_room("rifle", "", DOOR);
    shooter.press_button();
    shooter.post("drone", POST, BACK_TURNED);
    shooter.pull_trigger();
    shooter.run_until(3.0, |now| now.guards[0].pos.distance(POST) > 0.5);
    shooter.press_button();
    let frames = shooter.snapshots_for(10.0);
    assert!(flown(&frames).any(|pos| pos.distance(DOORWAY) < 2.0));
    assert!(!flown(&frames).any(is_in_room));
}

#[test]
fn it_comes_in_by_a_pane_only_once_that_is_broken() {
    let mut shooter = in_room("rifle", PANE, "");
    shooter.post("drone", POST, BACK_TURNED);
    shooter.pull_trigger();
    assert!(!flown(&shooter.snapshots_for(70.0)).any(is_in_room));
    shooter.shoot(|_| DOORWAY);
    shooter.run_until(30.0, |now| is_in_room(now.guards[0].pos));
}

#[test]
fn in_the_tower_it_comes_by_the_terrace_door_and_the_light_well_and_goes_home() {
    let mut shooter = in_tower("marksman", Vec3::new(-5.0, 12.0, 7.0));
    let (post, walls) = (Vec3::new(25.0, 10.5, 0.0), Walls::of(&mut shooter).within(60.0));
    shooter.post("drone", post, BACK_TURNED);
    let [fight, peace] = fight_and_leave(&mut shooter, 25.0, Vec3::new(-1.5, 8.0, 112.0));
    assert!(flown(&fight).any(|pos| pos.y > 12.4 && pos.xz().abs().max_element() < 20.0));
    assert!(fight.iter().any(has("hit")));
    assert_at(shooter.guard().pos, post, 0.1);
    assert_touches_nothing(&[fight, peace].concat(), &walls);
}
