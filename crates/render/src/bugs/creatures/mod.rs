//! The bugs as creatures: some dozens as beetles and the rest as dust, with their births and deaths.

mod beetle;
mod herd;
mod signs;
mod walker;

pub(super) use herd::Herd;
