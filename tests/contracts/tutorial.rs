//! The hideout's tutorial, finished by doing what each lesson says.

use crate::prelude::*;

const START: Vec3 = at(-3.0, 0.0, 15.0);
const EVERY_MOVE: [&str; 13] = [
    "jump",
    "slide",
    "pull_up",
    "dash",
    "roll",
    "wall_touch",
    "wall_jump",
    "hover",
    "mass_light",
    "heavy_land",
    "grapple_hook",
    "wings_open",
    "boost",
];

/// The lesson says those words within reading distance, and the statements end it.
macro_rules! told {
    ($pilot:ident, $words:literal, $steps:block) => {
        let lesson = $pilot.now.lesson.clone().expect("there is no lesson");
        assert!(lesson.words.contains($words), "{lesson:?}");
        assert!(lesson.pos.distance($pilot.eyes()) < 25.0, "{lesson:?}");
        $steps
        $pilot.step().await?;
        let next = $pilot.now.lesson.as_ref().map(|it| it.number);
        assert_ne!(next, Some(lesson.number), "still told {lesson:?}");
    };
}

/// On a controller or a keyboard, the same button hovers.
async fn tap_jump(pilot: &mut Pilot) -> Outcome {
    pilot.held = [Action::Jump, Action::Hover].into();
    pilot.step_for(0.09).await?;
    pilot.held.clear();
    Ok(())
}

async fn learn_the_gun(pilot: &mut Pilot) -> Outcome {
    told!(pilot, "[move]", {
        pilot.walk(&[at(-6.0, 0.0, 12.0), at(-6.0, 0.0, 6.0), at(-10.4, 0.0, 5.5)]).await?;
    });
    told!(pilot, "pistol", {
        pilot.take("pistol").await?;
    });
    told!(pilot, "[fire]", {
        pilot.walk(&[at(-9.3, 0.0, 0.0)]).await?;
        // Dry, so that the reload ends with charging it.
        let attempt = pilot.attempt("emptying the pistol", 30.0);
        while pilot.gun()?.chambered {
            pilot.keep_trying(&attempt)?;
            pilot.fire(at(-11.5, 1.2, -9.0)).await?;
        }
    });
    told!(pilot, "[reload]", {
        pilot.reload().await?;
    });
    told!(pilot, "holster", {
        pilot.holster().await?;
    });
    Ok(())
}

async fn cross_the_first_roof(pilot: &mut Pilot) -> Outcome {
    told!(pilot, "bridge", {
        pilot.walk(&[at(-7.0, 0.0, 1.8), at(0.0, 0.0, 1.8), at(0.0, 0.0, -3.0)]).await?;
    });
    told!(pilot, "[sprint]", {
        pilot.go_through(&[at(0.0, 0.0, -29.0)]).await?;
    });
    told!(pilot, "slide", {
        pilot.slide(at(0.0, 0.0, -37.0), at(0.0, 0.0, -44.0)).await?;
    });
    told!(pilot, "clear the pipe", {
        pilot.hop(at(0.0, 0.0, -48.0), at(0.0, 0.0, -53.0)).await?;
    });
    told!(pilot, "pull up", {
        pilot.walk(&[at(0.0, 0.0, -55.5)]).await?;
        tap_jump(pilot).await?;
        pilot.step_for(0.25).await?;
        tap_jump(pilot).await?;
        pilot.fall_to(at(0.0, 3.5, -57.5)).await?;
    });
    told!(pilot, "[dash]", {
        pilot.run_up(Pace::Walk, at(0.0, 3.5, -61.9)).await?;
        pilot.take_off().await?;
        pilot.tap(Action::Dash).await?;
        pilot.step_for(0.4).await?;
        pilot.fall_to(at(0.0, 3.5, -67.0)).await?;
    });
    told!(pilot, "roll", {
        pilot.walk(&[at(0.0, 3.5, -71.0)]).await?;
        pilot.drop_down(at(3.8, 3.5, -71.0), at(7.0, 0.0, -71.0)).await?;
    });
    Ok(())
}

async fn take_the_walls(pilot: &mut Pilot) -> Outcome {
    told!(pilot, "run along it", {
        let wall = [at(17.0, 0.0, -72.0), at(37.0, 0.0, -72.0)];
        pilot.wall_run(at(20.5, 0.0, -71.2), wall, at(40.0, 0.0, -71.0)).await?;
    });
    told!(pilot, "kick off", {
        let wall = [at(47.0, 0.0, -72.0), at(57.0, 0.0, -72.0)];
        pilot.wall_jump(at(48.0, 0.0, -71.2), wall, at(64.0, 3.0, -68.0)).await?;
    });
    told!(pilot, "hover", {
        pilot.walk(&[at(66.0, 3.0, -66.0)]).await?;
        pilot.hover_up(at(70.0, 9.5, -66.0)).await?;
    });
    Ok(())
}

