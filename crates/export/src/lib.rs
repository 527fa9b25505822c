//! Internal to idlewild: one seamless loop of an animation, cropped to its motion, as the bytes of
//! a GIF, an animated PNG or a sprite sheet. Nothing here touches a file.

#![forbid(unsafe_code)]

mod apng;
mod encoder;
mod gif;
mod job;
mod options;
mod plan;
mod sheet;

pub use encoder::Exported;
pub use job::Export;
pub use options::{Background, Format, Options, Size};
