//! A fault in a file, with its line shown and the place marked.

use std::{
    fmt::{self, Display},
    ops::Range,
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::syntax::{Token, span_of, tokens, value_length};
use crate::notice::Notice;

/// Bytes of a cause or a line, either of which may be as long as its file.
const KEPT_AT_EACH_END: usize = 400;
/// Bytes. A longer mark would not fit in a notice.
const LONGEST_MARK: usize = 24;
const TERMINAL_WIDTH: usize = 120;

#[derive(Clone, Debug, thiserror::Error)]
pub struct DataError {
    file: String,
    place: Option<Box<Location>>,
    field: Option<String>,
    cause: String,
}

#[derive(Clone, Debug)]
struct Location {
    /// In the file's text.
    span: Range<usize>,
    /// Both count from 1.
    line: usize,
    column: usize,
    /// The line, or enough of it, and what to mark in that.
    excerpt: String,
    marked: Range<usize>,
}

impl DataError {
    pub fn new(file: impl Display, cause: impl Display) -> Self {
        Self { file: file.to_string(), place: None, field: None, cause: cause.to_string() }
    }

    /// For a value that parses and is still wrong. `field` is a path, such as `sight.cone`.
    pub fn in_field(file: &str, text: &str, field: &str, cause: impl Display) -> Self {
        let error = Self::new(file, cause).of_field(field);
        match find_field(&tokens(text).collect::<Vec<_>>(), field) {
            Some(span) => error.at(text, span),
            None => error,
        }
    }

    pub fn of_field(self, field: &str) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    /// Marks those bytes of the file's text, as far as the end of their first line.
    pub fn at(self, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |it| it + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |it| start + it);
        let from = text.floor_char_boundary(start.saturating_sub(KEPT_AT_EACH_END)).max(line_start);
        let to = text.ceil_char_boundary(start + KEPT_AT_EACH_END).min(line_end);
        let place = Location {
            span: span.clone(),
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            excerpt: text[from..to].into(),
            marked: start - from
                ..text.ceil_char_boundary(span.end.min(start + LONGEST_MARK)).clamp(start, to)
                    - from,
        };
        Self { place: Some(place.into()), ..self }
    }

    /// Marks the first place outside a comment that has those words, if there is one.
    pub fn at_words(self, text: &str, words: &str) -> Self {
        match tokens(text).find_map(|it| Some(it.start + it.text.find(words)?)) {
            Some(start) => self.at(text, start..start + words.len()),
            None => self,
        }
    }

    /// For a notice in play, which has narrow lines. `outcome` is a sentence that says what
    /// follows from the fault.
    pub fn notice(&self, outcome: &str) -> String {
        format!("{}. {outcome}{}", self.summary(), self.snippet(Notice::WIDTH))
    }

    /// On one line.
    pub fn summary(&self) -> String {
        let place =
            self.place.as_ref().map(|it| format!(", line {}, column {}", it.line, it.column));
        let field = self.field.as_ref().map(|field| format!(", field `{}`", shortened(field)));
        let [place, field] = [place, field].map(Option::unwrap_or_default);
        format!("{}{place}{field}: {}", shortened(&self.file), shortened(&self.cause))
    }

    pub(super) fn in_file(self, file: impl Display) -> Self {
        Self { file: file.to_string(), ..self }
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// The bytes of the file's text that are marked.
    pub fn span(&self) -> Option<Range<usize>> {
        self.place.as_ref().map(|place| place.span.clone())
    }

    /// With no list of all that would have been right, where that is long.
    pub fn briefly(mut self) -> Self {
        const LONGEST: usize = 200;
        if let Some(end) = self.cause.find(", expected").filter(|_| self.cause.len() > LONGEST) {
            self.cause.truncate(end);
        }
        self
    }

    fn snippet(&self, width: usize) -> String {
        let render = |place: &Location| {
            let mark = AnnotationKind::Primary.span(place.marked.clone());
            let snippet = Snippet::source(&place.excerpt).line_start(place.line).annotation(mark);
            let report = [Group::with_level(Level::ERROR).element(snippet)];
            format!("\n{}", Renderer::plain().term_width(width).render(&report))
        };
        self.place.as_deref().map(render).unwrap_or_default()
    }
}

impl Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.summary(), self.snippet(TERMINAL_WIDTH))
    }
}

/// The value of the least nested field of each name in turn.
fn find_field(mut tokens: &[Token], path: &str) -> Option<Range<usize>> {
    for name in path.split('.') {
        let mut depth = 0;
        let keys = tokens.windows(2).enumerate().filter_map(|(at, pair)| {
            depth += pair[0].nesting();
            (pair[0].text == name && pair[1].text == ":").then_some((depth, at))
        });
        let value = &tokens[keys.min()?.1 + 2..];
        tokens = &value[..value_length(value)];
    }
    span_of(tokens)
}

/// Keeps both ends, since a cause ends with what was expected.
fn shortened(text: &str) -> String {
    let head = text.floor_char_boundary(KEPT_AT_EACH_END);
    let tail = text.ceil_char_boundary(text.len().saturating_sub(KEPT_AT_EACH_END));
    let text =
        if head < tail { format!("{}…{}", &text[..head], &text[tail..]) } else { text.into() };
    // A terminal would obey these.
    text.replace(char::is_control, " ")
}
