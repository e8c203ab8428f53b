//! Easy, normal and hard.

use parapet_core::Difficulty;

use super::prelude::*;

#[test]
fn each_harder_level_notices_sooner_warns_less_hits_more_often_and_hurts_more() {
    let levels = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
        let mut player = tough_player(open_floor());
        player.set(|settings| settings.difficulty = difficulty);
        player.post("patrol", ahead(15.0), FACING);
        let notice = player.time_until(10.0, is(Alert::Fighting)).unwrap();
        let warning = player.time_until(3.0, has("guard_shot")).unwrap();
        player.run(120.0);
        let events = player.take_events();
        let misses = 1.0 - count(&events, "hit") as f32 / count(&events, "guard_shot") as f32;
        let on_torso = of_type(&events, "hit").find(|hit| hit["zone"] == "torso").unwrap();
        [notice, warning, misses, number(&on_torso["damage"]).recip()]
    });
    println!("{levels:?}");
    for pair in levels.windows(2) {
        assert!(pair[0].iter().zip(pair[1]).all(|(easier, harder)| harder < 0.85 * easier));
    }
}
