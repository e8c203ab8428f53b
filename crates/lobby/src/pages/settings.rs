//! The pages of settings.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    courier::{LocalPlayer, LocalSettings, Stance},
    input::{Controls, Device, GameCommand},
    settings::ThumbNames,
};
use parapet_flat::Bindings;
use parapet_menu::layout;
use parapet_profile::{GROUPS, Row, Values};
use serde_json::json;

use crate::page::{AT_ONCE, Choice, MenuPage, PageBuilder};

/// The share of a row that each of its arrows takes.
const ARROW: f32 = 0.12;

#[derive(SystemParam)]
pub struct Preferences<'w, 's> {
    pub settings: LocalSettings<'w, 's>,
    pub thumbs: Res<'w, ThumbNames>,
    pub bindings: Option<Res<'w, Bindings>>,
    pub stance: Single<'w, 's, &'static Stance, With<LocalPlayer>>,
    controls: Single<'w, 's, &'static Controls, With<LocalPlayer>>,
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

pub fn groups(preferences: &Preferences) -> PageBuilder {
    let mut page = PageBuilder::new("Settings", "Changes apply at once, and are saved.");
    for group in (0..GROUPS.len()).filter(|&group| !preferences.rows_of(group).is_empty()) {
        page = page
            .with_half(format!("{}...", GROUPS[group].0), Choice::Open(MenuPage::Group(group, 0)));
    }
    page = page.with("Comfort presets...", Choice::Open(MenuPage::Presets));
    if preferences.is_in_headset() {
        let height = preferences.stance.build.eye_height;
        page.text += &format!(
            "\n\nYour eyes are at {height:.2} m. Measure with your arms spread to fit them too."
        );
        page = page.with("Measure me now", Choice::Command(GameCommand::Measure));
    }
    page
}

/// The text explains the row that is pointed at.
pub fn group(
    preferences: &Preferences,
    group: usize,
    first: usize,
    pointed_at: Option<usize>,
) -> PageBuilder {
    let (rows, values) = (preferences.rows_of(group), json!(**preferences.settings));
    let rest = rows.get(first..).unwrap_or_default();
    let shown = if rest.len() > layout::ROWS { AT_ONCE } else { layout::ROWS };
    let mut page = PageBuilder::new(GROUPS[group].0, "Point at a setting to read what it does.");
    for row in rest.iter().take(shown) {
        let first_slot = page.buttons.len();
        page = match row.values {
            Values::Keys => page.with(row.label, Choice::Open(MenuPage::Keys(0))),
            Values::Buttons => page.with(row.label, Choice::Open(MenuPage::Buttons)),
            _ => {
                let (now, around) = row.around(&values[row.name]);
                let [less, more] = around.map(|value| Choice::Set(vec![(row.name, value)]));
                page.with_part(ARROW, "<", less)
                    .with_part(1.0 - 2.0 * ARROW, format!("{}: {now}", row.label), more.clone())
                    .with_part(ARROW, ">", more)
            }
        };
        if pointed_at.is_some_and(|slot| (first_slot..page.buttons.len()).contains(&slot)) {
            page.text = row.help.into();
        }
    }
    match rest.len() > shown {
        true => page.with("More...", Choice::Open(MenuPage::Group(group, first + shown))),
        false => page,
    }
}
