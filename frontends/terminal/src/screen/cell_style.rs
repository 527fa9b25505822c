//! What character, in what colours, stands for two pixels.

use raster::Image;
use raster::colour::{self, Colour, Weight};
use unicode_width::UnicodeWidthChar;

use super::exposure::Exposure;
use super::palette::{CellColour, Palette, brightness};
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
    pub(super) foreground: CellColour,
    pub(super) background: CellColour,
}

impl Cell {
    pub(super) const UNKNOWN: Self =
        Self { glyph: '\0', foreground: CellColour::NONE, background: CellColour::NONE };

    #[inline]
    fn new(glyph: char, foreground: CellColour, background: CellColour) -> Self {
        if glyph == ' ' || foreground == background {
            Self { glyph: ' ', foreground: background, background }
        } else {
            Self { glyph, foreground, background }
        }
    }

    fn colourless(glyph: char) -> Self {
        Self { glyph, foreground: CellColour::NONE, background: CellColour::NONE }
    }

    /// How different another cell looks: at least 1, and 255 from black to white.
    #[inline]
    pub(super) fn difference(&self, shown: &Self) -> u16 {
        let is_picture = |cell: &Self| {
            matches!(cell.glyph, ' ' | HALF_BLOCK) && cell.background != CellColour::NONE
        };
        if shown.glyph == Self::UNKNOWN.glyph {
            return u16::MAX;
        }
        if self.glyph != shown.glyph && !(is_picture(self) && is_picture(shown)) {
            return 255;
        }
        let apart = |a: CellColour, b: CellColour| {
            let (a, b) = (colour::channels(a.colour()), colour::channels(b.colour()));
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
    fn shown_as(&mut self, depth: Depth, pixel: Colour) -> CellColour {
        match depth {
            Depth::True => CellColour::exactly(pixel),
            Depth::Indexed => self.palette.nearest(depth, pixel),
            Depth::Sixteen => self.palette.nearest(depth, self.exposure.vivid(pixel)),
        }
    }

    /// Makes a run of cells from two rows of pixels, and tells whether any has changed.
    pub(super) fn picture(
        &mut self,
        upper: &[Colour],
        lower: &[Colour],
        cells: &mut [Cell],
    ) -> bool {
        let mut changed = false;
        for ((&upper, &lower), cell) in upper.iter().zip(lower).zip(cells) {
            let new = match self.style {
                CellStyle::HalfBlocks(depth) => {
                    Cell::new(HALF_BLOCK, self.shown_as(depth, lower), self.shown_as(depth, upper))
                }
                CellStyle::Spaces(depth) => {
                    // The brighter half leads, or thin lines on black would fade.
                    let weight = if brightness(upper) > brightness(lower) { 64 } else { 192 };
                    Cell::new(
                        ' ',
                        CellColour::NONE,
                        self.shown_as(depth, colour::blend(upper, lower, Weight::new(weight))),
                    )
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
    pub(super) fn text(
        &mut self,
        character: char,
        foreground: Colour,
        behind: [Colour; 2],
    ) -> Cell {
        let has_unicode = matches!(self.style, CellStyle::HalfBlocks(_) | CellStyle::Shades);
        let fits = character.width() == Some(1) && (has_unicode || character.is_ascii());
        let glyph = if fits { character } else { '?' };
        let Some(depth) = self.depth() else { return Cell::colourless(glyph) };
        let mut behind = colour::blend(behind[0], behind[1], Weight::HALF);
        // Light text on a light part of the picture gets a shadow.
        if brightness(foreground) >= 160 && brightness(behind) >= 128 {
            behind = colour::blend(behind, colour::BLACK, Weight::new(144));
        }
        let [mut shown_foreground, background] =
            [foreground, behind].map(|colour| self.shown_as(depth, colour));
        if shown_foreground == background && depth != Depth::True {
            let contrast =
                if brightness(background.colour()) < 128 { colour::WHITE } else { colour::BLACK };
            shown_foreground = self.shown_as(depth, contrast);
        }
        Cell::new(glyph, shown_foreground, background)
    }
}
