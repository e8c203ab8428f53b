//! Checks a level's counts against their limits.

use parapet_core::data::DataError;

use crate::source::LevelSource;

/// A field, a count, its limit, and what is counted.
pub type Limit = (&'static str, usize, usize, &'static str);

pub fn check_limits(source: &LevelSource, limits: &[Limit]) -> Result<(), DataError> {
    match limits.iter().find(|(_, count, limit, _)| count > limit) {
        Some((field, _, limit, of)) => {
            Err(source.fault(field, format!("over the limit of {limit} {of}")))
        }
        None => Ok(()),
    }
}
