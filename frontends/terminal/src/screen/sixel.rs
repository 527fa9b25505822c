//! Sixel images.
//!
//! Colours are rounded to a fixed lattice, and each image lists those that it uses. So a pixel looks
//! the same whichever image carries it: tiles have no seams, and nothing flickers when one is sent
//! again. An encoder that picks the best palette for each picture can promise neither.

use std::ops::Range;

use raster::{Colour, Image, Rect, colour};

use super::draft::draft_pixel;
use super::sequences::push_number;

/// The distances between the lattice's levels, in percent, which is how sixel gives colours. All
/// but the first are for drafts, or a tile with more colours than the terminal has.
const STEPS: [usize; 7] = [2, 4, 7, 11, 20, 50, 100];
const LEVEL_BITS: usize = 6;
const UNUSED: u16 = u16::MAX;

pub(super) struct Encoder {
    most_colours: usize,
    /// For each step, a channel's nearest level.
    levels: [[u8; 256]; STEPS.len()],
    /// The points of the lattice that the image uses.
    palette: Vec<u32>,
    /// For each point of the lattice, its place in the palette.
    numbers: Vec<u16>,
    /// The image's pixels.
    source: Vec<Colour>,
    /// The same, as places in the palette.
    pixels: Vec<u16>,
    /// For each colour, the columns of one band that have it, and which of their six pixels do.
    marks: Vec<Vec<(u16, u8)>>,
    /// The colours in the band.
    present: Vec<u16>,
}

impl Encoder {
    pub(super) fn new(colours: u32) -> Self {
        let most_colours = colours.clamp(8, 1024) as usize;
        let level = |channel: usize, step: usize| ((channel * 200 / step + 255) / 510) as u8;
        Self {
            most_colours,
            levels: STEPS.map(|step| std::array::from_fn(|channel| level(channel, step))),
            palette: Vec::new(),
            numbers: vec![UNUSED; 1 << (3 * LEVEL_BITS)],
            source: Vec::new(),
            pixels: Vec::new(),
            marks: vec![Vec::new(); most_colours],
            present: Vec::new(),
        }
    }

    /// Appends an image of an area, or of as many tiles from its left as there are colours for.
    /// Gives the width that it took.
    pub(super) fn write(
        &mut self,
        image: &Image,
        area: Rect,
        tile: u32,
        draft: bool,
        out: &mut Vec<u8>,
    ) -> u32 {
        // A draft's pixels are each sent two wide and two high.
        let (scale, finest) = if draft { (2, 1) } else { (1, 0) };
        let stride = self.take(image, area, draft);
        let mut attempts = (finest..STEPS.len()).map(|coarseness| {
            let tiles = if coarseness == finest { usize::MAX } else { 1 };
            (
                STEPS[coarseness],
                self.number_pixels(stride, [tile as usize / scale, tiles], coarseness),
            )
        });
        let (step, columns) =
            attempts.find(|found| found.1 > 0).expect("the coarsest has 8 colours");
        let (width, height) =
            ((columns * scale).min(area.width() as usize), area.height() as usize);

        // Square pixels, and no filling with the background first, which would flicker.
        out.extend_from_slice(b"\x1bP0;1q\"1;1;");
        push_number(out, width);
        out.push(b';');
        push_number(out, height);
        for (number, point) in self.palette.iter().enumerate() {
            out.push(b'#');
            push_number(out, number);
            out.extend_from_slice(b";2");
            for shift in [2 * LEVEL_BITS, LEVEL_BITS, 0] {
                out.push(b';');
                push_number(out, ((*point as usize >> shift) % (1 << LEVEL_BITS) * step).min(100));
            }
        }
        for top in (0..height).step_by(6) {
            out.extend_from_slice(if top == 0 { b"" } else { b"-" });
            self.mark_band(top..(top + 6).min(height), stride, columns, scale);
            self.write_band(scale, width, out);
        }
        out.extend_from_slice(b"\x1b\\");
        width as u32
    }

