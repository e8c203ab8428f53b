//! The fields in a settings file's text, however damaged that is.

use std::ops::Range;

use parapet_core::data::syntax::{Table, Token, span_of, tokens, tokens_of_damaged, value_length};

pub const MOST_FIELDS: usize = 1000;

/// Each `name: value`, and whatever else lies between them.
pub fn pieces(text: &str, is_well_formed: bool, names: &[&str]) -> Vec<Range<usize>> {
    if is_well_formed {
        let tokens: Vec<_> = tokens(text).collect();
        if let Some(table) = Table::of(&tokens).filter(|table| table.bracket == "(") {
            let span =
                |(key, value): &(Token, &[Token])| key.start..value.last().unwrap_or(key).end();
            return table.fields.iter().map(span).collect();
        }
    }
    let tokens = part_joined_fields(tokens_of_damaged(text).collect(), names);
    // No value has a colon in it, so each starts a field, whatever has become of the brackets.
    let is_key = |at: &usize| tokens[at - 1].is_name() && tokens[*at].text == ":";
    let keys: Vec<_> = (1..tokens.len()).filter(is_key).map(|colon| colon - 1).collect();
    let ends = keys.iter().copied().skip(1).chain([tokens.len()]);
    let is_on_one_line = |a: &Token, b: &Token| !text[a.end()..b.start].contains('\n');
    let mut pieces = Vec::new();
    for (key, end) in keys.iter().copied().zip(ends) {
        let rest = &tokens[key + 2..end];
        let mut length = value_length(rest);
        // Without what follows a decimal comma, the value would be wrong.
        if let [whole, _, fraction, ..] = rest
            && length == 1
            && [whole, fraction].iter().all(|it| it.is_number() && !it.text.contains('.'))
            && is_on_one_line(whole, fraction)
        {
            length = 3;
        }
        let mark = tokens[..key].last().filter(|it| is_on_one_line(it, &tokens[key]));
        let is_meant_as_comment = mark.is_some_and(Token::is_false_comment);
        pieces.extend(span_of(&tokens[key..key + 2 + length]).filter(|_| !is_meant_as_comment));
        let is_stray = |token: &Token| token.text != "," && token.text != ")";
        pieces.extend(
            rest[length..].iter().position(is_stray).and_then(|it| span_of(&rest[length + it..])),
        );
    }
    pieces
}

/// With no comma or space between them, a value and the next name are one word.
fn part_joined_fields<'a>(tokens: Vec<Token<'a>>, names: &[&str]) -> Vec<Token<'a>> {
    let is_colon = |at: usize| tokens.get(at).is_some_and(|it| it.text == ":");
    let parts = tokens.iter().enumerate().flat_map(|(at, token)| {
        let is_joined = is_colon(at.wrapping_sub(1)) && is_colon(at + 1);
        let value = names.iter().filter(|_| is_joined).filter_map(|it| token.text.strip_suffix(it));
        let (value, name) = token.text.split_at(value.map(str::len).min().unwrap_or(0));
        [Token { text: value, ..*token }, Token { text: name, start: token.start + value.len() }]
    });
    parts.filter(|part| !part.text.is_empty()).collect()
}

/// The same text with that one field set. None if it is not a struct.
pub fn with_field(text: &str, name: &str, value: &str) -> Option<String> {
    let tokens: Vec<_> = tokens(text).collect();
    let table = Table::of(&tokens).filter(|table| table.bracket == "(")?;
    let mut edited = text.to_owned();
    if let Some(old) = table.get(name) {
        edited.replace_range(span_of(old)?, value);
        return Some(edited);
    }
    let (last, close) = (tokens[table.close? - 1], tokens[table.close?]);
    let new_line = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let line = match text[last.end()..close.start].contains('\n') {
        true => format!("    {name}: {value},{new_line}"),
        false => format!(" {name}: {value}"),
    };
    edited.insert_str(close.start, &line);
    if !table.fields.is_empty() && last.text != "," {
        edited.insert(last.end(), ',');
    }
    Some(edited)
}

/// Each field's name and value, in text that the game has written.
pub fn values(text: &str) -> Vec<(&str, &str)> {
    let tokens: Vec<_> = tokens(text).collect();
    let fields = Table::of(&tokens).map(|table| table.fields).unwrap_or_default();
    fields
        .iter()
        .filter_map(|(key, value)| Some((&text[key.span()], &text[span_of(value)?])))
        .collect()
}
