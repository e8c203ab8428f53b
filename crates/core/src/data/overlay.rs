//! Lays a mod's file over the built-in one: whatever it leaves out is written into it.

use std::ops::Range;

use super::syntax::{Table, Token, tokens};

pub struct Overlay {
    /// The mod's own lines keep their numbers.
    pub text: String,
    /// The parts of that which came from the built-in file, in order.
    added: Vec<Range<usize>>,
}

impl Overlay {
    pub fn new(path: &str, written: &str, built_in: &str) -> Self {
        let [own, usual] = [written, built_in].map(|text| tokens(text).collect::<Vec<_>>());
        let mut additions = Vec::new();
        if !stands_alone(path, &own) {
            complete(&own, &usual, &mut additions);
        }
        additions.sort_by_key(|&(at, _)| at);
        let (mut text, mut added, mut copied) = (String::new(), Vec::new(), 0);
        for (at, fields) in additions {
            text += &written[std::mem::replace(&mut copied, at)..at];
            added.push(text.len()..text.len() + fields.len());
            text += &fields;
        }
        Self { text: text + &written[copied..], added }
    }

    /// Where a part of the text is in the mod's file.
    pub fn origin(&self, span: Range<usize>) -> Range<usize> {
        let [start, end] = [span.start, span.end].map(|at| {
            at - self.added.iter().map(|it| at.clamp(it.start, it.end) - it.start).sum::<usize>()
        });
        start..end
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
fn complete(own: &[Token], usual: &[Token], additions: &mut Vec<(usize, String)>) {
    let (own, usual) = (without_some(own), without_some(usual));
    let Some((table, base)) = Table::of(own).zip(Table::of(usual)) else {
        return;
    };
    let is_other_variant = table.name != base.name && !base.name.is_empty();
    if table.bracket != base.bracket || is_other_variant {
        return;
    }
    let mut missing = String::new();
    for (key, value) in &base.fields {
        match table.get(key.text) {
            Some(own) => complete(own, value, additions),
            None => {
                let value: String = value.iter().map(|it| it.text).collect();
                missing += &format!("{}: {value}, ", key.text);
            }
        }
    }
    if let Some(close) = table.close.filter(|_| !missing.is_empty()) {
        let comma = if table.fields.is_empty() || own[close - 1].text == "," { "" } else { ", " };
        additions.push((own[close].start, format!("{comma}{missing}")));
    }
}

/// `Some` may be written or left out.
pub(super) fn without_some<'a>(value: &'a [Token<'a>]) -> &'a [Token<'a>] {
    match value {
        [some, open, inner @ .., _] if (some.text, open.text) == ("Some", "(") => inner,
        _ => value,
    }
}
