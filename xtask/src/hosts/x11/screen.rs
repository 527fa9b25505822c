//! Waiting for what the X server shows.

use anyhow::Result;

use crate::hosts::check::{PICTURE_COLOUR, is_being_eaten, wait_for_screen};
use crate::rig::{DESKTOP, Rig, Screenshot};

pub(super) fn sees(
    rig: &Rig,
    name: &str,
    test: impl Fn(&Screenshot) -> bool,
) -> Result<Screenshot> {
    wait_for_screen(&format!("x11-{name}"), || rig.x_screen(), test)
}

pub(super) fn sees_bugs(rig: &Rig, name: &str) -> Result<Screenshot> {
    sees(rig, name, |shot| is_being_eaten(shot, PICTURE_COLOUR))
}

pub(super) fn sees_desktop(rig: &Rig, name: &str) -> Result<Screenshot> {
    sees(rig, name, |shot| shot.share(DESKTOP) > 0.9999)
}
