//! Generated contracts.

use std::{collections::BTreeSet, ops::Range};

use parapet_city::{LevelSource, Surface, endless_level};
use parapet_core::{
    guard::GuardPlacement,
    level::LevelRules,
    mission::{Goal, Mission},
};

use super::*;
use crate::{process::*, staging::built_in};

/// A player is not a script, so they are asked for only this share of what the gym measures.
const MARGIN: f32 = 0.8;

/// Another test keeps the manual's table equal to what the gym measures.
fn measured(row: &str) -> f32 {
    let manual = include_str!("../../../docs/movement.md");
    let line = manual.lines().find(|line| line.starts_with(&format!("| {row}"))).expect(row);
    MARGIN * line.split('|').nth(2).unwrap().trim().parse::<f32>().unwrap()
}

/// Something level to stand on.
#[derive(Clone, Copy)]
struct Top {
    area: Rect,
    height: f32,
}

fn top_of((block, pose): &(Block, Pose)) -> Top {
    let size = (pose.rot * block.size).abs();
    Top {
        area: Rect::from_center_size(pose.pos.xz(), size.xz()),
        height: pose.pos.y + size.y / 2.0,
    }
}

/// Worked out from the blocks alone, with nothing of the generator's own plan.
struct Course {
    tops: Vec<Top>,
    walls: Vec<Top>,
    nodes: Vec<Vec3>,
    figures: [f32; 4],
}

impl Course {
    fn of(game: &mut Game) -> Self {
        let own: Vec<_> =
            blocks_of(game).into_iter().filter(|(block, _)| !block.is_distant).collect();
        let is_floor = |block: &Block| {
            matches!(block.surface, Surface::Floor | Surface::Accent)
                && block.size.xz().min_element() > 2.0
        };
        let world = game.world_mut();
        Self {
            tops: own.iter().filter(|(block, _)| is_floor(block)).map(top_of).collect(),
            walls: own
                .iter()
                .filter(|(block, _)| block.surface == Surface::Accent && block.size.y > 4.0)
                .map(top_of)
                .collect(),
            nodes: world
                .query_filtered::<&Pose, With<parapet_core::level::GrappleNode>>()
                .iter(world)
                .map(|it| it.pos)
                .collect(),
            figures: [
                "sprinting jump length",
                "wall run from",
                "highest ledge",
                "the same with no glide power",
            ]
            .map(measured),
        }
    }

    fn can_cross(&self, from: Top, to: Top) -> bool {
        let [jump, wall_run, ledge, glide_from_30_m] = self.figures;
        let apart = |a: Rect, b: Rect| (a.min - b.max).max(b.min - a.max).max(Vec2::ZERO).length();
        let (gap, rise) = (apart(from.area, to.area), to.height - from.height);
        let has_wall = || {
            self.walls
                .iter()
                .any(|wall| [from, to].iter().all(|top| apart(wall.area, top.area) < 1.5))
        };
        let has_node = || {
            self.nodes.iter().any(|node| {
                let across = |top: Top| apart(top.area, Rect::from_corners(node.xz(), node.xz()));
                across(to) == 0.0
                    && node.y > to.height + 2.0
                    && across(from).hypot(node.y - from.height) < MARGIN * 40.0
            })
        };
        gap < 0.5 && rise < ledge
            || gap < jump && rise < 0.5
            || gap < -rise * glide_from_30_m / 30.0
            || gap < wall_run && rise < 0.5 && has_wall()
            || gap < 40.0 && rise > 1.0 && has_node()
    }

    fn under(&self, point: Vec3) -> usize {
        self.tops
            .iter()
            .position(|top| top.area.contains(point.xz()) && (top.height - point.y).abs() < 0.3)
            .expect("a floor")
    }

    fn leads(&self, from: Vec3, to: Vec3) -> bool {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![self.under(from)]);
        while let Some(here) = waiting.pop() {
            if reached.insert(here) {
                waiting.extend((0..self.tops.len()).filter(|next| {
                    !reached.contains(next) && self.can_cross(self.tops[here], self.tops[*next])
                }));
            }
        }
        reached.contains(&self.under(to))
    }
}

fn assert_playable(seeds: Range<u64>) {
    for seed in seeds {
        let output = run(&["check", "--level", "endless", "--seed", &seed.to_string()]);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let mut game = load(Start::new(&endless_level(seed), None).unwrap());
        let (course, world) = (Course::of(&mut game), game.world_mut());
        assert!(world.query::<&GuardPlacement>().iter(world).count() >= 6);
        let mut from = world.resource::<LevelRules>().start.pos;
        for objective in &world.query::<&Mission>().single(world).unwrap().objectives {
            let places = match &objective.goal {
                Goal::Reach { at, .. } | Goal::Leave { at, .. } | Goal::Deliver { at, .. } => {
                    vec![at.0]
                }
                Goal::Work { consoles: spots, .. } | Goal::Patch { terminals: spots, .. } => {
                    spots.iter().map(|spot| spot.at.0).collect()
                }
                Goal::Operate(names) => panic!("seed {seed} has no mechanism among {names:?}"),
                Goal::Take(spot) => vec![spot.at.0],
            };
            for to in places {
                assert!(
                    course.leads(std::mem::replace(&mut from, to), to),
                    "seed {seed}: {}",
                    objective.words
                );
            }
        }
    }
}

#[test]
fn a_generated_contract_passes_check_and_each_objective_is_within_the_gyms_figures() {
    assert_playable(0..2);
}

#[test]
#[ignore = "a long form, which scripts/soak runs"]
fn so_do_a_hundred() {
    assert_playable(0..100);
}

#[test]
fn a_gap_beyond_the_gyms_figures_would_be_noticed() {
    let mut game = load(Start::new("endless-1", None).unwrap());
    let mut course = Course::of(&mut game);
    let start = game.world_mut().resource::<LevelRules>().start.pos;
    let behind = Vec3::new(0.0, 0.0, 21.0 + 12.0 + 5.0);
    course.tops.retain(|top| top.height < 0.5);
    course
        .tops
        .push(Top { area: Rect::from_center_size(behind.xz(), Vec2::splat(10.0)), height: 0.0 });
    assert!(!course.leads(start, behind));
}

#[test]
fn a_seed_always_gives_the_same_contract_and_no_two_give_one() {
    let text = |seed| LevelSource::named(&built_in(), &endless_level(seed)).unwrap().text;
    let texts: BTreeSet<_> = (0..30).chain(0..30).chain([u64::MAX]).map(text).collect();
    assert_eq!(texts.len(), 31);
}
