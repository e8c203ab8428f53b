//! How a skill fails.

pub type Outcome<T = ()> = Result<T, Stuck>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{why} while {doing}\n{details}")]
pub struct Stuck {
    pub why: String,
    pub doing: String,
    /// Where it was and how it got there, the last events, the guards and the mission.
    pub details: String,
}
