//! What a level puts in the world, and how it is taken away again.

mod outline;
mod placement;
mod state;
mod things;
mod unload;

pub use outline::{Form, Outline, Outlines};
pub use placement::{
    BoostRing, GrappleNode, GunPlacement, MenuBoard, Mirror, Pane, SupplyCrate, TargetKind,
    TargetPlacement, Wind,
};
pub use state::{LevelDownload, LevelExit, LevelRules, Loading, WatchLoading, Weather};
pub use things::{Broken, Dormant, PlacedThing, PlacedThings};
pub use unload::{LevelScoped, unload_level};

use bevy::prelude::*;

use crate::{id::Id, math::Pose};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Outlines>()
        .init_resource::<PlacedThings>()
        .register_required_components::<Pose, LevelScoped>()
        .register_required_components::<Id, LevelScoped>();
}
