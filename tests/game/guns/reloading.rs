//! Whole reloads, by hand motion alone.

use super::prelude::*;

const TREMOR: f32 = 0.003;
const DEGREES_OFF: f32 = 15.0;

fn reload(shooter: &mut Shooter, askew: Pose) {
    shooter.eject();
    shooter.draw_magazine();
    shooter.insert(askew);
    shooter.rack();
}

#[test]
fn unsteady_hands_reload_each_gun_in_each_hand_with_the_magazine_askew() {
    for (seed, (gun, side)) in each_gun_in_each_hand().enumerate() {
        let mut shooter = Shooter::in_hand(gun, side);
        let all = shooter.now.all_rounds();
        shooter.tremble(TREMOR, seed as u64);
        let axes = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::Z, Vec3::NEG_Z];
        for axis in [axes[seed % 5], axes[(seed + 2) % 5]] {
            shooter.eject();
            shooter.fire_rounds(1);
            assert_eq!(shooter.state().counter.rounds, 0);
            shooter.take_events();

            let fresh = shooter.draw_magazine();
            shooter.insert(Pose::turned(Quat::from_axis_angle(axis, DEGREES_OFF.to_radians())));
            assert_eq!(shooter.state().magazine, Some(fresh), "turned about {axis}");
            shooter.rack();
            shooter.fire_rounds(1);
            let events = shooter.take_events();
            for once in ["magazine_enter", "magazine_seat", "handle_pull", "handle_release", "shot"]
            {
                assert_eq!(count(&events, once), 1, "{once}");
            }
            assert_eq!(count(&events, "refused"), 0);
            assert_eq!(shooter.state().counter.rounds, shooter.design.magazine_size - 1);
        }
        assert_eq!(shooter.now.all_rounds(), all - 4);
    }
}

#[test]
fn reloads_in_the_left_and_right_hands_are_mirror_images() {
    for gun in GUNS {
        let [left, right] = Side::BOTH.map(|side| {
            let mut player = Player::new();
            player.set(|settings| settings.left_handed = side == Side::Left);
            let mut shooter = Shooter::arm(player, gun, side);
            let id = shooter.id;
            let frames = shooter.watch(|shooter| reload(shooter, Pose::IDENTITY));
            assert_eq!(shooter.state().counter.rounds, shooter.design.magazine_size);
            for now in &frames {
                // The gun must never go over to the hand that racks it.
                assert_eq!(now.hand(side).socket, Some(Socket::Grip));
                assert_at(now.item(id).pose.pos, READY.for_side(side).pos, 0.015);
            }
            let seen = |now: &Moment| [now.item(id).pose, now.hand(side.other()).pose];
            frames.iter().flat_map(seen).map(|pose| pose.for_side(side)).collect::<Vec<_>>()
        });
        assert_eq!(left.len(), right.len());
        for (left, right) in left.into_iter().zip(right) {
            assert_same_pose(left, right);
        }
    }
}

#[test]
fn a_part_used_magazine_is_ejected_picked_up_and_loaded_with_no_round_lost() {
    for gun in GUNS {
        let mut shooter = Shooter::new(gun);
        shooter.fire_rounds(2);
        let (loaded, all) = (shooter.state().counter.rounds, shooter.now.all_rounds());
        let magazine = shooter.eject();
        shooter.run(1.5);
        shooter.move_hand_to(Side::Left, shooter.now.item(magazine).pose.pos + Vec3::Y * 0.05);
        shooter.close(Side::Left);
        shooter.insert(Pose::IDENTITY);
        assert_eq!(shooter.state().magazine, Some(magazine));
        assert_eq!((shooter.state().counter.rounds, shooter.now.all_rounds()), (loaded, all));
    }
}
