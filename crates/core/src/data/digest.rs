//! Digests of what RON means. Comments, spacing, the order of fields and the spelling of numbers
//! do not count. Stored results hold these, so a change here makes each an earlier version's.

use sha2::{Digest, Sha256};

use super::{
    overlay::without_some,
    parse::DEEPEST_NESTING,
    syntax::{Table, Token, tokens, value_length},
};

pub fn digest_of_parts(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> u64 {
    let mut digest = Sha256::new();
    for part in parts {
        digest.update((part.as_ref().len() as u64).to_le_bytes());
        digest.update(part);
    }
    let digest = digest.finalize();
    u64::from_le_bytes(std::array::from_fn(|index| digest[index]))
}

/// `ignored` names fields, at any depth.
pub fn digest_of_ron(text: &str, ignored: &[&str]) -> u64 {
    let mut plain = String::new();
    write_value(&tokens(text).collect::<Vec<_>>(), ignored, DEEPEST_NESTING, &mut plain);
    digest_of_parts([plain])
}

fn write_value(value: &[Token], ignored: &[&str], levels_left: usize, plain: &mut String) {
    let value = without_some(value);
    let value = &value[..value_length(value)];
    let open = value.iter().take(2).position(|it| it.nesting() > 0).filter(|_| levels_left > 0);
    let Some(open) = open else {
        return value.iter().for_each(|token| write_token(token, plain));
    };
    value[..=open].iter().for_each(|token| write_token(token, plain));
    if let Some(mut table) = Table::of(value) {
        table.fields.sort_by_key(|(key, _)| key.text);
        for (key, value) in table.fields.iter().filter(|(key, _)| !ignored.contains(&key.text)) {
            write_token(key, plain);
            write_value(value, ignored, levels_left - 1, plain);
        }
    } else {
        let mut rest = &value[open + 1..];
        while let length @ 1.. = value_length(rest) {
            write_value(&rest[..length], ignored, levels_left - 1, plain);
            rest = rest.get(length + 1..).unwrap_or_default();
        }
    }
    plain.push(')');
}

fn write_token(token: &Token, plain: &mut String) {
    let number = || {
        let digits = token.text.replace('_', "");
        // Adding zero turns −0 into 0. A seed has more digits than a float keeps.
        let float = || Some((digits.parse::<f64>().ok()? + 0.0).to_string());
        digits.parse::<i128>().ok().map(|whole| whole.to_string()).or_else(float)
    };
    let string = || token.string().map(|it| format!("{:?}", it.replace('\r', "")));
    let spelling = if token.is_number() { number() } else { string() };
    *plain += spelling.as_deref().unwrap_or(token.text);
    plain.push(' ');
}
