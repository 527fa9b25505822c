//! What character, in what colours, stands for two pixels.

use render::{Image, colour};
use unicode_width::UnicodeWidthChar;

use super::exposure::Exposure;
use super::palette::{Palette, brightness};
use crate::medium::{Depth, Look};

/// The levels of light that a pixel has without colour.
const LEVELS: usize = 5;
/// Characters by the level of the upper pixel, then of the lower.
const ASCII: [[char; LEVELS]; LEVELS] = [
    [' ', ' ', ',', 'o', 'w'],
    [' ', '.', ':', 'o', 'g'],
    ['\'', ':', '+', 'x', 'd'],
    ['"', '?', 'Y', '%', '&'],
    ['"', 'F', 'P', '#', '@'],
];
const SHADES: [[char; LEVELS]; LEVELS] = [
    [' ', ' ', '▄', '▄', '▄'],
    [' ', '·', '░', '▄', '▄'],
    ['▀', '░', '░', '▒', '▄'],
    ['▀', '▀', '▒', '▓', '█'],
    ['▀', '▀', '▀', '█', '█'],
];
/// In many fonts the upper half block stops short of the top of its cell.
const HALF_BLOCK: char = '▄';

/// A character cell. A space has no ink, so that cells which look alike are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) glyph: char,
    pub(super) ink: u32,
    pub(super) paper: u32,
}

impl Cell {
    pub(super) const UNKNOWN: Self = Self { glyph: '\0', ink: 0, paper: 0 };

    #[inline]
    fn new(glyph: char, ink: u32, paper: u32) -> Self {
        if glyph == ' ' || ink == paper {
            Self { glyph: ' ', ink: paper, paper }
        } else {
            Self { glyph, ink, paper }
        }
    }

    fn colourless(glyph: char) -> Self {
        Self { glyph, ink: 0, paper: 0 }
    }

    /// How different another cell looks: at least 1, and 255 from black to white.
    #[inline]
    pub(super) fn unlikeness(&self, shown: &Self) -> u16 {
        let is_picture = |cell: &Self| matches!(cell.glyph, ' ' | HALF_BLOCK) && cell.paper != 0;
        if shown.glyph == Self::UNKNOWN.glyph {
            return u16::MAX;
        }
        if self.glyph != shown.glyph && !(is_picture(self) && is_picture(shown)) {
            return 255;
        }
        let apart = |a: u32, b: u32| {
            let (a, b) = (colour::channels(a), colour::channels(b));
            a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
        };
        apart(self.ink, shown.ink).max(apart(self.paper, shown.paper)).max(1).into()
    }
}

/// Makes cells in one look.
pub(super) struct Stylist {
    look: Look,
    palette: Palette,
    exposure: Exposure,
}

impl Stylist {
    pub(super) fn new(look: Look) -> Self {
        Self { look, palette: Palette::default(), exposure: Exposure::default() }
    }

    pub(super) fn depth(&self) -> Option<Depth> {
        match self.look {
            Look::HalfBlocks(depth) | Look::Spaces(depth) => Some(depth),
            Look::Shades | Look::Ascii => None,
        }
    }

    /// Suits itself to a picture, and tells whether every cell must then be made again.
    pub(super) fn adapt(&mut self, image: &Image) -> bool {
        matches!(self.depth(), None | Some(Depth::Sixteen)) && self.exposure.adapt(image)
    }

    #[inline]
    fn colour(&mut self, depth: Depth, pixel: u32) -> u32 {
        match depth {
            Depth::True => pixel | colour::OPAQUE,
            Depth::Indexed => self.palette.nearest(depth, pixel),
            Depth::Sixteen => self.palette.nearest(depth, self.exposure.vivid(pixel)),
        }
    }

    /// Makes a run of cells from two rows of pixels, and tells whether any has changed.
    pub(super) fn picture(&mut self, upper: &[u32], lower: &[u32], cells: &mut [Cell]) -> bool {
        let mut changed = false;
        for ((&upper, &lower), cell) in upper.iter().zip(lower).zip(cells) {
            let new = match self.look {
                Look::HalfBlocks(depth) => {
                    Cell::new(HALF_BLOCK, self.colour(depth, lower), self.colour(depth, upper))
                }
                Look::Spaces(depth) => {
                    // The brighter half leads, or thin lines on black would fade.
                    let weight = if brightness(upper) > brightness(lower) { 64 } else { 192 };
                    Cell::new(' ', 0, self.colour(depth, colour::blend(upper, lower, weight)))
                }
                Look::Shades | Look::Ascii => {
                    let glyphs = if self.look == Look::Shades { &SHADES } else { &ASCII };
                    Cell::colourless(glyphs[self.exposure.level(upper)][self.exposure.level(lower)])
                }
            };
            changed |= std::mem::replace(cell, new) != new;
        }
        changed
    }

    /// A cell of text. A character that the terminal might not put in exactly one cell is a `?`.
    pub(super) fn text(&mut self, character: char, ink: u32, behind: [u32; 2]) -> Cell {
        let has_unicode = matches!(self.look, Look::HalfBlocks(_) | Look::Shades);
        let fits = character.width() == Some(1) && (has_unicode || character.is_ascii());
        let glyph = if fits { character } else { '?' };
        let Some(depth) = self.depth() else { return Cell::colourless(glyph) };
        let mut behind = colour::blend(behind[0], behind[1], 128);
        // Light text on a light part of the picture gets a shadow.
        if brightness(ink) >= 160 && brightness(behind) >= 128 {
            behind = colour::blend(behind, colour::BLACK, 144);
        }
        let [mut shown_ink, paper] = [ink, behind].map(|colour| self.colour(depth, colour));
        if shown_ink == paper && depth != Depth::True {
            let contrast = if brightness(paper) < 128 { colour::WHITE } else { colour::BLACK };
            shown_ink = self.colour(depth, contrast);
        }
        Cell::new(glyph, shown_ink, paper)
    }
}
