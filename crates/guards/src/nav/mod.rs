//! Pathfinding: on foot over a navigation mesh, and through the air round what is there.

pub mod air;
mod floors;
pub mod island;
pub mod job;
mod ladders;
pub mod link;
pub mod map;
mod mesh;
mod moves;
mod obstacles;
mod probe;
pub mod route;
mod search;
pub mod survey;
pub mod trajectory;
mod visibility;
