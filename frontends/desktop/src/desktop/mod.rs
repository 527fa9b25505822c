//! Finding out about the user's desktop.

pub(crate) mod blanking;
pub(crate) mod bus;
mod found;
pub(crate) mod ini;
pub(crate) mod processes;
pub(crate) mod wayland;
pub(crate) mod x11;

pub(crate) use found::{Desktop, Family};
