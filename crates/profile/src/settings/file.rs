//! Keeps the settings in `settings.ron`. A save changes only what this game has changed, so the
//! player's comments stay, and so does what another running copy has saved.

use std::{
    collections::BTreeSet,
    io,
    path::{Path, PathBuf},
};

use parapet_core::settings::Settings;
use parapet_storage::{AtomicFile, set_aside};
use serde_json::{Value, json};

use super::{
    fields::{values, with_field},
    reading::Reading,
    table::GROUPS,
};

const MEASURED: [&str; 2] = ["eye_height", "arm_scale"];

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
    unsaved: BTreeSet<&'static str>,
}

impl SettingsFile {
    pub fn kept_in(path: Option<PathBuf>) -> Self {
        let is_new = path.as_ref().is_some_and(|path| !path.exists());
        let mut file = Self { path: path.clone(), is_new, ..Self::default() };
        if let Some(path) = path.filter(|_| !is_new) {
            let reading = Reading::of(&path, Settings::default());
            (file.stored, file.faults) = (reading.settings, reading.faults);
            if let Some(why) = reading.protection {
                file.faults
                    .insert(0, format!("{} {why}, so changes will not be saved.", path.display()));
                file.path = None;
            }
        }
        file
    }

    pub fn change(&mut self, changes: Vec<(&'static str, Value)>) {
        if let Ok(settings) = self.stored.with_fields(changes.clone()) {
            self.stored = settings;
            self.unsaved.extend(changes.into_iter().map(|(name, _)| name));
        }
    }

    pub fn save(&mut self) {
        self.save_if(true);
    }

    /// Nobody has asked for this, so a new or broken file waits for the next change in the menu.
    pub fn save_measurements(&mut self, measured: &Settings) {
        (self.stored.eye_height, self.stored.arm_scale) = (measured.eye_height, measured.arm_scale);
        self.unsaved.extend(MEASURED);
        if !self.is_new {
            self.save_if(false);
        }
    }

    fn save_if(&mut self, may_rewrite: bool) {
        let Some(path) = self.path.clone() else {
            return;
        };
        if let Err(why) = self.write(&path, may_rewrite) {
            self.faults.push(format!("This is not saved: cannot write {}: {why}.", path.display()));
        }
    }

    fn write(&mut self, path: &Path, may_rewrite: bool) -> io::Result<()> {
        let draft = AtomicFile::begin(path)?;
        let now = match path.exists() {
            true => Reading::of(path, self.stored.clone()),
            false => Reading { settings: self.stored.clone(), ..Reading::default() },
        };
        if let Some(why) = now.protection {
            return Err(io::Error::other(format!("it {why}")));
        }
        let is_damaged = !now.faults.is_empty();
        let editable = now.text.filter(|_| !(is_damaged && may_rewrite));
        let (text, keeps_original) = match editable.and_then(|text| self.edited(text)) {
            Some(text) => (text, now.has_bad_bytes),
            None if is_damaged && !may_rewrite => return Ok(()),
            None => {
                let own = json!(self.stored);
                let changes = self.unsaved.iter().map(|&name| (name, own[name].clone()));
                (
                    commented(&now.settings.with_fields(changes).map_err(io::Error::other)?)?,
                    is_damaged,
                )
            }
        };
        // A damaged file still has good lines, so it stays until there is one to take its place.
        let draft = draft.write(&text)?;
        if keeps_original {
            let kept = set_aside(path).ok_or(io::Error::other("the file there cannot be kept"))?;
            self.faults.push(format!("The settings file as it was is kept as {}.", kept.display()));
        }
        draft.commit()?;
        (self.unsaved, self.is_new) = Default::default();
        Ok(())
    }

    fn edited(&self, text: String) -> Option<String> {
        let plain = ron::to_string(&self.stored).ok()?;
        let mut unsaved =
            values(&plain).into_iter().filter(|(name, _)| self.unsaved.contains(name));
        unsaved.try_fold(text, |text, (name, value)| with_field(&text, name, value))
    }
}

fn commented(settings: &Settings) -> io::Result<String> {
    let plain = ron::to_string(settings).map_err(io::Error::other)?;
    let fields = values(&plain);
    let mut text = format!(
        "// A setting that is left out has its usual value.\n(\n    version: {},\n",
        settings.version
    );
    for (title, rows) in GROUPS {
        text += &format!("\n    // {}\n", title.to_uppercase());
        for row in *rows {
            for (name, value) in fields.iter().filter(|(name, _)| *name == row.name) {
                text += &format!("    // {}\n    {name}: {value},\n", row.help);
            }
        }
    }
    Ok(text + ")\n")
}
