//! `idlewild watch`: one suite of checks, for every desktop.

mod desktops;
mod stand_ins;
mod suite;
mod trial;

pub(super) use desktops::{Gnome, Kde, PlainX11, Sway};
pub(super) use suite::checks;
