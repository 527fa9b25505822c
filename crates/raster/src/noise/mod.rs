//! Random patterns. None depends on the platform.

mod cells;
mod field;
mod hash;
mod smoothed;

pub use cells::{Cell, Cells};
pub use field::{Field, Octave};
pub use hash::{mottle, speckle, speckle_at, speckle_row};
pub use smoothed::{Smoothed, fill_smoothly};
