//! The editor's colours.

use raster::colour::{Colour, hex};
use render::Look;

use crate::screen::Screen;

pub(super) struct Palette {
    pub(super) bar: Colour,
    pub(super) panel: Colour,
    pub(super) paper: Colour,
    pub(super) raised: Colour,
    pub(super) text: Colour,
    pub(super) muted: Colour,
    pub(super) faint: Colour,
    pub(super) accent: Colour,
    pub(super) trouble: Colour,
}

const SLATE: Palette = Palette {
    bar: hex(0x1a_1d27),
    panel: hex(0x22_2633),
    paper: hex(0x2c_3244),
    raised: hex(0x36_3d52),
    text: hex(0xe4_e8f2),
    muted: hex(0x98_a1b8),
    faint: hex(0x5a_627a),
    accent: hex(0xff_c928),
    trouble: hex(0xff_8a7a),
};

const AMIGA: Palette = Palette {
    bar: hex(0x00_0022),
    panel: hex(0x00_4488),
    paper: hex(0x00_55aa),
    raised: hex(0x00_55aa),
    text: hex(0xff_ffff),
    muted: hex(0xaa_ccee),
    faint: hex(0x66_99dd),
    accent: hex(0xff_8800),
    trouble: hex(0xff_7766),
};

/// In a terminal with few colours, the Amiga's blue would be as strong as the lines on it.
const DARK_AMIGA: Palette =
    Palette { paper: hex(0x00_1133), raised: hex(0x00_2244), panel: hex(0x00_0022), ..AMIGA };

impl Palette {
    pub(super) fn of(screen: &Screen) -> &'static Self {
        match screen.look {
            Look::Original if screen.layout.view.is_coarse() => &DARK_AMIGA,
            Look::Original => &AMIGA,
            _ => &SLATE,
        }
    }
}
