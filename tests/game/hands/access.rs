//! Things, mechanisms and guards with one hand only, seated, and by toggled grip.

use super::*;

impl Player {
    /// Opens or closes the left hand, by whichever kind of grip is set.
    fn set_grip(&mut self, is_closed: bool) {
        let is_toggled = self.settings().toggle_grip;
        self.grip(Side::Left, is_closed || is_toggled);
        self.grip(Side::Left, is_closed && !is_toggled);
    }

    fn take_at(&mut self, point: Vec3) {
        self.hand_to(Side::Left, point);
        self.set_grip(true);
    }
}

#[test]
fn a_thing_is_carried_and_put_down() {
    for (way, mut player) in in_each_way(TABLE, &on_table("can")) {
        player.take_at(Vec3::new(0.0, 0.97, -0.6));
        player.shift_hand(Side::Left, Vec3::new(-0.5, 0.1, 0.0), 0.6);
        player.run(1.0);
        assert!(player.holds(Side::Left, "can"), "{way}");
        player.set_grip(false);
        player.run(3.0);
        assert!(!player.holds(Side::Left, "can"), "{way}");
        assert_at(player.thing("can").unwrap().pose.pos, Vec3::new(-0.5, 0.92, -0.6), 0.25);
    }
}

#[test]
fn a_door_is_eased_open_and_left_ajar() {
    for (way, mut player) in in_each_way("", &format!("mechanisms: [{DOOR}],")) {
        player.take_at(player.mechanism("door").handles[0]);
        player.shift_hand(Side::Left, Vec3::Z * 0.3, 1.0);
        player.run(0.3);
        player.set_grip(false);
        player.shift_hand(Side::Left, Vec3::Z * 0.3, 0.5);
        assert_eq!(player.is_on(Side::Left), None, "{way}");
        assert_near(player.mechanism("door").position.abs(), 0.17, 0.04);
    }
}

#[test]
fn a_guard_is_choked_and_dragged() {
    for (way, mut player) in in_each_way("", "") {
        player.post("patrol", ahead(0.7), BACK_TURNED);
        player.run(0.3);
        player.take_at(player.guard().bones["neck"] + Vec3::Z * 0.12);
        player.run_until(4.0, is(Alert::Unconscious));
        player.grip(Side::Left, false);
        player.run(5.0);
        let collar = player.guard().bones["neck"];
        player.take_at(collar + Vec3::Y * 0.1);
        player.hand_to(Side::Left, player.feet() + Vec3::new(-0.3, 0.8, -0.3));
        player.walk_to(Vec3::X * 5.0);
        assert!(player.guard().bones["neck"].distance(collar) > 3.0, "{way}");
    }
}
