//! RON as tokens and fields. `ron` keeps no positions and stops at the first fault, and overlays,
//! digests and damaged settings need more than that.

use std::{iter, ops::Range};

use serde::Deserialize;

/// A word, a number, a string or one other character.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }

    pub fn is_number(&self) -> bool {
        self.text.trim_start_matches(['+', '-', '.']).starts_with(|it: char| it.is_ascii_digit())
    }

    /// It starts a comment in some other language, is a slip for `//`, or is never closed.
    pub fn is_false_comment(&self) -> bool {
        ["#", "/", "/*", "\\", "--"].contains(&self.text)
    }

    /// What a string holds.
    pub fn string(&self) -> Option<String> {
        self.text.ends_with(['"', '#']).then(|| ron::from_str(self.text).ok())?
    }

    /// 1 for an opening bracket, and −1 for a closing one.
    pub fn nesting(&self) -> i32 {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }
}

/// Without spaces, comments or the attributes at the top. Any text has tokens.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    scan(text, false)
}

/// A stray quote does not pair with one on a later line, and a `/*` that is never closed is a
/// token, so that neither hides the rest.
pub fn tokens_of_damaged(text: &str) -> impl Iterator<Item = Token<'_>> {
    scan(text, true)
}

fn scan(text: &str, is_damaged: bool) -> impl Iterator<Item = Token<'_>> {
    // Trying every quote or `/*` against all that follows would take quadratic time.
    const MOST_UNCLOSED: usize = 16;
    let mut rest = ron::Deserializer::from_str(text).map_or(text, |parser| parser.remainder());
    let mut unclosed = 0;
    iter::from_fn(move || {
        rest = after_blanks(rest);
        let mut length = None;
        while rest.starts_with("/*") && length.is_none() {
            let comment = Some(rest).filter(|_| unclosed < MOST_UNCLOSED);
            let after = comment.and_then(after_block_comment);
            unclosed += usize::from(after.is_none());
            match after.or_else(|| after_first_close(comment.filter(|_| is_damaged)?)) {
                Some(after) => rest = after_blanks(after),
                None if is_damaged => length = Some(2),
                None => return None,
            }
        }
        let first = rest.chars().next()?;
        if ["\"", "r\"", "r#"].iter().any(|it| rest.starts_with(it)) && unclosed < MOST_UNCLOSED {
            length = string_length(rest).filter(|&end| !(is_damaged && rest[..end].contains('\n')));
            unclosed += usize::from(length.is_none());
        }
        let is_in_word = |it: char| it.is_alphanumeric() || "_.+-".contains(it);
        let word = || rest.find(|it| !is_in_word(it)).unwrap_or(rest.len()).max(first.len_utf8());
        let start = text.len() - rest.len();
        let token;
        (token, rest) = rest.split_at(length.unwrap_or_else(word));
        Some(Token { text: token, start })
    })
}

fn string_length(text: &str) -> Option<usize> {
    let mut parser = ron::Deserializer::from_str(text).ok()?;
    String::deserialize(&mut parser).ok()?;
    Some(text.len() - parser.remainder().len())
}

/// Spaces and line comments.
fn after_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|it: char| {
            it.is_ascii_whitespace() || "\x0b\u{85}\u{200e}\u{200f}\u{2028}\u{2029}".contains(it)
        });
        if !text.starts_with("//") {
            return text;
        }
        text = text.split_once('\n').map_or("", |(_, next)| next);
    }
}

/// They nest.
fn after_block_comment(text: &str) -> Option<&str> {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        let change = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        depth += change;
        at += if change == 0 { 1 } else { 2 };
        if depth == 0 {
            return Some(&text[at..]);
        }
    }
    None
}

/// A `/*` that ends its line is meant to start a block, so the slip is another one inside that.
fn after_first_close(text: &str) -> Option<&str> {
    let (line, block) = text.split_once('\n')?;
    Some(block.split_once("*/").filter(|_| line.trim_end() == "/*")?.1)
}

/// From the first to the last.
pub fn span_of(tokens: &[Token]) -> Option<Range<usize>> {
    Some(tokens.first()?.start..tokens.last()?.end())
}

/// How many tokens come before the comma or bracket that ends a value.
pub fn value_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let is_end = |token: &Token| {
        depth += token.nesting();
        depth < 0 || depth == 0 && token.text == ","
    };
    tokens.iter().position(is_end).unwrap_or(tokens.len())
}

/// A struct or a map.
pub struct Table<'a> {
    /// Of a struct or an enum's variant, if it is written.
    pub name: &'a str,
    pub bracket: &'a str,
    /// Each key and its value, as far as they can be read.
    pub fields: Vec<(Token<'a>, &'a [Token<'a>])>,
    /// The closing bracket's index, if nothing but fields comes before it.
    pub close: Option<usize>,
}

impl<'a> Table<'a> {
    /// The one that the tokens start with. A tuple or a list is none.
    pub fn of(tokens: &'a [Token<'a>]) -> Option<Self> {
        let name = tokens.first().filter(|it| it.is_name()).map(|it| it.text);
        let mut at = usize::from(name.is_some());
        let bracket = tokens.get(at).map(|it| it.text).filter(|it| ["(", "{"].contains(it))?;
        let mut table = Self { name: name.unwrap_or(""), bracket, fields: Vec::new(), close: None };
        at += 1;
        loop {
            match &tokens[at..] {
                [first, ..] if first.nesting() < 0 => {
                    return Some(Self { close: Some(at), ..table });
                }
                [key, colon, rest @ ..] if colon.text == ":" => {
                    let length = value_length(rest);
                    table.fields.push((*key, &rest[..length]));
                    at +=
                        2 + length + usize::from(rest.get(length).is_some_and(|it| it.text == ","));
                }
                _ => return (!table.fields.is_empty()).then_some(table),
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a [Token<'a>]> {
        self.fields.iter().rfind(|(it, _)| it.text == key).map(|&(_, value)| value)
    }
}
