//! Stills: where everything was, twenty times a second. Controls replay only under the rules that
//! they were played by, and only forward. Stills can be shown in any order by any later release.

mod camera;
mod film;
mod staging;
mod still;

use bevy::prelude::*;
use parapet_core::{FrameDone, Stage, Step};

pub use camera::Reel;
pub use film::Film;
pub use staging::stage;
pub use still::{Body, Still, Thing};

/// Keeps the [`Reel`].
pub fn player(app: &mut App) {
    app.init_resource::<Reel>()
        .add_systems(
            Step,
            (
                camera::watch_probes.after(Stage::FollowHead).before(Stage::Move),
                camera::keep_probes.after(Stage::Move).before(Stage::Posture),
            ),
        )
        .add_systems(FrameDone, camera::take_still);
}
