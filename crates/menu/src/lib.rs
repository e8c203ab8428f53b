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
            (opening::open_or_close, pressing::point_and_press).chain().in_set(Stage::Menu),
        );
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub title: String,
    pub text: String,
    /// The panel has room for [`layout::BUTTONS`].
    pub buttons: Vec<String>,
}

/// A button of the page, from 0.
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

    pub fn close(&mut self) {
        (self.place, self.aims) = default();
    }

    /// From the frame of [`layout`] to the world, while it is open.
    pub fn transform(&self, origin: Pose) -> Option<Transform> {
        self.place
            .map(|(pose, scale)| Transform::from(origin * pose).with_scale(Vec3::splat(scale)))
    }

    pub fn is_open(&self) -> bool {
        self.place.is_some()
    }

    pub fn aims(&self) -> impl Iterator<Item = Aim> {
        [self.aims.left, self.aims.right].into_iter().flatten()
    }

    /// Each with its slot in the layout.
    pub fn buttons(&self) -> impl Iterator<Item = (usize, &str)> {
        let offered = self.page.buttons.iter().map(String::as_str).take(layout::BUTTONS);
        offered.enumerate().chain([(layout::CLOSE, "Close")])
    }
}
