//! Lays a mod's file over the built-in one: whatever it leaves out is written into it.

use std::ops::Range;

use super::{
    error::DataError,
    syntax::{Table, Token, tokens},
};

/// Where in the mod's file a field is added, and that field's place in the built-in one.
type Addition = (usize, Range<usize>);

pub struct Overlay {
    pub text: String,
    written: String,
    built_in: String,
    /// For each run of the text: its start, whether it is from the built-in file, and its start there.
    runs: Vec<(usize, bool, usize)>,
}

impl Overlay {
    pub fn new(path: &str, written: String, built_in: String) -> Self {
        let [own, usual] = [&written, &built_in].map(|text| tokens(text).collect::<Vec<_>>());
        let mut additions = Vec::new();
        if !stands_alone(path, &own) {
            complete(&own, &usual, &mut additions);
        }
        additions.sort_by_key(|(at, _)| *at);
        let (mut text, mut runs, mut copied) = (String::new(), vec![(0, false, 0)], 0);
        for (at, field) in additions {
            let last = own[..own.partition_point(|token| token.start < at)].last();
            if copied < at && last.is_some_and(|it| it.text != "," && it.nesting() <= 0) {
                text += &format!("{},", &written[copied..at]);
            } else {
                text += &written[copied..at];
            }
            copied = at;
            runs.push((text.len(), true, field.start));
            text += &format!("{},", &built_in[field]);
            runs.push((text.len(), false, at));
        }
        Self { text: text + &written[copied..], written, built_in, runs }
    }

    /// Moves an error in the text to the file that has the fault.
    pub fn locate(&self, path: &str, error: DataError) -> DataError {
        let Some(span) = error.span() else {
            return error;
        };
        let (start, is_built_in, origin) =
            self.runs[self.runs.partition_point(|run| run.0 <= span.start) - 1];
        let span = span.start - start + origin..span.end - start + origin;
        match is_built_in {
            true => error.in_file(format!("the built-in {path}")).at(&self.built_in, span),
            false => error.at(&self.written, span),
        }
    }
}

/// A whole level or part is a new one under an old name, and must not be given the old one's
/// guards or trim.
fn stands_alone(path: &str, tokens: &[Token]) -> bool {
    let required: &[&str] = match path.split('/').next() {
        Some("levels") => &["version", "start", "lost_below"],
        Some("kit") => &["size", "blocks"],
        _ => return false,
    };
    Table::of(tokens).is_some_and(|table| required.iter().all(|key| table.get(key).is_some()))
}

/// Lists, tuples and other variants are taken whole. It stops at damage, which parsing then reports.
fn complete(own: &[Token], usual: &[Token], additions: &mut Vec<Addition>) {
    let (own, usual) = (without_some(own), without_some(usual));
    let Some((table, base)) = Table::of(own).zip(Table::of(usual)) else {
        return;
    };
    let is_other_variant = table.name != base.name && !base.name.is_empty();
    if table.bracket != base.bracket || is_other_variant {
        return;
    }
    for (key, value) in &base.fields {
        let field = key.start..value.last().unwrap_or(key).end();
        match table.get(key.text) {
            Some(own) => complete(own, value, additions),
            None => additions.extend(table.close.map(|close| (own[close].start, field))),
        }
    }
}

/// `Some` may be written or left out.
pub(super) fn without_some<'a>(value: &'a [Token<'a>]) -> &'a [Token<'a>] {
    match value {
        [some, open, inner @ .., _] if (some.text, open.text) == ("Some", "(") => inner,
        _ => value,
    }
}
