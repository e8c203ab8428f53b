//! What anyone can see of a player, wherever that player is simulated.

mod fields;
mod moves;
mod presence;
mod skeleton;
mod state;

pub use fields::Field;
pub use moves::{Mass, Meters, Mode, Moves, Rope};
pub use presence::{DisplayName, PlayerKey, RejoinKey, Stalled};
pub use skeleton::{Limb, NpcAvatar, Skeleton};
pub use state::{Avatar, BodySize, DrawnHand, FingerPose, Socket};
