//! Pathfinding: on foot over a navigation mesh, and through the air round what is there.

pub mod air;
pub mod island;
pub mod mesh;
pub mod survey;
