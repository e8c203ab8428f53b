//! The panel: its page, its place and its buttons.

use bevy::prelude::*;
use parapet_core::math::{Pose, Sided};

use crate::layout;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub title: String,
    pub text: String,
    /// Each with its share of a row. They fill the [`layout::ROWS`] in turn.
    pub buttons: Vec<(String, f32)>,
    pub has_back: bool,
}

/// Stands in for the desktop's clipboard while a script plays.
#[derive(Resource, Default)]
pub struct ScriptClipboard(pub String);

/// A button of the page, from 0, or [`layout::BACK`].
#[derive(Message)]
pub struct Pressed(pub usize);

#[derive(Resource, Default)]
pub struct Panel {
    page: Page,
    /// Seconds since it opened, or turned to another page.
    pub(crate) age: f32,
    /// While it is open, the eyes that it faces.
    pub(crate) eyes: Option<Pose>,
    /// Its middle and scale. It is in the play space, so it comes along without being locked
    /// to the head.
    pub(crate) place: Option<(Pose, f32)>,
    /// The same for the level's board, where it hangs while it is not open.
    pub(crate) board: Option<(Pose, f32)>,
    pub(crate) is_near_board: bool,
    /// A win may come in mid-flight, which a pause would stop with a jolt.
    pub(crate) is_debrief: bool,
    pub(crate) aims: Sided<Option<Aim>>,
}

/// A hand's ray that meets the panel, in the play space.
#[derive(Clone, Copy)]
pub struct Aim {
    pub from: Vec3,
    pub to: Vec3,
    pub slot: Option<usize>,
}

impl Panel {
    pub fn show(&mut self, page: Page) {
        fn whole_rows(page: &Page) -> impl Iterator<Item = Option<&String>> {
            page.buttons.iter().map(|(label, share)| (*share == 1.0).then_some(label))
        }
        if !whole_rows(&page).eq(whole_rows(&self.page)) {
            self.age = 0.0;
        }
        self.page = page;
    }

    pub fn page(&self) -> &Page {
        &self.page
    }

    pub(crate) fn close(&mut self) {
        (self.eyes, self.place, self.aims) = default();
    }

    /// From the frame of [`layout`] to the world, while it is open or on a board.
    pub fn transform(&self, origin: Pose) -> Option<Transform> {
        self.place
            .or(self.board)
            .map(|(pose, scale)| Transform::from(origin * pose).with_scale(Vec3::splat(scale)))
    }

    pub fn is_open(&self) -> bool {
        self.eyes.is_some()
    }

    /// Open, or on a board that is near enough to point at.
    pub fn is_at_hand(&self) -> bool {
        self.is_open() || self.is_near_board
    }

    pub fn aims(&self) -> impl Iterator<Item = Aim> {
        [self.aims.left, self.aims.right].into_iter().flatten()
    }

    pub fn buttons(&self) -> impl Iterator<Item = Button<'_>> {
        /// More than the rounding in a row's shares.
        const SLACK: f32 = 0.01;
        let mut filled = 0.0;
        let offered = self.page.buttons.iter().enumerate().map(move |(slot, (label, share))| {
            let row = f32::floor(filled + share - SLACK);
            let from = (filled - row).max(0.0);
            filled = row + from + share;
            (slot, label.as_str(), row as usize, from, *share)
        });
        let back = self.page.has_back.then_some((layout::BACK, "Back", layout::ROWS, 0.0, 0.5));
        let close = self.is_open().then_some((layout::CLOSE, "Close", layout::ROWS, 0.5, 0.5));
        let fitting = offered.take(layout::BACK).filter(|&(_, _, row, ..)| row < layout::ROWS);
        fitting.chain(back).chain(close).map(|(slot, label, row, from, share)| Button {
            slot,
            label,
            place: layout::button(row, from, share),
        })
    }
}

pub struct Button<'a> {
    pub slot: usize,
    pub label: &'a str,
    pub place: Rect,
}
