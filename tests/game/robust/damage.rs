//! Seeded damage to good input. Random bytes alone would never get past a parser's first check.

use std::{env, ops::Range};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "-1",
    "0.0",
    "1.0",
    "-1.0",
    "1e-30",
    "0.001",
    "100.0",
    "360.0",
    "1000.0",
    "10000.0",
    "1e38",
    "NaN",
    "65535",
    "4294967295",
];
const SCRAPS: [&str; 10] = ["(", ")", "[", "]", "{", "\"", ",", "é", "\0", "/*"];

/// A seeded generator for each case. `PARAPET_CASES` multiplies their number, for a long run.
pub fn cases(count: u64) -> impl Iterator<Item = ChaCha8Rng> {
    let times = env::var("PARAPET_CASES").map_or(1, |times| times.parse().unwrap());
    (0..count * times).map(ChaCha8Rng::seed_from_u64)
}

/// Mostly it keeps the syntax and changes numbers, since what is accepted can do the most harm.
pub fn damaged_text(text: &str, rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.random_range(1..=2) {
        let start = rng.random_range(0..=bytes.len());
        let span = start..(start + rng.random_range(0..40)).min(bytes.len());
        let (span, new) = match (rng.random_range(0..12), numbers_in(&bytes).choose(rng)) {
            (0..8, Some(number)) => {
                (number.clone(), NUMBERS.choose(rng).unwrap().as_bytes().into())
            }
            (8, _) => (span, Vec::new()),
            (9, _) => (span.clone(), bytes[span].repeat(2)),
            (10, _) => (start..bytes.len(), vec![rng.random()]),
            _ => (start..start, SCRAPS.choose(rng).unwrap().as_bytes().into()),
        };
        bytes.splice(span, new);
    }
    bytes
}

fn numbers_in(text: &[u8]) -> Vec<Range<usize>> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b".-".contains(byte);
    let mut end = 0;
    let runs = text.chunk_by(|a, b| is_numeric(a) == is_numeric(b)).filter_map(|run| {
        end += run.len();
        run.iter().any(u8::is_ascii_digit).then(|| end - run.len()..end)
    });
    runs.collect()
}

pub fn damaged_bytes(bytes: &[u8], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let at = rng.random_range(0..bytes.len());
    let float = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 0.0].choose(rng).unwrap();
    match rng.random_range(0..5) {
        0 => bytes[at] = rng.random(),
        1 => bytes[at] = rng.random_range(0..20),
        2 => bytes[at] ^= 1 << rng.random_range(0..8),
        // The largest number, as postcard writes it.
        3 => drop(bytes.splice(at..=at, [255, 255, 255, 255, 15])),
        _ => bytes.iter_mut().skip(at).zip(float.to_le_bytes()).for_each(|(old, new)| *old = new),
    }
    bytes
}

/// Counts how cases came out, since a test in which all are refused at once proves little.
#[derive(Default)]
pub struct Tally {
    accepted: usize,
    refused: usize,
}

impl Tally {
    pub fn add(&mut self, is_accepted: bool) {
        *if is_accepted { &mut self.accepted } else { &mut self.refused } += 1;
    }

    #[track_caller]
    pub fn assert_mixed(&self) {
        let Self { accepted, refused } = *self;
        println!("{accepted} accepted, {refused} refused");
        assert!(accepted.min(refused) * 20 > accepted + refused);
    }
}
