//! The editor's colours.

use raster::colour::{Colour, hex};

pub(super) const BAR: Colour = hex(0x1a_1d27);
pub(super) const PANEL: Colour = hex(0x22_2633);
pub(super) const PAPER: Colour = hex(0x2c_3244);
pub(super) const RAISED: Colour = hex(0x36_3d52);
pub(super) const TEXT: Colour = hex(0xe4_e8f2);
pub(super) const MUTED: Colour = hex(0x98_a1b8);
pub(super) const FAINT: Colour = hex(0x5a_627a);
pub(super) const ACCENT: Colour = hex(0xff_c928);
pub(super) const TROUBLE: Colour = hex(0xff_8a7a);
