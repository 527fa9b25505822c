//! The original look: flat colours and hard edges, on a screen of 1999.

mod backdrop;
mod foreground;
mod scene;

pub(super) use scene::Crag;
