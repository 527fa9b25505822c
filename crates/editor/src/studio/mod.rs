//! The studio: the layout for whole animations.

mod actions;
mod buttons;
mod camera;
mod controls;
mod dialog;
mod draw;
mod exporting;
mod files;
mod gestures;
mod layout;
mod picking;
mod pointer;
mod report;
mod requests;
mod seen;
mod state;

pub use controls::StudioControls;
pub use exporting::ExportChoice;
pub use files::blank;
pub use requests::Request;
pub use state::Studio;
