//! Internal to idlewild, with no promise of stability: its files, as bytes to values and back.
//!
//! Nothing here touches a file. A reader takes a `name` to put in its errors, and one whose values
//! may be paths takes a [`Paths`](settings::Paths) to say what they mean.

#![forbid(unsafe_code)]

pub mod backdrop;
pub mod figures;
pub mod inputs;
pub mod models;
pub mod notation;
pub mod playlists;
pub mod recordings;
pub mod routes;
pub mod settings;
pub mod size;
pub mod text;
