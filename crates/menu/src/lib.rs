//! A panel in the world, worked by pointing. Whoever has something to offer shows a [`Page`] on
//! it, and reads what was [`Pressed`].

pub mod layout;
mod opening;
mod pressing;
mod tuning;

use bevy::prelude::*;
use parapet_core::{Pose, Sided, Stage, Step, TuningApp};

pub fn player(app: &mut App) {
    app.add_tuning::<tuning::MenuTuning>()
        .init_resource::<Panel>()
        .add_message::<Pressed>()
        .add_systems(
            Step,
            (opening::hang_on_board, opening::open_or_close, pressing::point_and_press)
                .chain()
                .in_set(Stage::Menu),
        );
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub title: String,
    pub text: String,
    /// The panel has room for [`layout::BUTTONS`].
    pub buttons: Vec<String>,
    pub has_back: bool,
}

/// A button of the page, from 0, or [`layout::BACK`].
#[derive(Message)]
pub struct Pressed(pub usize);

#[derive(Resource, Default)]
pub struct Panel {
    page: Page,
    /// Seconds since its buttons changed.
    age: f32,
    /// Its middle and scale. It is in the play space, so it comes along without being locked
    /// to the head.
    place: Option<(Pose, f32)>,
    /// The same for the level's board, where it hangs while it is not open.
    board: Option<(Pose, f32)>,
    is_near_board: bool,
    is_summoned: bool,
    aims: Sided<Option<Aim>>,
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
        if page.buttons != self.page.buttons {
            self.age = 0.0;
        }
        self.page = page;
    }

    pub fn page(&self) -> &Page {
        &self.page
    }

    /// It opens in the next step, in front of wherever the player then is.
    pub fn summon(&mut self) {
        self.is_summoned = true;
    }

    pub fn close(&mut self) {
        (self.place, self.aims) = default();
    }

    /// From the frame of [`layout`] to the world, while it is open or on a board.
    pub fn transform(&self, origin: Pose) -> Option<Transform> {
        self.place
            .or(self.board)
            .map(|(pose, scale)| Transform::from(origin * pose).with_scale(Vec3::splat(scale)))
    }

    pub fn is_open(&self) -> bool {
        self.place.is_some()
    }

    /// Open, or on a board that is near enough to point at.
    pub fn is_at_hand(&self) -> bool {
        self.is_open() || self.is_summoned || self.is_near_board
    }

    pub fn aims(&self) -> impl Iterator<Item = Aim> {
        [self.aims.left, self.aims.right].into_iter().flatten()
    }

    /// Each with its slot in the layout.
    pub fn buttons(&self) -> impl Iterator<Item = (usize, &str)> {
        let offered = self.page.buttons.iter().map(String::as_str).take(layout::BUTTONS);
        let back = self.page.has_back.then_some((layout::BACK, "Back"));
        offered.enumerate().chain(back).chain(self.is_open().then_some((layout::CLOSE, "Close")))
    }
}
