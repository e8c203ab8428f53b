//! What one file adds to the rules of a game.

#[derive(Default)]
pub(super) struct Summary {
    /// None for a file that is no rule.
    pub digest: Option<u64>,
    /// The paths that its strings might mean.
    pub named: Vec<String>,
}
