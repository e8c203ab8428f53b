//! The guard who stays put and sees far.

use super::prelude::*;

#[test]
fn it_sees_and_hits_from_far_off_and_never_leaves_its_post() {
    let (mut player, post) = (tough_player(open_floor()), ahead(70.0));
    player.post("marksman", post, FACING);
    let mut frames = player.snapshots_for(25.0);
    assert!(player.take("hit").len() >= 3);
    player.move_to(FAR_AWAY);
    frames.extend(player.snapshots_for(35.0));
    assert!(frames.iter().any(is(Alert::Searching)));
    assert!(frames.iter().all(|now| now.guards[0].pos.distance(post) < 0.1));
    assert_eq!(player.guard().state, Alert::Wary);
}

#[test]
fn its_barrel_is_on_the_player_throughout_its_warning() {
    let mut player = tough_player(open_floor());
    player.post("marksman", ahead(30.0), FACING + 20.0);
    player.run_until(15.0, |now| now.guards[0].activity == Activity::Aiming);
    for now in player.snapshots_for(1.2) {
        let muzzle = now.guards[0].muzzle;
        assert!(degrees_between(muzzle.forward(), now.player.bones["chest"] - muzzle.pos) < 2.0);
    }
}

#[test]
fn on_the_yard_it_commands_the_open_middle() {
    let nearsighted =
        [("time_to_know", "[(Metres(0.1), Seconds(9.0)), (Metres(0.2), Seconds(9.0))]")];
    for (x, z) in [(-4.0, -28.0), (-4.0, -36.0), (3.0, -36.0), (10.0, -26.0), (-10.0, -40.0)] {
        let start = Start::new("yard", None).unwrap().editing("guards/patrol.ron", &nearsighted);
        let mut player = tough_player(start.editing("guards/drone.ron", &nearsighted));
        player.move_to(Vec3::new(x, 0.0, z));
        assert!(player.time_until(15.0, has("hit")).is_some(), "({x}, {z}) is safe from it");
    }
}
