//! A drawing library that knows no scene. It is internal to idlewild, with no promise of stability.
//!
//! A [`Frame`] is an [`Image`] with a record of its [`Damage`]. All drawing on it goes through a
//! [`Canvas`], which keeps that record, and a [`Repainter`] puts back what moving things covered.
//! No pixel depends on the CPU or on the number of threads.

#![forbid(unsafe_code)]

mod canvas;
pub mod colour;
pub mod curves;
mod damage;
mod display_list;
mod frame;
mod groups;
mod image;
mod labels;
pub mod noise;
pub mod parallel;
mod pen;
mod recent;
mod rect;
mod repainter;
mod scale;
pub mod text;
pub mod three_d;
pub mod two_d;
mod view;
pub mod wide;

pub use canvas::Canvas;
pub use colour::Colour;
pub use damage::Damage;
pub use display_list::DisplayList;
pub use frame::Frame;
pub use groups::Groups;
pub use image::Image;
pub use labels::{Label, Labels};
pub use pen::{Ink, Pen};
pub use recent::Recent;
pub use rect::Rect;
pub use repainter::Repainter;
pub use scale::Scaler;
pub use view::{Quality, View};
