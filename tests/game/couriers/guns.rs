//! Couriers in one app share one set of items.

use bevy::prelude::*;
use parapet_core::{Action, Frame, GameCommand, PlayerId, Pose, Side, item::ItemKind};
use parapet_guns::Rounds;
use proptest::prelude::*;

use super::crew::{Crew, HZ};
use crate::{
    harness::{count, of_type, seeded},
    measure::Readings,
    staging::start_with,
};

fn rounds_in(crew: &Crew, gun: parapet_core::Id) -> u32 {
    crew[0].now.item(gun).gun.as_ref().unwrap().counter.rounds
}

/// In every item and every pouch.
fn all_rounds(crew: &mut Crew) -> u32 {
    let world = crew.game.world_mut();
    let in_items: u32 =
        world.query_filtered::<&Rounds, With<ItemKind>>().iter(world).map(|it| it.0).sum();
    let pouches = crew.members.iter().flat_map(|it| it.now.player.reserve.iter());
    in_items + pouches.map(|(_, rounds)| rounds).sum::<u32>()
}

#[test]
fn two_couriers_fire_at_once_and_each_spends_their_own_round() {
    let targets =
        "targets: [(Scoring, (at: Xyz(0.15, 0.0, -5.0))), (Scoring, (at: Xyz(1.05, 0.0, -5.0)))],";
    let mut crew = Crew::of(2, start_with(targets));
    let guns = [crew.arm(0, "pistol"), crew.arm(1, "marksman")];
    let before = guns.map(|gun| rounds_in(&crew, gun));
    crew.fire(&[0, 1]);
    crew.run(0.5);
    crew.fire(&[1]);
    assert_eq!(guns.map(|gun| rounds_in(&crew, gun)), [before[0] - 1, before[1] - 2]);
    let marks: Vec<_> = crew[0].now.targets.iter().map(|target| target.marks.len()).collect();
    assert_eq!((marks, crew[0].now.casings), (vec![1, 2], 3));
    let is_shot = |sound: &&serde_json::Value| sound["file"].as_str().unwrap().contains("shot_");
    assert_eq!(of_type(&crew[0].events, "sound").filter(is_shot).count(), 3);
}

#[test]
fn a_gun_passes_from_hand_to_hand_and_back_and_fires_for_each() {
    let mut crew = Crew::on_flat(2);
    let gun = crew.arm(0, "pistol");
    let full = rounds_in(&crew, gun);
    for (nth, (giver, taker)) in [(0, 1), (1, 0)].into_iter().enumerate() {
        crew.hand_over(giver, taker);
        assert_eq!([giver, taker].map(|it| crew[it].now.player.right.holding), [None, Some(gun)]);
        crew.fire(&[0, 1]);
        assert_eq!(rounds_in(&crew, gun), full - 1 - nth as u32);
    }
    for member in &crew.members {
        assert_eq!(["refused", "clatter", "shot"].map(|it| count(&member.events, it)), [0, 0, 2]);
    }
}

#[test]
fn of_two_who_close_on_one_gun_in_the_same_frame_one_gets_it() {
    let mut crew = Crew::of(2, start_with(r#"guns: [("pistol", (at: Xyz(0.45, 1.2, -0.3)))],"#));
    for grip in [0.0, 1.0] {
        crew.members.iter_mut().for_each(|it| it.reach(Pose::at(Vec3::new(0.45, 1.2, -0.3)), grip));
        crew.run(0.2);
    }
    assert_eq!([0, 1].map(|nth| crew[nth].now.player.right.holding.is_some()), [true, false]);
    assert_eq!(of_type(&crew[1].events, "refused").next().unwrap()["why"], "taken");
}

#[test]
fn a_courier_who_arrives_as_another_fires_does_not_give_the_round_back() {
    let mut crew = Crew::on_flat(1);
    let gun = crew.arm(0, "pistol");
    let full = rounds_in(&crew, gun);
    crew[0].controls.hands.right.trigger = 1.0;
    let (controls, commands) =
        (crew[0].controls.clone(), vec![GameCommand::AddCourier(PlayerId(2))]);
    crew.game.run(Frame { duration: HZ.recip(), controls, commands });
    crew.run(0.3);
    assert_eq!((count(&crew[0].events, "shot"), rounds_in(&crew, gun)), (1, full - 1));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn however_three_couriers_snatch_and_fumble_no_round_is_made_or_lost(
        acts in proptest::collection::vec((0..3_usize, any::<bool>(), 0..6_u8, any::<proptest::sample::Index>(), 1..12_u32), 120),
    ) {
        let mut crew = Crew::on_flat(3);
        for (nth, gun) in ["pistol", "smg", "pistol"].into_iter().enumerate() {
            crew.command(nth, GameCommand::Place(Vec3::X * 0.4 * nth as f32));
            crew.arm(nth, gun);
        }
        let full = all_rounds(&mut crew);
        for (nth, is_left, act, choice, frames) in acts {
            let side = if is_left { Side::Left } else { Side::Right };
            let me = &mut crew[nth];
            let mut places: Vec<_> = me.now.items.iter().flat_map(|it| it.sockets.iter()).filter(|it| *it.0 != "zero").map(|it| *it.1).collect();
            places.push(Pose::at(me.now.player.pouch));
            let place = choice.get(&places).within(me.now.player.origin);
            me.controls.held = (act == 0).then_some(Action::eject(side)).into_iter().collect();
            let hand = &mut me.controls.hands[side];
            match act {
                1 => hand.trigger = 1.0 - hand.trigger,
                2 => hand.grip = 1.0 - hand.grip,
                3 => hand.pose = place,
                _ if act > 3 => (hand.pose, hand.grip) = (place, 1.0 - hand.grip),
                _ => {}
            }
            (0..frames).for_each(|_| crew.step());
            let fired = count(&crew[0].events, "shot") as u32;
            prop_assert_eq!(all_rounds(&mut crew) + fired, full);
            for item in &crew[0].now.items {
                let holds = |it: &&super::crew::Member| Side::BOTH.iter().any(|&side| it.now.hand(side).holding == Some(item.id));
                prop_assert!(crew.members.iter().filter(holds).count() <= 1, "{item:?}");
            }
        }
    }
}