    /// Copies an area, or its draft, and gives the length of a row.
    fn take(&mut self, image: &Image, area: Rect, draft: bool) -> usize {
        self.source.clear();
        if !draft {
            area.rows().for_each(|y| self.source.extend_from_slice(&image.row(y)[area.columns()]));
            return area.width() as usize;
        }
        for y in (area.top..area.bottom).step_by(2) {
            self.source
                .extend((area.left..area.right).step_by(2).map(|x| draft_pixel(image, x, y)));
        }
        area.width().div_ceil(2) as usize
    }

    /// Builds the palette tile by tile, until it is full. Gives the columns that it covers.
    fn number_pixels(
        &mut self,
        stride: usize,
        [tile, most_tiles]: [usize; 2],
        coarseness: usize,
    ) -> usize {
        self.forget_colours(0);
        let levels = &self.levels[coarseness];
        self.pixels.resize(self.source.len(), 0);
        let mut covered = 0;
        for left in (0..stride).step_by(tile).take(most_tiles) {
            let (span, known) = (left..(left + tile).min(stride), self.palette.len());
            for (row, numbered) in
                self.source.chunks_exact(stride).zip(self.pixels.chunks_exact_mut(stride))
            {
                for (&pixel, numbered) in row[span.clone()].iter().zip(&mut numbered[span.clone()])
                {
                    let point = colour::channels(pixel).into_iter().fold(0, |point, channel| {
                        point << LEVEL_BITS | u32::from(levels[usize::from(channel)])
                    });
                    let number = &mut self.numbers[point as usize];
                    if *number == UNUSED {
                        *number = self.palette.len().min(self.most_colours) as u16;
                        self.palette.push(point);
                    }
                    *numbered = *number;
                }
            }
            if self.palette.len() > self.most_colours {
                self.forget_colours(known);
                break;
            }
            covered = span.end;
        }
        covered
    }

    fn forget_colours(&mut self, from: usize) {
        for point in self.palette.drain(from..) {
            self.numbers[point as usize] = UNUSED;
        }
    }

    fn mark_band(&mut self, rows: Range<usize>, stride: usize, columns: usize, scale: usize) {
        let mut lines = [(0, 0); 6];
        for (bit, y) in rows.clone().enumerate() {
            let line = &mut lines[bit / scale];
            *line = (y / scale * stride, line.1 | 1 << bit);
        }
        for x in 0..columns {
            for &(start, covered) in &lines[..rows.len().div_ceil(scale)] {
                let number = self.pixels[start + x];
                let marks = &mut self.marks[usize::from(number)];
                match marks.last_mut() {
                    Some((column, bits)) if usize::from(*column) == x => *bits |= covered,
                    last => {
                        self.present.extend(last.is_none().then_some(number));
                        marks.push((x as u16, covered));
                    }
                }
            }
        }
    }

    fn write_band(&mut self, scale: usize, width: usize, out: &mut Vec<u8>) {
        let mut at = 0;
        for number in self.present.drain(..) {
            let marks = &mut self.marks[usize::from(number)];
            // Colours come in the order of their first columns, so many need no return to the left.
            if usize::from(marks[0].0) * scale < at {
                out.push(b'$');
                at = 0;
            }
            out.push(b'#');
            push_number(out, number.into());
            for run in marks.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1) {
                let (column, bits) = (usize::from(run[0].0) * scale, run[0].1);
                push_run(out, 0, column - at);
                at = (column + run.len() * scale).min(width);
                push_run(out, bits, at - column);
            }
            marks.clear();
        }
    }
}

#[inline]
fn push_run(out: &mut Vec<u8>, bits: u8, count: usize) {
    if count > 3 {
        out.push(b'!');
        push_number(out, count);
        out.push(b'?' + bits);
    } else {
        (0..count).for_each(|_| out.push(b'?' + bits));
    }
}
