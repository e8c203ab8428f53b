//! The fields of a RON struct, with their values not yet read.

use std::fmt;

use parapet_core::parse_ron;
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, de};

pub const MOST_FIELDS: usize = 1000;

pub struct Fields<Value = Box<RawValue>>(pub Vec<(String, Value)>);

/// The same text with that one field set. None if it does not parse.
pub fn with_field(text: &str, name: &str, value: &impl Serialize) -> Option<String> {
    let text = if text.trim().is_empty() { "()" } else { text };
    // This has the limit on nesting.
    parse_ron::<Fields>("", text).ok()?;
    let Fields::<&RawValue>(fields) = ron::from_str(text).ok()?;
    let span_of = |value: &RawValue| {
        let value = value.trim().get_ron();
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        start..start + value.len()
    };
    let value = ron::to_string(value).ok()?;
    let new_line = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let (span, new) = match (fields.iter().rfind(|field| field.0 == name), fields.first()) {
        (Some((_, old)), _) => (span_of(old), value),
        (None, Some((_, first))) => {
            let end = span_of(first).end;
            (end..end, format!(",{new_line}    {name}: {value}"))
        }
        (None, None) => {
            let end = text.rfind(')')?;
            (end..end, format!("{name}: {value}"))
        }
    };
    let mut edited = text.to_owned();
    edited.replace_range(span, &new);
    Some(edited)
}

impl<'de, Value: Deserialize<'de>> Deserialize<'de> for Fields<Value> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_struct("Settings", &[], Self(Vec::new()))
    }
}

impl<'de, Value: Deserialize<'de>> de::Visitor<'de> for Fields<Value> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("settings in brackets")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier)]
        enum Name {
            Any(String),
        }
        while let Some((Name::Any(name), value)) = map.next_entry()? {
            if self.0.len() == MOST_FIELDS {
                return Err(de::Error::custom(format!("over {MOST_FIELDS} settings")));
            }
            self.0.push((name, value));
        }
        Ok(self)
    }
}
