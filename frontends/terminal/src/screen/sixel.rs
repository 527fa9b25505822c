//! Sixel images.
//!
//! Colours are rounded to a fixed lattice, and each image lists those that it uses. So a pixel looks
//! the same whichever image carries it: tiles have no seams, and nothing flickers when one is sent
//! again. An encoder that picks the best palette for each picture can promise neither.

use render::{Image, Rect, colour};

use super::push_number;

/// The distances between the lattice's levels, in percent, which is how sixel gives colours. All
/// but the first are for a tile with more colours than the terminal has.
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
    /// The image, as places in the palette.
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
            pixels: Vec::new(),
            marks: vec![Vec::new(); most_colours],
            present: Vec::new(),
        }
    }

    /// Appends an image of an area, or of as many tiles from its left as there are colours for.
    /// Gives the width that it took.
    pub(super) fn write(&mut self, image: &Image, area: Rect, tile: u32, out: &mut Vec<u8>) -> u32 {
        let mut attempts = (0..STEPS.len()).map(|coarseness| {
            let tiles = if coarseness == 0 { usize::MAX } else { 1 };
            (STEPS[coarseness], self.number_pixels(image, area, [tile as usize, tiles], coarseness))
        });
        let (step, width) = attempts.find(|found| found.1 > 0).expect("the coarsest has 8 colours");

        // Square pixels, and no filling with the background first, which would flicker.
        out.extend_from_slice(b"\x1bP0;1q\"1;1;");
        push_number(out, width);
        out.push(b';');
        push_number(out, area.height() as usize);
        for (number, point) in self.palette.iter().enumerate() {
            out.push(b'#');
            push_number(out, number);
            out.extend_from_slice(b";2");
            for shift in [2 * LEVEL_BITS, LEVEL_BITS, 0] {
                out.push(b';');
                push_number(out, ((*point as usize >> shift) % (1 << LEVEL_BITS) * step).min(100));
            }
        }
        for top in (0..area.height() as usize).step_by(6) {
            out.extend_from_slice(if top == 0 { b"" } else { b"-" });
            self.mark_band(
                top..(top + 6).min(area.height() as usize),
                area.width() as usize,
                width,
            );
            self.write_band(out);
        }
        out.extend_from_slice(b"\x1b\\");
        width as u32
    }

    /// Builds the palette tile by tile, until it is full. Gives the width that it covers.
    fn number_pixels(
        &mut self,
        image: &Image,
        area: Rect,
        [tile, most_tiles]: [usize; 2],
        coarseness: usize,
    ) -> usize {
        self.forget_colours(0);
        let (levels, stride) = (&self.levels[coarseness], area.width() as usize);
        self.pixels.resize(stride * area.height() as usize, 0);
        let mut covered = 0;
        for left in (0..stride).step_by(tile).take(most_tiles) {
            let (span, known) = (left..(left + tile).min(stride), self.palette.len());
            for (y, numbered) in area.rows().zip(self.pixels.chunks_exact_mut(stride)) {
                let row = &image.row(y)[area.columns()][span.clone()];
                for (&pixel, numbered) in row.iter().zip(&mut numbered[span.clone()]) {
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

    fn mark_band(&mut self, rows: std::ops::Range<usize>, stride: usize, width: usize) {
        for x in 0..width {
            for (bit, y) in rows.clone().enumerate() {
                let number = self.pixels[y * stride + x];
                let marks = &mut self.marks[usize::from(number)];
                match marks.last_mut() {
                    Some((column, bits)) if usize::from(*column) == x => *bits |= 1 << bit,
                    last => {
                        self.present.extend(last.is_none().then_some(number));
                        marks.push((x as u16, 1 << bit));
                    }
                }
            }
        }
    }

    fn write_band(&mut self, out: &mut Vec<u8>) {
        let mut at = 0;
        for number in self.present.drain(..) {
            let marks = &mut self.marks[usize::from(number)];
            // Colours come in the order of their first columns, so many need no return to the left.
            if usize::from(marks[0].0) < at {
                out.push(b'$');
                at = 0;
            }
            out.push(b'#');
            push_number(out, number.into());
            for run in marks.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1) {
                let (column, bits) = (usize::from(run[0].0), run[0].1);
                push_run(out, 0, column - at);
                push_run(out, bits, run.len());
                at = column + run.len();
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
