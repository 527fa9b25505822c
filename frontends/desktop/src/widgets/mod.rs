//! What the bar and the settings dialog are both made of.

mod chooser;
mod icons;
mod menu;
mod task;
pub(crate) mod theme;
mod thumbnails;

pub(crate) use chooser::{Choice, Chooser, NO_CHOOSER, typed_path};
pub(crate) use icons::Icon;
pub(crate) use menu::menu;
pub(crate) use task::Task;
pub(crate) use thumbnails::Thumbnails;
