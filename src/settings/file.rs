//! Reads `settings.ron` one setting at a time, so that a bad one costs only itself, and writes it
//! with a comment on each.

use std::{
    io,
    path::{Path, PathBuf},
};

use parapet_core::{DataError, Settings, parse_ron, read_text};
use serde_json::{Value, json};

use super::{
    GROUPS, changed,
    fields::{Fields, MOST_FIELDS, with_field},
};
use crate::storage::{Draft, set_aside, write_text};

/// More than this would not fit in a notice.
const MOST_FAULTS: usize = 5;

#[derive(Default)]
pub struct SettingsFile {
    /// Without what the command line overrides.
    pub stored: Settings,
    /// For the player to be told.
    pub faults: Vec<String>,
    /// There is somewhere to keep them, and nothing there yet.
    pub is_new: bool,
    /// None while changes are not being kept.
    path: Option<PathBuf>,
    is_damaged: bool,
}

impl SettingsFile {
    pub fn kept_in(path: Option<PathBuf>) -> Self {
        let is_new = path.as_ref().is_some_and(|path| !path.exists());
        let mut file = Self { path: path.clone(), is_new, ..Self::default() };
        if let Some(path) = path.filter(|_| !is_new) {
            file.read(&path);
            file.faults.truncate(MOST_FAULTS);
            file.is_damaged = !file.faults.is_empty();
        }
        file
    }

    pub fn change(&mut self, changes: Vec<(&str, Value)>) {
        if let Ok(settings) = changed(&self.stored, changes) {
            self.stored = settings;
        }
    }

    pub fn save(&mut self) {
        let Some(path) = &self.path else {
            return;
        };
        // A damaged file still has good lines, so it stays until there is one to take its place.
        let draft = commented(&self.stored).and_then(|text| Draft::write(path, &text));
        let saved = draft.and_then(|draft| {
            match self.is_damaged && path.exists() && set_aside(path).is_none() {
                true => Err(io::Error::other("the file there cannot be kept")),
                false => draft.put_in_place(),
            }
        });
        match saved {
            Ok(()) => (self.is_damaged, self.is_new) = (false, false),
            Err(why) => self.faults.push(not_saved(path, &why)),
        }
    }

    /// Nobody has asked for this, so the rest of the file stays as it is, comments and all. A new
    /// or broken file waits for the next change in the menu.
    pub fn save_measurements(&mut self, measured: &Settings) {
        (self.stored.eye_height, self.stored.arm_scale) = (measured.eye_height, measured.arm_scale);
        let Some(path) = self.path.as_ref().filter(|_| !self.is_new) else {
            return;
        };
        let edited = read_text(path).ok().and_then(|text| {
            let text = with_field(&text, "arm_scale", &measured.arm_scale)?;
            with_field(&text, "eye_height", &measured.eye_height)
        });
        if let Some(Err(why)) = edited.map(|text| write_text(path, &text)) {
            self.faults.push(not_saved(path, &why));
        }
    }

    fn read(&mut self, path: &Path) {
        let (file, text) = match read_text(path) {
            Ok(text) if text.trim().is_empty() => return,
            Ok(text) => (path.display().to_string(), text),
            Err(error) => return self.faults.push(format!("{error}. The usual settings apply.")),
        };
        let fields = parse_ron(&file, &text).unwrap_or_else(|error| {
            self.faults.push(format!("{error}. The other lines still count."));
            let alone = |line| parse_ron::<Fields>("", &format!("({line}\n)")).ok();
            Fields(text.lines().take(MOST_FIELDS).filter_map(alone).flat_map(|it| it.0).collect())
        });
        for (name, value) in fields.0 {
            let value = value.trim().get_ron();
            if name == "version" && value.parse().is_ok_and(|it: u32| it > Settings::VERSION) {
                self.path = None;
                self.faults.insert(
                    0,
                    format!("{file} is from a newer Parapet, so changes will not be saved."),
                );
                continue;
            }
            match self.with(&name, value) {
                Ok(settings) => self.stored = settings,
                Err(cause) => {
                    let error = DataError::in_field(&file, &text, &name, cause);
                    self.faults.push(format!("{error}. That one is passed over."));
                }
            }
        }
    }

    fn with(&self, name: &str, value: &str) -> Result<Settings, String> {
        if json!(self.stored).get(name).is_none() {
            return Err("there is no such setting".into());
        }
        let alone: Settings = parse_ron("", &format!("({name}: {value}\n)"))
            .map_err(|error| shortened(error.into_cause()))?;
        match alone.fault() {
            Some((_, cause)) => Err(cause),
            None => changed(&self.stored, [(name, json!(alone)[name].take())]),
        }
    }
}

fn not_saved(path: &Path, why: &io::Error) -> String {
    format!("This is not saved: cannot write {}: {why}.", path.display())
}

/// Without a list of every key that there is.
fn shortened(cause: String) -> String {
    const LONGEST: usize = 200;
    match cause.split_once(", expected") {
        Some((start, _)) if cause.len() > LONGEST => start.into(),
        _ => cause,
    }
}

fn commented(settings: &Settings) -> io::Result<String> {
    let plain = ron::to_string(settings).map_err(io::Error::other)?;
    let Fields(fields): Fields = parse_ron("", &plain).map_err(io::Error::other)?;
    let mut text = format!(
        "// The menu rewrites this file. A setting that is left out has its usual value.\n(\n    version: {},\n",
        settings.version
    );
    for (title, rows) in GROUPS {
        text += &format!("\n    // {}\n", title.to_uppercase());
        for row in *rows {
            for (name, value) in fields.iter().filter(|(name, _)| name == row.name) {
                text += &format!("    // {}\n    {name}: {value},\n", row.help);
            }
        }
    }
    Ok(text + ")\n")
}
