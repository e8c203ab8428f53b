//! The first page, the debrief, and the pages for choosing a contract.

use parapet_city::endless_level;
use parapet_core::{
    input::GameCommand,
    mission::{Mission, Progress, Score},
};
use parapet_menu::layout;
use parapet_mission::TutorialState;
use parapet_profile::Bests;

use crate::{
    contracts::Contracts,
    page::{Choice, MenuPage, PageBuilder, SeedChoice},
    state::HIDEOUT,
};

/// A page of the list also has the endless contract, and the way to the next page.
const LISTED_AT_ONCE: usize = layout::ROWS - 2;

/// From before the level or its rules changed.
const EARLIER: &str = "Earlier best";

pub fn home(
    bests_before: Bests,
    level: &str,
    mission: Option<(&Mission, &Progress)>,
    tutorial: Option<&TutorialState>,
) -> PageBuilder {
    let go_home =
        |page: PageBuilder| page.with("Back to the hideout", Choice::Travel(HIDEOUT.into()));
    let page = match mission
        .map(|(mission, progress)| (mission, progress.score, mission.objective(progress)))
    {
        Some((mission, score, None)) => go_home(debrief(mission, score, bests_before))
            .with("Play it again", Choice::Travel(level.into())),
        Some((mission, score, Some(objective))) => PageBuilder::new(
            &mission.name,
            format!("{}\n\nSo far: {}.", objective.words, in_brief(score)),
        )
        .with("Back to the last checkpoint", Choice::Command(GameCommand::ToCheckpoint))
        .with("Back to the hideout...", Choice::Open(MenuPage::Abandoning)),
        None if level == HIDEOUT => PageBuilder::new(
            "Parapet",
            "Point, and pull the trigger or click.\n\nYou take along the guns that you carry.",
        ),
        None => go_home(PageBuilder::new("Parapet", "You have no contract.")),
    };
    let page = page
        .with_half("Contracts...", Choice::Open(MenuPage::Contracts(0)))
        .with_half("Play together...", Choice::Open(MenuPage::Together));
    let page = match tutorial.map(|tutorial| tutorial.lesson.is_none()) {
        Some(true) => {
            page.with("Take the lessons again", Choice::Command(GameCommand::BeginLessons))
        }
        Some(false) => page.with("Skip the lessons", Choice::Command(GameCommand::EndLessons)),
        None => page,
    };
    let page = match mission {
        None => page.with("Back to the start", Choice::Command(GameCommand::ToCheckpoint)),
        Some(_) => page,
    };
    page.with_half("To a safe place", Choice::Command(GameCommand::ToSafeRoof))
        .with_half("Save last 2 minutes", Choice::SaveClip)
        .with_half("Settings...", Choice::Open(MenuPage::Settings))
        .with_half("Quit...", Choice::Open(MenuPage::Quitting))
}

fn debrief(mission: &Mission, score: Score, before: Bests) -> PageBuilder {
    let figures =
        |score: Score| [clock(score.seconds), score.seen.to_string(), score.shots.to_string()];
    let (now, best) = (
        figures(score),
        before.present.or(before.earlier).map_or([""; 3].map(|_| "-".into()), figures),
    );
    let rows = ["Time", "Times seen", "Shots fired"]
        .iter()
        .zip(now)
        .zip(best)
        .map(|((name, now), best)| format!("{name:<12}{now:>7}{best:>15}"));
    let is_earlier = before.present.is_none() && before.earlier.is_some();
    let column = if is_earlier { EARLIER } else { "Best before" };
    let heading = format!("{:<12}{:>7}{column:>15}", "", "Now");
    let earlier =
        before.earlier.filter(|_| !is_earlier).map(|it| format!("\n{EARLIER}: {}", in_brief(it)));
    PageBuilder::new(
        format!("{}: done", mission.name),
        [heading].into_iter().chain(rows).chain(earlier).collect::<Vec<_>>().join("\n"),
    )
}

pub fn abandoning() -> PageBuilder {
    PageBuilder::new("Give up the contract?", "Everyone goes back to the hideout.")
        .with("Give it up", Choice::Travel(HIDEOUT.into()))
}

pub fn list(contracts: &Contracts, first: usize) -> PageBuilder {
    let mut page = PageBuilder::new("Contracts", "Take them in any order, alone or together.");
    for (nth, (level, mission)) in
        contracts.listed.iter().enumerate().skip(first).take(LISTED_AT_ONCE)
    {
        let Bests { present, earlier } = contracts.bests(level);
        let when = if present.is_some() { "" } else { ", earlier" };
        let best = present.or(earlier).map(|it| format!("  (done in {}{when})", clock(it.seconds)));
        page = page.with(
            format!("{}{}", mission.name, best.unwrap_or_default()),
            Choice::Open(MenuPage::Contract(nth)),
        );
    }
    page = page.with("Endless...", Choice::Open(MenuPage::Endless));
    let next = first + LISTED_AT_ONCE;
    if next < contracts.listed.len() {
        page.with("More...", Choice::Open(MenuPage::Contracts(next)))
    } else {
        page
    }
}

pub fn one(contracts: &Contracts, nth: usize) -> PageBuilder {
    match contracts.listed.get(nth) {
        Some((level, mission)) => offer(contracts, &mission.name, &mission.brief, level.clone()),
        None => list(contracts, 0),
    }
}

pub fn endless(contracts: &Contracts) -> PageBuilder {
    let brief = "A new district for every seed. The same seed gives anyone the same contract.";
    offer(contracts, &format!("Seed {}", contracts.seed), brief, endless_level(contracts.seed))
        .with("Another seed", Choice::Seed(SeedChoice::Draw))
        .with("Type a seed...", Choice::Seed(SeedChoice::Type))
        .with("Copy the seed", Choice::Seed(SeedChoice::Copy))
        .with("Paste a seed", Choice::Seed(SeedChoice::Paste))
}

pub fn typing(contracts: &Contracts, first: u8) -> PageBuilder {
    let page =
        PageBuilder::new(format!("Seed {}", contracts.seed), "Press its digits, and then Back.");
    let other = 5 - first;
    (first..first + 5)
        .fold(page, |page, digit| {
            page.with(digit.to_string(), Choice::Seed(SeedChoice::Digit(digit)))
        })
        .with(format!("Digits {other} to {}", other + 4), Choice::Open(MenuPage::Typing(other)))
}

fn offer(contracts: &Contracts, title: &str, brief: &str, level: String) -> PageBuilder {
    let Bests { present, earlier } = contracts.bests(&level);
    let line = |(name, best): (_, Option<_>)| Some(format!("\n{name}: {}.", in_brief(best?)));
    let bests: String =
        [("Best", present), (EARLIER, earlier)].into_iter().filter_map(line).collect();
    PageBuilder::new(title, format!("{brief}{bests}")).with("Start", Choice::Travel(level))
}

fn in_brief(score: Score) -> String {
    format!("{}, seen {}, shots {}", clock(score.seconds), score.seen, score.shots)
}

fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}
