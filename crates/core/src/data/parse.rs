//! Reads RON into types, with errors that name the file, line and field.

use serde::de::DeserializeOwned;

use super::{error::DataError, hints::explain};

pub(super) const DEEPEST_NESTING: usize = 32;

pub fn parse_ron<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, DataError> {
    parse(text).map_err(|ParseFailure { error, offset, field }| {
        let (span, cause) = explain(text, offset, &error);
        // A value with too much in it, such as 2.5 for a count, is only found after its field.
        let field = (!field.is_empty()).then_some(&*field).or(key_on_line(text, span.start));
        let error = DataError::new(file, cause).at(text, span);
        field.into_iter().fold(error, DataError::of_field)
    })
}

struct ParseFailure {
    error: ron::Error,
    offset: usize,
    field: String,
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ParseFailure> {
    let options = ron::Options::default()
        .with_recursion_limit(DEEPEST_NESTING)
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let mut parser = ron::Deserializer::from_str_with_options(text, &options)
        .map_err(|error| ParseFailure { error: error.code, offset: 0, field: String::new() })?;
    let (error, field) = match serde_path_to_error::deserialize(&mut parser) {
        Ok(value) => match parser.end() {
            Ok(()) => return Ok(value),
            Err(error) => (error, String::new()),
        },
        Err(error) => {
            let field = error.path().to_string().trim_end_matches(['.', '?']).into();
            (error.into_inner(), field)
        }
    };
    Err(ParseFailure { error, offset: text.len() - parser.remainder().len(), field })
}

/// The name that a line starts with, as in `name: value`, if it sets nothing else before that byte.
fn key_on_line(text: &str, at: usize) -> Option<&str> {
    let (key, value) = text[..at].rsplit('\n').next()?.trim_start().split_once(':')?;
    let is_name = key.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    (is_name && !value.contains(':')).then_some(key)
}
