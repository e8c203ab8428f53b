//! JSON lines, in and out, for `drive`, traces and recordings.

use std::io::{self, BufRead, Read, Write};

use serde::{Serialize, de::DeserializeOwned};

/// The lines that are not blank, each with its line end. One that is too long is an error of
/// kind `InvalidData`, and is passed over without being held in memory.
pub struct Lines<R> {
    reader: R,
    longest: usize,
    is_mid_line: bool,
    /// Of the last line read, from 1.
    pub number: usize,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R, longest: usize) -> Self {
        Self { reader, longest, is_mid_line: false, number: 0 }
    }

    fn read(&mut self) -> io::Result<Vec<u8>> {
        if std::mem::take(&mut self.is_mid_line) {
            self.reader.skip_until(b'\n')?;
        }
        let mut line = Vec::new();
        self.number += 1;
        (&mut self.reader).take(self.longest as u64 + 1).read_until(b'\n', &mut line)?;
        if line.len() > self.longest && !line.ends_with(b"\n") {
            self.is_mid_line = true;
            let cause = format!("the line is over {} MiB", self.longest >> 20);
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        Ok(line)
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.read() {
                Ok(line) if line.is_empty() => return None,
                Ok(line) if content(&line).is_empty() => {}
                other => return Some(other),
            }
        }
    }
}

fn content(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

/// Reads one JSON object. An error names the field.
pub fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, String> {
    let line = content(line);
    if !line.starts_with(b"{") {
        return Err("not a JSON object".into());
    }
    let mut parser = serde_json::Deserializer::from_slice(line);
    let value = serde_path_to_error::deserialize(&mut parser).map_err(|error| {
        match error.inner().is_data() || error.path().iter().len() > 1 {
            true => error.to_string(),
            false => format!("not JSON: {}", error.inner()),
        }
    })?;
    parser.end().map_err(|error| format!("not JSON: {error}"))?;
    Ok(value)
}

/// Writes one line of JSON, whole and at once, so that a reader or a crash never finds half.
pub fn write_line(to: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    to.write_all(&line)?;
    to.flush()
}