async fn try_the_masses(pilot: &mut Pilot) -> Outcome {
    told!(pilot, "foot of the tower", {
        pilot.go(&[at(98.0, 9.5, -66.0)]).await?;
    });
    told!(pilot, "ultra-light", {
        pilot.set_mass(Mass::Light).await?;
        pilot.hop(at(99.0, 9.5, -66.0), at(102.0, 19.5, -66.0)).await?;
    });
    told!(pilot, "heavy", {
        pilot.set_mass(Mass::Heavy).await?;
        pilot.walk(&[at(106.0, 19.5, -60.0)]).await?;
        pilot.run_up(Pace::Walk, at(106.0, 19.5, -58.2)).await?;
        pilot.leave_floor(Vec2::Y).await?;
        pilot.step_for(0.3).await?;
        pilot.until_within(3.0, "it lands", Pilot::is_standing).await?;
    });
    told!(pilot, "usual mass", {
        pilot.set_mass(Mass::Default).await?;
    });
    Ok(())
}

async fn fly_home(pilot: &mut Pilot) -> Outcome {
    told!(pilot, "crane", {
        // A newcomer hooks early, and neither jumps nor reels in.
        pilot.walk(&[at(106.0, 9.5, -42.0)]).await?;
        pilot.hook(at(106.0, 30.0, -27.0)).await?;
        pilot.stick = Vec2::Y;
        let attempt = pilot.attempt("swinging over the street", 12.0);
        while pilot.pos().z <= -16.0 {
            pilot.keep_trying(&attempt)?;
            pilot.step().await?;
        }
        pilot.hold(Action::Grapple, false);
        pilot.fall_to(at(106.0, 1.5, -9.0)).await?;
    });
    told!(pilot, "[rope_in]", {
        pilot.reel(at(106.0, 21.0, 2.6), at(106.0, 15.5, 5.0)).await?;
    });
    told!(pilot, "[glide]", {
        pilot.walk(&[at(100.0, 15.5, 6.8)]).await?;
        pilot.glide(at(88.5, 15.5, 4.8), &[at(64.0, 11.5, 0.4)], at(11.5, 0.2, -9.0)).await?;
    });
    Ok(())
}

pub async fn as_told(mut pilot: Pilot) -> Outcome {
    learn_the_gun(&mut pilot).await?;
    cross_the_first_roof(&mut pilot).await?;
    take_the_walls(&mut pilot).await?;
    try_the_masses(&mut pilot).await?;
    fly_home(&mut pilot).await?;
    told!(pilot, "board", {
        pilot.go(&[at(0.0, 0.0, 0.0), at(0.0, 0.0, 11.0), at(-2.5, 0.0, 12.0)]).await?;
    });
    println!("The tutorial: {:.0} s, {}", pilot.now.time, pilot.history);
    assert_eq!(pilot.now.lesson, None);
    assert!(!pilot.now.panel.as_ref().unwrap().buttons.is_empty());
    for kind in EVERY_MOVE {
        assert!(pilot.history.count(kind) > 0, "there was no {kind}");
    }
    Ok(())
}

#[test]
fn doing_as_told_uses_every_move_and_ends_at_the_board() {
    Player::on("hideout").play(as_told);
}

fn go_there_and_back(level: &'static str, door: Vec3, way_back: Vec3) {
    Player::on("hideout").play(async move |mut pilot: Pilot| {
        for (point, beyond) in [(door, level), (way_back, "hideout")] {
            let is_through = move |pilot: &Pilot| pilot.now.level == beyond;
            pilot.go_unless(Pace::Walk, point, Arrival::Stop, is_through).await?;
            pilot.until_within(5.0, &format!("it is in {beyond}"), is_through).await?;
        }
        assert!(pilot.pos().distance(START) < 1.0, "it is at {}", pilot.pos());
        Ok(())
    });
}

#[test]
fn a_door_leads_to_the_gym_and_back() {
    go_there_and_back("gym", at(-11.6, 0.0, 12.0), at(8.0, 0.0, 7.0));
}

#[test]
fn a_door_leads_to_the_range_and_back() {
    go_there_and_back("range", at(-11.6, 0.0, 16.0), at(6.0, 0.0, 6.0));
}
