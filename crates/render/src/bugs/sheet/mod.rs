//! The picture as a sheet in front of the night. Bites leave scalloped holes, which glow as they cool.

mod bites;
mod holes;
mod shown;
mod stage;
mod wear;

pub(super) use holes::TILE;
pub(super) use shown::{Sheet, Shown};
pub(super) use stage::Stage;
pub(super) use wear::Wear;
