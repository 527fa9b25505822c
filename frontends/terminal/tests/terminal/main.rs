//! The real program, on a pseudo-terminal.

#![cfg(unix)]

mod reports;
mod rig;
mod using;
