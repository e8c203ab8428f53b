//! The components that the authority keeps for each guard.

pub mod behaviour;
pub mod blackboard;
pub mod radio;
pub mod state;
pub mod steering;
pub mod traversal;
pub mod weapon;
pub mod wound;
