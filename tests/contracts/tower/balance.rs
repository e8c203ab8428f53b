//! Plays the tower in each style over many seeds, with no retry. `scripts/balance` runs the long form.

use std::{env, sync::mpsc};

use parapet::{Snapshot, Standing};
use parapet_autopilot::{Autopilot, Next};
use parapet_core::{Difficulty, security::Alarm};

use super::{styles, *};

/// Seconds after which a run counts as lost.
const LONGEST: f64 = 1800.0;
/// Guards begin alike on every seed, so each run sets off this many seconds after the last.
const STAGGER: f32 = 11.3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Patient,
    Fighting,
    Sniping,
    Running,
}

struct Run {
    is_won: bool,
    /// It was lost with the courier still standing.
    is_stuck: bool,
    seconds: f64,
    alarms: usize,
    has_caution: bool,
}

/// A line of a run's story, which `PARAPET_TELL=1` prints.
fn tell(event: &serde_json::Value, now: &Snapshot) -> Option<String> {
    let guard = |field: &str| now.guards.iter().find(|it| event[field] == it.id.0);
    let what = match event["type"].as_str()? {
        "cloak_fail" if event["why"] == "no_power" && env::var_os("SHOTS").is_some() => format!("{} {} {}", event["type"], event["why"], now.player.power),
        "notice" => event["text"].as_str()?.into(),
        kind @ ("killed" | "knocked_out") => {
            let guard = guard("target")?;
            format!("{kind} {} at {}", guard.kind, show(guard.pos))
        }
        "shot" if env::var_os("SHOTS").is_some() => format!("shot {}", event["saw_hit"]),
        "noticed" if env::var_os("SHOTS").is_some() => format!("{event} {}", show(guard("by")?.pos)),
        _ => return None,
    };
    let me = &now.player;
    Some(format!("{:.0} s, {}, health {:.0}, light {:.1}: {what}", now.time, show(me.pos), me.health, me.light))
}

fn play(style: Style, difficulty: Difficulty, seed: u64) -> Run {
    let mut start = start("tower");
    (start.seed, start.difficulty) = (seed, Some(difficulty));
    let mut player = Player::of(start, |_| {}).at_hz(30.0);
    let mut autopilot = Autopilot::new(player.tuning, async move |mut pilot: Pilot| {
        pilot.become_fallible(seed);
        pilot.wait(seed as f32 * STAGGER).await?;
        match style {
            Style::Patient => styles::patient(&mut pilot).await?,
            Style::Fighting => styles::fighting(&mut pilot).await?,
            Style::Sniping => styles::sniping(&mut pilot).await?,
            Style::Running => styles::running(&mut pilot).await?,
        }
        pilot.until_within(2.0, "the contract is won", is_won).await
    });
    let (mut alarm, mut alarms, mut story) = (Alarm::default(), 0, Vec::new());
    let outcome = loop {
        let step = autopilot.next_controls(30_f64.recip(), || {
            let now = player.game.snapshot();
            story.extend(now.events.iter().filter_map(|it| tell(it, &now)));
            now
        });
        match step {
            Next::Controls(controls) => player.run_frame(controls),
            Next::Finished(outcome) => break outcome.map_err(|it| it.to_string().lines().take(2).collect::<String>()),
        }
        let world = player.game.world_mut();
        let before = std::mem::replace(&mut alarm, *world.resource::<Alarm>());
        alarms += usize::from(alarm.is_sounding() && !before.is_sounding());
        if world.resource::<parapet_core::time::Clock>().time > LONGEST {
            break Err("time ran out".into());
        }
    };
    let now = player.peek();
    let mission = now.mission.as_ref().unwrap();
    let is_won = mission.state == Standing::Won;
    let seconds = mission.score.seconds - f64::from(seed as f32 * STAGGER);
    if env::var_os("PARAPET_TELL").is_some() {
        println!(
            "{style:?} {seed}, {seconds:.0} s, {alarms} alarms: {}\n  {}",
            outcome.err().unwrap_or("won".into()),
            story.join("\n  ")
        );
    }
    Run {
        is_won,
        is_stuck: !is_won && now.player.mode != Mode::Down,
        seconds,
        alarms,
        has_caution: alarm.level > 0,
    }
}

/// Prints a row of the table, and returns the runs that were won.
fn measure(style: Style, difficulty: Difficulty, seeds: u64) -> Vec<Run> {
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        for half in 0..2 {
            let sender = sender.clone();
            scope.spawn(move || {
                (half..seeds)
                    .step_by(2)
                    .try_for_each(|seed| sender.send(play(style, difficulty, seed)))
                    .ok()
            });
        }
    });
    let runs: Vec<_> = results.try_iter().collect();
    let (alarms, stuck) = (
        runs.iter().map(|it| it.alarms).sum::<usize>(),
        runs.iter().filter(|it| it.is_stuck).count(),
    );
    let mut wins: Vec<_> = runs.into_iter().filter(|it| it.is_won).collect();
    wins.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let time = wins.get(wins.len() / 2).map_or("none".into(), |it| format!("{:.0} s", it.seconds));
    println!(
        "{style:?}, {difficulty:?}: {} wins of {seeds}, {} with no alarm and {} with no caution; median {time}; {:.1} alarms a run; {stuck} lost standing",
        wins.len(),
        wins.iter().filter(|it| it.alarms == 0).count(),
        wins.iter().filter(|it| !it.has_caution).count(),
        alarms as f32 / seeds as f32,
    );
    wins
}

#[test]
#[ignore = "scratch"]
fn probe() {
    let style = match &*env::var("STYLE").unwrap() {
        "p" => Style::Patient,
        "f" => Style::Fighting,
        "s" => Style::Sniping,
        _ => Style::Running,
    };
    let difficulty = match &*env::var("DIFF").unwrap_or_default() {
        "e" => Difficulty::Easy,
        "h" => Difficulty::Hard,
        _ => Difficulty::Normal,
    };
    measure(style, difficulty, env::var("SEEDS").unwrap().parse().unwrap());
}
