//! Whole levels, played by the autopilot through the controls alone. `--nocapture` prints each
//! run's figures, and `PARAPET_ASSETS` names a folder of edited assets to play with.

mod autopilot;
mod bot;
mod comfort;
mod harness;
mod keyboard;
mod prelude;
mod replay;
mod rooftops;
mod skyway;
mod tower;
mod tracking_noise;
mod tutorial;
mod yard;
