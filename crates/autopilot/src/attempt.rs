//! The time limit that keeps a skill from trying for ever, and the report of one that fails.

use parapet_core::guard::Alert;

use crate::{
    geometry::show,
    pilot::Pilot,
    stuck::{Outcome, Stuck},
};

/// A name and a time limit for a loop that steps until it succeeds.
pub struct Attempt {
    what: String,
    seconds: f32,
    deadline: f64,
}

impl Pilot {
    /// `what` follows "while", as in "reloading".
    pub fn attempt(&self, what: impl Into<String>, seconds: f32) -> Attempt {
        Attempt { what: what.into(), seconds, deadline: self.elapsed + f64::from(seconds) }
    }

    /// Call it each time round the loop. It fails once the time is up.
    pub fn keep_trying(&mut self, attempt: &Attempt) -> Outcome {
        self.doing.clone_from(&attempt.what);
        match self.elapsed > attempt.deadline {
            true => Err(self.stuck(format!("{:.0} s ran out", attempt.seconds))),
            false => Ok(()),
        }
    }

    pub fn stuck(&self, why: impl Into<String>) -> Stuck {
        let (me, history) = (self.me(), &self.history);
        let places =
            history.recent_places.iter().map(|(pos, mode)| format!("{} {mode:?}", show(*pos)));
        let alerted = (self.now.guards.iter())
            .filter(|it| it.state != Alert::Calm && !it.state.is_down())
            .map(|it| format!("{} {} at {} is {:?}", it.kind, it.id.0, show(it.pos), it.state));
        let details = format!(
            "at {} after {:.1} s: {:?}, velocity {}, health {:.0}\n\
             by way of: {}\nlast events: {}\nalerted guards: {}\nmission: {:?}",
            show(me.pos),
            self.now.time,
            me.mode,
            show(me.vel),
            me.health,
            list(places),
            list(history.recent_events.iter().cloned()),
            list(alerted),
            self.now.mission,
        );
        Stuck { why: why.into(), doing: self.doing.clone(), details }
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.reduce(|list, item| format!("{list}, {item}")).unwrap_or_else(|| "none".into())
}
