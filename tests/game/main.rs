//! Plays the real game with no window. It is one binary, since each takes long to link.

mod harness;
