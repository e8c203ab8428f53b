//! Reads `settings.ron` one setting at a time, so that a bad one costs only itself.

use std::{collections::BTreeSet, ops::Range, path::Path};

use parapet_core::{
    data::{DataError, parse_ron, read_lossy, syntax::tokens},
    settings::Settings,
};
use parapet_storage::is_other_kind;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::fields::{MOST_FIELDS, pieces};

/// More than this would not fit in a notice.
const MOST_FAULTS: usize = 3;

const USUAL: &str = "The usual settings apply.";

#[derive(Default)]
pub struct Reading {
    pub settings: Settings,
    /// For the player to be told.
    pub faults: Vec<String>,
    /// If it is RON, and so can be edited.
    pub text: Option<String>,
    /// Writing it back would lose some of its bytes.
    pub has_bad_bytes: bool,
    /// Why it must not be written.
    pub protection: Option<&'static str>,
}

impl Reading {
    /// What the file leaves out stays as it is in `settings`.
    pub fn of(path: &Path, settings: Settings) -> Self {
        let (mut reading, decoded) = (Self { settings, ..Self::default() }, read_lossy(path));
        let usual = json!(Settings::default());
        let names: Vec<_> =
            usual.as_object().iter().flat_map(|it| it.keys()).map(|it| &**it).collect();
        let text = decoded.as_ref().ok().map(|it| &*it.text);
        if is_other_kind(path, "settings.ron", text, |field| names.contains(&field)) {
            reading.protection = Some("is not a settings file");
        }
        match decoded {
            Ok(decoded) if decoded.text.trim().is_empty() => {}
            Ok(decoded) => {
                reading.has_bad_bytes = decoded.has_bad_bytes;
                reading.read(&path.display().to_string(), decoded.text, &names);
            }
            Err(error) => reading.faults.push(error.notice(USUAL)),
        }
        reading
    }

    fn read(&mut self, file: &str, text: String, names: &[&str]) {
        let mut damage = parse_ron::<IgnoredAny>(file, &text).err();
        let is_well_formed = damage.is_none();
        let pieces = pieces(&text, is_well_formed, names);
        if pieces.len() > MOST_FIELDS {
            let error = DataError::new(file, format!("over {MOST_FIELDS} settings"));
            self.faults.push(error.notice("The rest are passed over."));
        } else if pieces.is_empty() && is_well_formed {
            damage = parse_ron::<Settings>(file, &text).err();
        }
        let outcome = if pieces.is_empty() { USUAL } else { "The other settings still count." };
        let mut named = BTreeSet::new();
        for piece in pieces.into_iter().take(MOST_FIELDS) {
            // Marking a place takes a pass over the text, so only those that are shown get one.
            let is_shown = self.faults.len() < MOST_FAULTS;
            let (own, span) = if is_shown {
                (&*text, piece.clone())
            } else {
                (&text[piece.clone()], 0..piece.len())
            };
            let start_of = |error: &DataError| error.span().map(|span| span.start);
            let fault = match self.apply(file, own, span.clone()) {
                Err(error) => {
                    damage.take_if(|damage| start_of(damage) == start_of(&error));
                    error.briefly().notice("That one is passed over.")
                }
                Ok(name) if !named.insert(name.to_owned()) => {
                    let error = DataError::new(file, "this is set twice").of_field(name);
                    error.at(own, span).notice("The later one counts.")
                }
                Ok(_) => {
                    // A bracket that an earlier setting left open is found only here.
                    let is_here =
                        |it: &DataError| start_of(it).is_some_and(|at| piece.contains(&at));
                    damage.take_if(|damage| is_here(damage) && !self.faults.is_empty());
                    continue;
                }
            };
            self.faults.extend(is_shown.then_some(fault));
        }
        self.faults.extend(damage.map(|error| error.notice(outcome)));
        self.text = is_well_formed.then_some(text);
    }

    /// Returns the setting's name.
    fn apply<'a>(
        &mut self,
        file: &str,
        text: &'a str,
        piece: Range<usize>,
    ) -> Result<&'a str, DataError> {
        let origin = |span: Range<usize>| {
            let [start, end] = [span.start, span.end]
                .map(|at| (piece.start + at.saturating_sub(1)).min(piece.end));
            start..end
        };
        let own = &text[piece.clone()];
        let name = tokens(own).next().map_or("", |name| name.text);
        let is_field = tokens(own).nth(1).is_some_and(|it| it.text == ":");
        let alone: Settings = parse_ron(file, &format!("({own}\n)")).map_err(|error| {
            let span = error.span().map_or(piece.clone(), origin);
            (if is_field { error.of_field(name) } else { error }).at(text, span)
        })?;
        let fault = |cause| DataError::new(file, cause).of_field(name).at(text, piece.clone());
        if alone.version > Settings::VERSION {
            self.protection = Some("is from a newer Parapet");
        } else if let Some((_, cause)) = alone.fault() {
            return Err(fault(cause));
        } else {
            let value = json!(alone).get_mut(name).map(Value::take);
            self.settings = self.settings.with_fields(value.map(|it| (name, it))).map_err(fault)?;
        }
        Ok(name)
    }
}
