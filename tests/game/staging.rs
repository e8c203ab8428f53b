//! Small levels and edited assets for a test to start from.

use parapet::Start;
use parapet_core::Files;
use serde_json::Value;

/// A floor 400 m across. `contents` are further fields of the level file.
pub fn level_text(contents: &str) -> String {
    format!(
        "(version: 1, start: (at: Xyz(0.0, 0.0, 0.0)), lost_below: Altitude(-5.0), {contents}
          blocks: [(at: Xyz(0.0, -0.5, 0.0), size: Xyz(400.0, 1.0, 400.0))])"
    )
}

pub fn start_with(contents: &str) -> Start {
    start_of(&level_text(contents))
}

/// A wider floor, with more blocks and whatever other fields of a level are given.
pub fn floor_with(blocks: &str, fields: &str) -> Start {
    start_of(&format!(
        "(version: 1, start: (at: Xyz(0.0, 0.0, 0.0)), lost_below: Altitude(-50.0), {fields}
          blocks: [(at: Xyz(0.0, -5.0, 0.0), size: Xyz(4000.0, 10.0, 4000.0)), {blocks}])"
    ))
}

pub fn start_of(level: &str) -> Start {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.ron");
    std::fs::write(&path, level).unwrap();
    Start::new(path.to_str().unwrap(), None).unwrap()
}

pub fn built_in() -> Files {
    Start::new("flat", None).unwrap().files
}

/// The number, from 1, of the first line that sets a field.
pub fn line_of(text: &str, field: &str) -> usize {
    let key = format!("{field}:");
    let index = text.lines().position(|line| line.trim_start().starts_with(&key));
    index.unwrap_or_else(|| panic!("no line sets `{field}`")) + 1
}

/// A built-in file with new values for some fields, each of which must be on a line of its own.
pub fn edited(path: &str, fields: &[(&str, &str)]) -> String {
    let text = built_in().text(path).unwrap();
    let mut lines: Vec<_> = text.lines().map(String::from).collect();
    for (field, value) in fields {
        lines[line_of(&text, field) - 1] = format!("{field}: {value},");
    }
    lines.join("\n")
}

/// A binary glTF file's document, and the chunks that follow it.
pub fn split_glb(bytes: &[u8]) -> (Value, &[u8]) {
    let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let (document, rest) = bytes[20..].split_at(length);
    (serde_json::from_slice(document).unwrap(), rest)
}

pub fn join_glb(document: &Value, rest: &[u8]) -> Vec<u8> {
    let mut document = serde_json::to_vec(document).unwrap();
    document.resize(document.len().next_multiple_of(4), b' ');
    let [version, whole, chunk] =
        [2, 20 + document.len() + rest.len(), document.len()].map(|n| (n as u32).to_le_bytes());
    [b"glTF", &version[..], &whole, &chunk, b"JSON", &document, rest].concat()
}

pub trait Editing {
    fn editing(self, path: &str, fields: &[(&str, &str)]) -> Self;
}

impl Editing for Start {
    fn editing(mut self, path: &str, fields: &[(&str, &str)]) -> Self {
        self.files.insert(path, edited(path, fields).into_bytes());
        self
    }
}
