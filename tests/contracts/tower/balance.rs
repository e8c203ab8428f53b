//! Plays the tower in each style over many seeds, with no retry. `scripts/balance` runs the long form.

use std::{
    env,
    sync::{
        LazyLock, Mutex,
        atomic::{AtomicU64, Ordering},
    },
    thread,
};

use parapet::{Snapshot, Standing};
use parapet_autopilot::{Autopilot, Next};
use parapet_core::{Difficulty, security::Alarm, time::Clock};

use super::{styles, *};

const SEEDS: u64 = 20;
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
    let what = match event["type"].as_str()? {
        "notice" => event["text"].as_str()?.into(),
        kind @ ("killed" | "knocked_out") => {
            let guard = now.guards.iter().find(|it| event["target"] == it.id.0)?;
            format!("{kind} {} at {}", guard.kind, show(guard.pos))
        }
        _ => return None,
    };
    let (time, me) = (now.time, &now.player);
    let state = format!("health {:.0}, light {:.1}", me.health, me.light);
    Some(format!("{time:.0} s, {}, {state}: {what}", show(me.pos)))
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
            Next::Finished(outcome) => {
                break outcome
                    .map_err(|it| it.to_string().lines().take(2).collect::<Vec<_>>().join(" "));
            }
        }
        let world = player.game.world_mut();
        let before = std::mem::replace(&mut alarm, *world.resource::<Alarm>());
        alarms += usize::from(alarm.is_sounding() && !before.is_sounding());
        if world.resource::<Clock>().time > LONGEST {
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
fn measure(style: Style, difficulty: Difficulty) -> Vec<Run> {
    let (next, runs) = (AtomicU64::new(0), Mutex::new(Vec::new()));
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while let seed @ ..SEEDS = next.fetch_add(1, Ordering::Relaxed) {
                    let run = play(style, difficulty, seed);
                    runs.lock().unwrap().push(run);
                }
            });
        }
    });
    let runs = runs.into_inner().unwrap();
    let count = |runs: &[Run], is: fn(&Run) -> bool| runs.iter().filter(|it| is(it)).count();
    let (alarmed, stuck) = (count(&runs, |it| it.alarms > 0), count(&runs, |it| it.is_stuck));
    let alarms = runs.iter().map(|it| it.alarms).sum::<usize>();
    let mut wins: Vec<_> = runs.into_iter().filter(|it| it.is_won).collect();
    wins.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let time = wins.get(wins.len() / 2).map_or("none".into(), |it| format!("{:.0} s", it.seconds));
    println!(
        "{style:?}, {difficulty:?}: {} wins of {SEEDS}, {} with no alarm and {} with no caution; \
         median {time}; {alarms} alarms in {alarmed} runs; {stuck} lost standing",
        wins.len(),
        count(&wins, |it| it.alarms == 0),
        count(&wins, |it| !it.has_caution),
    );
    wins
}

fn share(wins: &[Run]) -> f32 {
    wins.len() as f32 / SEEDS as f32
}

/// The share that fighting wins at normal difficulty, which three tests need.
static FIGHTING: LazyLock<f32> =
    LazyLock::new(|| share(&measure(Style::Fighting, Difficulty::Normal)));

/// Any one seed may lose by bad luck, so the short forms stop at the first of a few that wins.
fn first_win(style: Style, counts: impl Fn(&Run) -> bool) -> Option<Run> {
    (0..5).map(|seed| play(style, Difficulty::Normal, seed)).find(|it| it.is_won && counts(it))
}

#[test]
fn a_patient_person_can_win_with_no_alarm() {
    assert!(first_win(Style::Patient, |it| it.alarms == 0).is_some());
}

#[test]
fn a_person_can_win_by_fighting_from_cover_through_an_alarm() {
    assert!(first_win(Style::Fighting, |it| it.alarms > 0).is_some());
}

#[test]
fn one_who_runs_past_everyone_sounds_the_alarm_and_is_shot_down() {
    let run = play(Style::Running, Difficulty::Normal, 0);
    assert!(!run.is_won && !run.is_stuck && run.alarms > 0);
}

#[test]
#[ignore = "a long form, which scripts/soak runs"]
fn patience_mostly_wins_and_with_no_alarm() {
    let wins = measure(Style::Patient, Difficulty::Normal);
    assert!(share(&wins) >= 0.6);
    assert!(2 * wins.iter().filter(|it| it.alarms == 0).count() > wins.len());
}

#[test]
#[ignore = "a long form, which scripts/soak runs"]
fn fighting_from_cover_is_a_fair_risk() {
    assert!((0.4..=0.8).contains(&*FIGHTING));
}

#[test]
#[ignore = "a long form, which scripts/soak runs"]
fn sniping_is_no_better_than_fighting() {
    assert!(share(&measure(Style::Sniping, Difficulty::Normal)) <= *FIGHTING);
}

#[test]
#[ignore = "a long form, which scripts/soak runs"]
fn running_past_everyone_hardly_ever_wins() {
    assert!(share(&measure(Style::Running, Difficulty::Normal)) <= 0.1);
}

#[test]
#[ignore = "a long form, which scripts/soak runs"]
fn easy_is_easier_and_hard_is_harder() {
    let [easy, hard] =
        [Difficulty::Easy, Difficulty::Hard].map(|it| share(&measure(Style::Fighting, it)));
    assert!(easy > *FIGHTING && *FIGHTING > hard);
}
