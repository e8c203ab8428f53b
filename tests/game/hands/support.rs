//! Whatever rests on a pane or a hatch falls when that goes.

use super::*;

/// Its top is 1 m up.
const PANE: &str = "(at: Xyz(0.0, 0.98, -4.0), size: Xyz(5.0, 0.04, 4.0), surface: Glass),";
const CLEAR_GLASS: Vec3 = Vec3::new(-2.0, 1.0, -2.5);

#[test]
fn a_broken_pane_drops_a_placed_thing_a_moved_one_and_a_gun_and_wakes_nothing_else() {
    let fields = r#"
        things: [("can", (at: Xyz(1.0, 1.0, -3.0))), ("cone", (at: Xyz(1.0, 0.0, -5.0)))],
        guns: [("rifle", (at: Xyz(1.5, 1.03, -4.0), roll: Degrees(90.0)))],"#;
    let mut shooter = Shooter::from_start(floor_with(PANE, fields), "pistol");
    shooter.command(GameCommand::Prop { kind: "book".into(), pos: Vec3::new(0.0, 1.1, -4.0) });
    shooter.run(3.0);
    let heights =
        |player: &Player| ["can", "book", "rifle"].map(|it| player.thing(it).unwrap().pose.pos.y);
    assert!(heights(&shooter).iter().all(|&it| it > 0.95));
    shooter.shoot(|_| CLEAR_GLASS);
    shooter.run(4.0);
    assert!(
        heights(&shooter).iter().all(|it| (-0.02..0.2).contains(it)),
        "{:?}",
        heights(&shooter)
    );
    assert_eq!(shooter.dormant(), 1);
}

#[test]
fn a_body_and_a_wreck_fall_through_the_pane_that_they_lay_on() {
    for (kind, height, bone) in [("patrol", 1.0, "pelvis"), ("drone", 1.3, "hull")] {
        let mut shooter = Shooter::from_start(floor_with(PANE, ""), "pistol");
        let pos = Vec3::new(0.5, height, -3.5);
        shooter.command(GameCommand::Guard {
            kind: kind.into(),
            pos,
            yaw: BACK_TURNED,
            blind: true,
        });
        shooter.run(0.3);
        let part = |now: &Snapshot, bone| {
            now.guards[0].bones.get(bone).copied().unwrap_or(now.guards[0].pos)
        };
        for _ in 0..6 {
            if !shooter.guard().state.is_down() {
                shooter.shoot(|now| part(now, "head"));
            }
        }
        shooter.run(6.0);
        assert!((1.0..1.5).contains(&part(&shooter.now, bone).y), "{:?}", shooter.guard());
        shooter.shoot(|_| CLEAR_GLASS);
        shooter.run(6.0);
        assert!(part(&shooter.now, bone).y < 0.5 && shooter.guard().pos.y < 0.4, "{kind}");
    }
}

#[test]
fn a_hatch_throws_off_what_stood_on_it() {
    let fields = r#"
        mechanisms: [(kind: "hatch", spot: (at: Xyz(0.0, 1.0, -4.0)), follows: [On("on")]),
            (kind: "button", spot: (at: Xyz(0.0, 1.3, -0.6)), name: "on")],
        things: [("can", (at: Xyz(0.0, 1.05, -3.3)))],"#;
    let mut player = among("", fields);
    player.run(1.0);
    assert_eq!(player.dormant(), 1);
    player.hand_to(Side::Left, player.mechanism("button").handles[0] + Vec3::Z * 0.03);
    player.run(6.0);
    assert!(player.thing("can").unwrap().pose.pos.y < 0.2, "{:?}", player.thing("can"));
}
