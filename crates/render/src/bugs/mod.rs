//! The picture of Hungry Bugs: what is left to eat, and the bugs on it.

mod cell_layout;
mod chart;
mod creatures;
mod divided_picture;
mod looks;
mod night;
mod painter;
mod pictures;
mod sheet;
mod specks;
#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use divided_picture::DividedPicture;
pub use looks::Looks;
#[doc(hidden)]
pub use painter::BugsPainter;
#[doc(hidden)]
pub use pictures::{BUILT_IN, built_in, meadow};
