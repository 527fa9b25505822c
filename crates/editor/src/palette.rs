//! The editor's colours.

use raster::View;
use raster::colour::{Colour, hex};
use render::Look;

pub(crate) struct Palette {
    pub(crate) bar: Colour,
    pub(crate) panel: Colour,
    pub(crate) paper: Colour,
    pub(crate) raised: Colour,
    pub(crate) text: Colour,
    pub(crate) muted: Colour,
    pub(crate) faint: Colour,
    pub(crate) accent: Colour,
    pub(crate) trouble: Colour,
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
    pub(crate) fn of(look: Look, view: View) -> &'static Self {
        match look {
            Look::Original if view.is_coarse() => &DARK_AMIGA,
            Look::Original => &AMIGA,
            _ => &SLATE,
        }
    }
}
