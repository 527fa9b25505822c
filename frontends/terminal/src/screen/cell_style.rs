//! What character, in what colours, stands for two pixels.

use render::{Image, colour};
use unicode_width::UnicodeWidthChar;

use super::exposure::Exposure;
use super::palette::{Palette, brightness};
use crate::medium::{CellStyle, Depth};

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

/// A character cell. A space has no foreground, so that cells which look alike are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) glyph: char,
    pub(super) foreground: u32,
    pub(super) background: u32,
}

impl Cell {
    pub(super) const UNKNOWN: Self = Self { glyph: '\0', foreground: 0, background: 0 };

    #[inline]
    fn new(glyph: char, foreground: u32, background: u32) -> Self {
        if glyph == ' ' || foreground == background {
            Self { glyph: ' ', foreground: background, background }
        } else {
            Self { glyph, foreground, background }
        }
    }

    fn colourless(glyph: char) -> Self {
        Self { glyph, foreground: 0, background: 0 }
    }

    /// How different another cell looks: at least 1, and 255 from black to white.
    #[inline]
    pub(super) fn difference(&self, shown: &Self) -> u16 {
        let is_picture =
            |cell: &Self| matches!(cell.glyph, ' ' | HALF_BLOCK) && cell.background != 0;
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
        apart(self.foreground, shown.foreground)
            .max(apart(self.background, shown.background))
            .max(1)
            .into()
    }
}

/// Makes cells in one style.
pub(super) struct CellMaker {
    style: CellStyle,
    palette: Palette,
    exposure: Exposure,
}

impl CellMaker {
    pub(super) fn new(style: CellStyle) -> Self {
        Self { style, palette: Palette::default(), exposure: Exposure::default() }
    }

    pub(super) fn depth(&self) -> Option<Depth> {
        match self.style {
            CellStyle::HalfBlocks(depth) | CellStyle::Spaces(depth) => Some(depth),
            CellStyle::Shades | CellStyle::Ascii => None,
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
            let new = match self.style {
                CellStyle::HalfBlocks(depth) => {
                    Cell::new(HALF_BLOCK, self.colour(depth, lower), self.colour(depth, upper))
                }
                CellStyle::Spaces(depth) => {
                    // The brighter half leads, or thin lines on black would fade.
                    let weight = if brightness(upper) > brightness(lower) { 64 } else { 192 };
                    Cell::new(' ', 0, self.colour(depth, colour::blend(upper, lower, weight)))
                }
                CellStyle::Shades | CellStyle::Ascii => {
                    let glyphs = if self.style == CellStyle::Shades { &SHADES } else { &ASCII };
                    Cell::colourless(glyphs[self.exposure.level(upper)][self.exposure.level(lower)])
                }
            };
            changed |= std::mem::replace(cell, new) != new;
        }
        changed
    }

    /// A cell of text. A character that the terminal might not put in exactly one cell is a `?`.
    pub(super) fn text(&mut self, character: char, foreground: u32, behind: [u32; 2]) -> Cell {
        let has_unicode = matches!(self.style, CellStyle::HalfBlocks(_) | CellStyle::Shades);
        let fits = character.width() == Some(1) && (has_unicode || character.is_ascii());
        let glyph = if fits { character } else { '?' };
        let Some(depth) = self.depth() else { return Cell::colourless(glyph) };
        let mut behind = colour::blend(behind[0], behind[1], 128);
        // Light text on a light part of the picture gets a shadow.
        if brightness(foreground) >= 160 && brightness(behind) >= 128 {
            behind = colour::blend(behind, colour::BLACK, 144);
        }
        let [mut shown_foreground, background] =
            [foreground, behind].map(|colour| self.colour(depth, colour));
        if shown_foreground == background && depth != Depth::True {
            let contrast = if brightness(background) < 128 { colour::WHITE } else { colour::BLACK };
            shown_foreground = self.colour(depth, contrast);
        }
        Cell::new(glyph, shown_foreground, background)
    }
}
