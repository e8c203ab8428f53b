//! Finds what `ron` has stopped at, and names the slips that editors and habits cause.

use std::{collections::VecDeque, ops::Range};

use ron::Error;

use super::syntax::{Token, tokens};

pub const NOT_UTF_8: &str = "this is not UTF-8 text. Save the file as UTF-8";
const UNCLOSED: &str = "this string is never closed";
/// Tokens before a fault in which to look for its cause.
const LOOK_BACK: usize = 32;

/// What to mark and what to say, for an error at that offset.
pub fn explain(text: &str, offset: usize, error: &Error) -> (Range<usize>, String) {
    let (mut before, mut next) = (VecDeque::new(), None);
    for token in tokens(text) {
        if token.end() > offset {
            next = Some(token);
            break;
        }
        before.push_back(token);
        before.drain(..before.len().saturating_sub(LOOK_BACK));
    }
    let before = &*before.make_contiguous();
    let after_last = before.last().map_or(0..0, |last| last.end()..last.end());
    // A string whose closing quote is missing runs on to the next one, lines below.
    let runs_on = before.last().filter(|it| it.text.starts_with('"') && it.text.contains('\n'));
    let is_unclosed = next.is_some_and(|it| it.start == after_last.end && it.is_name());
    match error {
        Error::ExpectedStringEnd => (offset.saturating_sub(1)..offset, UNCLOSED.into()),
        _ if let Some(string) = runs_on.filter(|_| is_unclosed) => (string.span(), UNCLOSED.into()),
        Error::ExceededRecursionLimit => {
            (offset..offset, "brackets are nested beyond the recursion limit".into())
        }
        Error::UnclosedBlockComment => {
            let start = text[after_last.end..].find("/*").map_or(offset, |it| after_last.end + it);
            (start..start + 2, "this comment is never closed".into())
        }
        _ if let Some(mark) =
            before.last().into_iter().chain(&next).find(|it| it.is_false_comment()) =>
        {
            (mark.span(), "a comment starts with //".into())
        }
        // These are about what has just been read.
        Error::Message(_)
        | Error::InvalidValueForType { .. }
        | Error::NoSuchEnumVariant { .. }
        | Error::NoSuchStructField { .. }
        | Error::DuplicateStructField { .. }
        | Error::ExpectedDifferentStructName { .. }
        | Error::IntegerOutOfBounds => {
            (last_value(before).unwrap_or(after_last), error.to_string())
        }
        _ => {
            let slip = next.and_then(|it| odd_character(it).or(decimal_comma(before, it)));
            slip.unwrap_or((next.map_or(after_last, |it| it.span()), error.to_string()))
        }
    }
}

/// A word, or brackets with their name.
fn last_value(tokens: &[Token]) -> Option<Range<usize>> {
    let (last, mut depth) = (tokens.last()?, 0);
    let is_first = |token: &Token| {
        depth += token.nesting();
        depth >= 0
    };
    let first = tokens.iter().rposition(is_first).unwrap_or(tokens.len() - 1);
    let name = tokens[..first].last().filter(|it| it.is_name() && tokens[first].text == "(");
    Some(name.unwrap_or(&tokens[first]).start..last.end())
}

fn odd_character(token: Token) -> Option<(Range<usize>, String)> {
    let first = token.text.chars().next().filter(|it| !it.is_ascii())?;
    let code = format!("U+{:04X}", u32::from(first));
    let cause = match first {
        char::REPLACEMENT_CHARACTER => NOT_UTF_8.into(),
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            format!("this is a curly quote ({code}). Use the straight one, \"")
        }
        '−' | '–' | '—' => format!("this is a dash ({code}). Use the plain minus, -"),
        _ if first.is_alphanumeric() => return None,
        _ if first.is_whitespace() => {
            format!("this is a no-break or other special space ({code}). Use a plain one")
        }
        _ => format!("this character ({code}) does not belong here"),
    };
    Some((token.span(), cause))
}

/// Two whole numbers with a bare comma between them, in the value that has one number too many.
fn decimal_comma(before: &[Token], next: Token) -> Option<(Range<usize>, String)> {
    let own = before.iter().rev().take_while(|it| it.text == "," || it.is_number()).count();
    let numbers = [&before[before.len() - own..], &[next]].concat();
    let is_whole = |token: &Token| token.is_number() && !token.text.contains('.');
    let mut joined = numbers.windows(3).filter(|it| {
        is_whole(&it[0]) && it[1].text == "," && is_whole(&it[2]) && it[2].start == it[0].end() + 1
    });
    let found = joined.next().filter(|_| next.is_number())?;
    let (whole, fraction) = (found[0].text, found[2].text);
    let thousands =
        if fraction.len() == 3 { format!(", or else {whole}{fraction}") } else { String::new() };
    Some((
        found[1].span(),
        format!("this is a decimal comma. Write {whole}.{fraction}, with a point{thousands}"),
    ))
}
