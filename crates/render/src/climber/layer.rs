//! An endless strip of scenery, painted a band at a time and kept only while it is in view.

use std::ops::Range;

use raster::colour::{CLEAR, Colour, over};
use raster::{Image, parallel};

/// Up to here one thread is quick enough, and each one more would hold on to memory of its own.
const WIDEST_FOR_ONE_THREAD: u32 = 2000;

/// Pixels side by side that are all opaque, or all partly so.
struct Run {
    columns: Range<u32>,
    first_pixel: u32,
    is_opaque: bool,
}

impl Run {
    fn columns(&self) -> Range<usize> {
        self.columns.start as usize..self.columns.end as usize
    }
}

/// Rows of premultiplied pixels, with the clear ones left out.
struct Band {
    index: i32,
    rows: Vec<Vec<Run>>,
    pixels: Vec<Colour>,
}

impl Band {
    fn pack(index: i32, image: &Image) -> Self {
        let mut pixels = Vec::with_capacity(image.pixels().len());
        let mut pack_row = |y| {
            let (row, mut runs, mut start) = (image.row(y), Vec::new(), 0);
            while let Some(&first) = row.get(start) {
                let rest = &row[start..];
                let length = match first {
                    CLEAR => count_while(rest, |pixel| pixel == CLEAR),
                    _ if first.is_opaque() => count_while(rest, Colour::is_opaque),
                    _ => count_while(rest, |pixel| pixel != CLEAR && !pixel.is_opaque()),
                };
                if first != CLEAR {
                    let (columns, is_opaque) =
                        (start as u32..(start + length) as u32, first.is_opaque());
                    runs.push(Run { columns, first_pixel: pixels.len() as u32, is_opaque });
                    pixels.extend_from_slice(&rest[..length]);
                }
                start += length;
            }
            runs.shrink_to_fit();
            runs
        };
        let rows = (0..image.height() as usize).map(&mut pack_row).collect();
        pixels.shrink_to_fit();
        Self { index, rows, pixels }
    }
}

/// How many pixels at the start pass a test. Long runs are checked sixteen at a time.
fn count_while(pixels: &[Colour], test: impl Fn(Colour) -> bool) -> usize {
    let all_pass = |chunk: &&[Colour; 16]| chunk.iter().fold(true, |all, &pixel| all & test(pixel));
    let whole = 16 * pixels.as_chunks().0.iter().take_while(all_pass).count();
    whole + pixels[whole..].iter().take_while(|&&pixel| test(pixel)).count()
}

/// The part of a band that has to be painted, since nothing in front hides it.
#[derive(Clone)]
pub(super) struct Opening {
    /// The layer's row at which the band starts.
    pub top_row: i32,
    /// How many rows show, from the top.
    pub rows: usize,
    /// Columns that do not show.
    pub screened: Range<usize>,
}

impl Opening {
    /// Whether any of `count` columns shows.
    #[inline]
    pub(super) fn shows(&self, first: usize, count: usize) -> bool {
        first < self.screened.start || first + count > self.screened.end
    }
}

pub(super) struct Layer {
    width: u32,
    band_rows: i32,
    /// The row at which band 0 starts.
    origin: i32,
    /// The bands in view, from the top.
    bands: Vec<Band>,
    /// The layer's rows that show, from the top of the frame.
    rows: Range<i32>,
}

impl Layer {
    pub(super) fn new(width: u32, band_rows: u32, origin: i32) -> Self {
        Self { width, band_rows: band_rows as i32, origin, bands: Vec::new(), rows: 0..0 }
    }

    /// Drops all that has been painted.
    pub(super) fn clear(&mut self) {
        self.bands.clear();
    }

    /// The band that holds a row, and the row's place in it.
    fn locate(&self, row: i32) -> (i32, usize) {
        let row = row - self.origin;
        (row.div_euclid(self.band_rows), row.rem_euclid(self.band_rows) as usize)
    }

    /// Brings `rows` into view. `paint` is given a clear image, the row at which it starts, and
    /// scratch space that is passed on from band to band.
    pub(super) fn show<T: Default>(
        &mut self,
        rows: Range<i32>,
        paint: impl Fn(&mut Image, i32, &mut T) + Sync,
    ) {
        self.rows = rows.clone();
        let wanted = self.locate(rows.start).0..=self.locate(rows.end - 1).0;
        self.bands.retain(|band| wanted.contains(&band.index));
        let kept = self.bands.len();
        for index in wanted {
            if self.bands[..kept].iter().all(|band| band.index != index) {
                self.bands.push(Band { index, rows: Vec::new(), pixels: Vec::new() });
            }
        }
        let Self { width, band_rows, origin, .. } = *self;
        let missing = &mut self.bands[kept..];
        if missing.is_empty() {
            return;
        }
        let threads = if width > WIDEST_FOR_ONE_THREAD { parallel::threads() } else { 1 };
        parallel::for_each_chunk(missing, missing.len().div_ceil(threads), |(_, bands)| {
            // Fresh memory takes as long to get as to paint, so a thread gets it once.
            let (mut image, mut scratch) = (Image::new(width, band_rows as u32), T::default());
            for band in bands {
                image.pixels_mut().fill(CLEAR);
                paint(&mut image, origin + band.index * band_rows, &mut scratch);
                *band = Band::pack(band.index, &image);
            }
        });
        self.bands.sort_unstable_by_key(|band| band.index);
    }

    fn runs(&self, y: usize) -> (&[Run], &[Colour]) {
        if y >= self.rows.len() {
            return (&[], &[]);
        }
        let (index, row) = self.locate(self.rows.start + y as i32);
        let band = &self.bands[(index - self.bands[0].index) as usize];
        (&band.rows[row], &band.pixels)
    }

    /// The widest stretch of the frame's row `y` that the layer hides.
    pub(super) fn hidden(&self, y: usize) -> Range<usize> {
        let opaque = self.runs(y).0.iter().filter(|run| run.is_opaque);
        opaque.map(Run::columns).max_by_key(Range::len).unwrap_or(0..0)
    }

    /// Lays the layer over some columns of the frame's row `y`.
    pub(super) fn lay_over(&self, row: &mut [Colour], y: usize, columns: Range<usize>) {
        let (runs, pixels) = self.runs(y);
        for run in runs {
            let own = run.columns();
            let shared = own.start.max(columns.start)..own.end.min(columns.end);
            if shared.is_empty() {
                continue;
            }
            let source =
                &pixels[run.first_pixel as usize + shared.start - own.start..][..shared.len()];
            if run.is_opaque {
                row[shared].copy_from_slice(source);
            } else {
                row[shared]
                    .iter_mut()
                    .zip(source)
                    .for_each(|(under, &top)| *under = over(top, *under));
            }
        }
    }
}
