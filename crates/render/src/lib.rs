//! Internal to idlewild, with no promise of stability: turns simulation states into pixels.
//!
//! Each core has a painter here, with two steps. `advance` runs every tick and keeps whatever
//! outlasts one, such as trails and marks. `draw` changes only the [`Frame`], so a picture does
//! not depend on how often pictures are drawn.

#![forbid(unsafe_code)]

pub mod colour;
mod cycle;
mod damage;
mod frame;
mod groups;
mod image;
mod pen;
pub mod raster2d;
pub mod raster3d;
mod rect;
mod resample;
mod text;
mod wide;

// The painters.
pub mod blitzman;
pub mod bugs;
pub mod cave;
pub mod climber;
pub mod escapist;

pub use damage::Damage;
pub use frame::{Frame, Label, Purpose, View};
pub use image::Image;
pub use pen::{Ink, Pen};
pub use rect::Rect;
