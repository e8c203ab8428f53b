//! Reads RON into types, with errors that name the file, line and field.

use std::{
    fmt::{self, Display},
    fs::File,
    io::Read,
    path::Path,
};

use bevy::prelude::*;
use serde::de::DeserializeOwned;

/// Bytes in a text file. The largest that the game ships is under a hundredth of this.
const LARGEST_TEXT: usize = 4 << 20;
const DEEPEST_NESTING: usize = 32;
/// Bytes of an error, which may quote any amount of its file.
const KEPT_AT_EACH_END: usize = 400;

pub fn plugin(app: &mut App) {
    app.add_message::<Notice>();
}

/// A line for the player to read.
#[derive(Message, Clone, Debug)]
pub struct Notice(pub String);

#[derive(Clone, Debug, thiserror::Error)]
pub struct DataError {
    file: String,
    line: Option<usize>,
    field: Option<String>,
    cause: String,
}

impl DataError {
    pub fn new(file: impl Display, cause: impl Display) -> Self {
        Self { file: file.to_string(), line: None, field: None, cause: cause.to_string() }
    }

    /// For a value that parses and is still wrong. The line is the first to name the field.
    pub fn in_field(file: &str, text: &str, field: &str, cause: impl Display) -> Self {
        let key = format!("{}:", field.rsplit('.').next().unwrap_or(field));
        Self { field: Some(field.into()), ..Self::new(file, cause) }.on_line_with(text, &key)
    }

    pub fn into_cause(self) -> String {
        self.cause
    }

    /// Names the first line that holds `words`.
    pub fn on_line_with(mut self, text: &str, words: &str) -> Self {
        let index = text.lines().position(|line| line.contains(words));
        self.line = index.map(|index| index + 1).or(self.line);
        self
    }
}

impl Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.file)?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        if let Some(field) = &self.field {
            write!(f, ", field `{}`", shortened(field))?;
        }
        write!(f, ": {}", shortened(&self.cause))
    }
}

/// Keeps both ends, since a cause ends with what was expected.
fn shortened(text: &str) -> String {
    let head = text.floor_char_boundary(KEPT_AT_EACH_END);
    let tail = text.ceil_char_boundary(text.len().saturating_sub(KEPT_AT_EACH_END));
    if head < tail { format!("{}…{}", &text[..head], &text[tail..]) } else { text.into() }
}

pub fn read_text(path: &Path) -> Result<String, DataError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_TEXT as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| DataError::new(path.display(), error))?;
    decode(path.display(), &bytes)
}

pub(crate) fn decode(file: impl Display, bytes: &[u8]) -> Result<String, DataError> {
    if bytes.len() > LARGEST_TEXT {
        let limit = LARGEST_TEXT >> 20;
        return Err(DataError::new(file, format!("larger than {limit} MiB")));
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, _, true) => Err(DataError::new(file, "not UTF-8 text")),
    }
}

pub fn parse_ron<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, DataError> {
    let located = |error: ron::error::SpannedError, field: Option<String>| DataError {
        line: Some(error.span.end.line),
        field,
        ..match error.code {
            ron::Error::ExceededRecursionLimit => {
                DataError::new(file, "brackets are nested beyond the recursion limit")
            }
            cause => DataError::new(file, cause),
        }
    };
    let options = ron::Options::default()
        .with_recursion_limit(DEEPEST_NESTING)
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let mut parser = ron::Deserializer::from_str_with_options(text, &options)
        .map_err(|error| located(error, None))?;
    let value = serde_path_to_error::deserialize(&mut parser).map_err(|error| {
        let field = error.path().to_string();
        let field = field.trim_end_matches(['.', '?']);
        let error = parser.span_error(error.into_inner());
        // A value with too much in it, such as 2.5 for a count, is only found after its field.
        let on_line = || key_on_line(text, error.span.end.line);
        let field = (!field.is_empty()).then_some(field).or_else(on_line).map(String::from);
        located(error, field)
    })?;
    parser.end().map_err(|error| located(parser.span_error(error), None))?;
    Ok(value)
}

/// The name that a line starts with, as in `name: value`. Lines count from 1.
fn key_on_line(text: &str, line: usize) -> Option<&str> {
    let (key, _) = text.lines().nth(line.checked_sub(1)?)?.trim_start().split_once(':')?;
    key.chars().all(|letter| letter.is_alphanumeric() || letter == '_').then_some(key)
}
