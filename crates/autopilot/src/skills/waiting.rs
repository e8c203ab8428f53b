//! Standing still until something is so.

use crate::{pilot::Pilot, stuck::Outcome};

impl Pilot {
    /// `what` follows "until", as in "the door is open".
    pub async fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) -> Outcome {
        self.until_within(self.tuning.timeouts.wait.0, what, is_so).await
    }

    pub async fn until_within(
        &mut self,
        seconds: f32,
        what: &str,
        is_so: impl Fn(&Self) -> bool,
    ) -> Outcome {
        self.relax();
        let attempt = self.attempt(format!("waiting until {what}"), seconds);
        loop {
            self.keep_trying(&attempt)?;
            if is_so(self) {
                return Ok(());
            }
            self.step_for(self.tuning.look_every_while_waiting.0).await?;
        }
    }

    pub async fn wait(&mut self, seconds: f32) -> Outcome {
        self.relax();
        self.doing = format!("waiting for {seconds} s");
        let end = self.elapsed + f64::from(seconds);
        while self.elapsed + f64::from(self.frame_seconds() / 2.0) < end {
            let left = (end - self.elapsed) as f32;
            self.step_for(left.min(self.tuning.look_every_while_waiting.0)).await?;
        }
        Ok(())
    }
}
