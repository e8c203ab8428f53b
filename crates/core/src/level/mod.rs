//! What a level puts in the world, and how it is taken away again.

mod placement;
mod state;
mod unload;

pub use placement::{
    BoostRing, GrappleNode, GunPlacement, MenuBoard, Mirror, Pane, SupplyCrate, TargetKind,
    TargetPlacement, Wind,
};
pub use state::{LevelDownload, LevelExit, LevelRules, Loading, WatchLoading};
pub use unload::{LevelScoped, unload_level};

use bevy::prelude::*;

use crate::{id::Id, math::Pose};

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<Pose, LevelScoped>()
        .register_required_components::<Id, LevelScoped>();
}
