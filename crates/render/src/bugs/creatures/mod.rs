//! The bugs as creatures: some dozens as fireflies and the rest as dust, with their births and deaths.

mod firefly;
mod gust;
mod herd;
mod signs;
mod walker;

pub(super) use herd::Herd;
