//! The colours and the size of a painting.

use glam::Vec2;
use raster::colour::{self, BLACK, hex};

use super::shade_map::ShadeMap;
use crate::escapist::ground::Ground;
use crate::escapist::palette::Palette;

/// What stays the same throughout a painting.
pub(in crate::escapist) struct Scheme {
    pub(in crate::escapist) palette: Palette,
    pub(in crate::escapist) shades: ShadeMap,
    /// Whether the ground is light.
    pub(in crate::escapist) on_paper: bool,
    /// The canvas, in pixels.
    pub(in crate::escapist) size: Vec2,
    /// Pixels to the unit that styles measure in: a 720th of the height of a wide screen.
    pub(in crate::escapist) unit: f32,
    pub(in crate::escapist) coarse: bool,
}

impl Scheme {
    pub(in crate::escapist) fn ground(&self) -> Ground {
        let night = self.palette.night;
        match (self.on_paper, self.coarse) {
            (true, true) => Ground::plain(hex(0xf4eee2)),
            (true, false) => Ground { middle: hex(0xf8f4ea), corners: hex(0xebe3d3) },
            (false, true) => Ground::plain(night),
            (false, false) => Ground {
                middle: colour::mix(night, self.palette.at(0.0), 0.12),
                corners: colour::mix(night, BLACK, 0.4),
            },
        }
    }

    pub(super) fn shade(&self, at: Vec2) -> f32 {
        self.shades.at(at / self.size, 0.0)
    }
}
