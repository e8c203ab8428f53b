//! A courier's hands: where they are, what they hold, and how they hold it.

pub mod aim;
pub mod belt;
pub mod carry;
pub mod draw;
pub mod grab;
pub mod reach;
pub mod release;
pub mod track;
