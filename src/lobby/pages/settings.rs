//! The pages of settings.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{Controls, Device, GameCommand, Settings, Stance, ThumbNames};
use parapet_flat::Bindings;
use parapet_menu::layout;
use serde_json::json;

use super::{Choice, Draft, Place};
use crate::settings::{GROUPS, Row, Values};

/// The last row of a page leads to the next.
pub const AT_ONCE: usize = layout::ROWS - 1;
/// The share of a row that each of its arrows takes.
const ARROW: f32 = 0.12;

#[derive(SystemParam)]
pub struct Preferences<'w, 's> {
    pub settings: Res<'w, Settings>,
    pub thumbs: Res<'w, ThumbNames>,
    pub bindings: Option<Res<'w, Bindings>>,
    pub stance: Single<'w, 's, &'static Stance>,
    controls: Res<'w, Controls>,
}

impl Preferences<'_, '_> {
    pub fn is_in_headset(&self) -> bool {
        self.controls.device == Device::Headset
    }

    fn rows_of(&self, group: usize) -> Vec<&'static Row> {
        let rows = GROUPS[group].1.iter().filter(|row| !matches!(row.values, Values::Measured));
        rows.filter(|row| row.device.is_none_or(|only| only == self.controls.device)).collect()
    }
}

pub fn groups(preferences: &Preferences) -> Draft {
    let mut draft = Draft::new("Settings", "Changes apply at once, and are saved.");
    for group in (0..GROUPS.len()).filter(|&group| !preferences.rows_of(group).is_empty()) {
        draft = draft
            .with_half(format!("{}...", GROUPS[group].0), Choice::Open(Place::Group(group, 0)));
    }
    draft = draft.with("Comfort presets...", Choice::Open(Place::Presets));
    if preferences.is_in_headset() {
        let height = preferences.stance.build.eye_height;
        draft.text += &format!(
            "\n\nYour eyes are at {height:.2} m. Measure with your arms spread to fit them too."
        );
        draft = draft.with("Measure me now", Choice::Command(GameCommand::Measure));
    }
    draft
}

/// The text explains the row that is pointed at.
pub fn group(
    preferences: &Preferences,
    group: usize,
    first: usize,
    pointed_at: Option<usize>,
) -> Draft {
    let (rows, values) = (preferences.rows_of(group), json!(*preferences.settings));
    let rest = rows.get(first..).unwrap_or_default();
    let shown = if rest.len() > layout::ROWS { AT_ONCE } else { layout::ROWS };
    let mut draft = Draft::new(GROUPS[group].0, "Point at a setting to read what it does.");
    for row in rest.iter().take(shown) {
        let first_slot = draft.buttons.len();
        draft = match row.values {
            Values::Keys => draft.with(row.label, Choice::Open(Place::Keys(0))),
            Values::Buttons => draft.with(row.label, Choice::Open(Place::Buttons)),
            _ => {
                let (now, around) = row.around(&values[row.name]);
                let [less, more] = around.map(|value| Choice::Set(vec![(row.name, value)]));
                draft
                    .with_part(ARROW, "<", less)
                    .with_part(1.0 - 2.0 * ARROW, format!("{}: {now}", row.label), more.clone())
                    .with_part(ARROW, ">", more)
            }
        };
        if pointed_at.is_some_and(|slot| (first_slot..draft.buttons.len()).contains(&slot)) {
            draft.text = row.help.into();
        }
    }
    match rest.len() > shown {
        true => draft.with("More...", Choice::Open(Place::Group(group, first + shown))),
        false => draft,
    }
}
