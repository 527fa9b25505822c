//! Scaling, across and then down. Photographs are scaled with this and are food for the bugs, so a
//! result that changes by one level changes a hash.

mod double;
mod enlarge;
mod taps;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use crate::Image;
use crate::colour::{self, BLACK, Colour, eight};
use crate::wide::LANES;
use taps::{Filter, Taps, UNIT, taps};

/// Scales pictures of one size to another. It allocates nothing once it is made.
pub struct Scaler {
    across: Vec<Taps>,
    down: Vec<Taps>,
    /// A bilinear filter's `across`, padded to whole vectors: each column's first tap, and the
    /// 256ths of its second.
    pairs: Option<[Vec<u32>; 2]>,
    /// A source row, and a spare pixel for a second tap that has no weight.
    source_row: Vec<Colour>,
    /// Source rows, scaled across, wait here for the output rows that need them.
    ring: Image,
    sums: Vec<[u32; 3]>,
    /// Rows to work in, if it is bilinear and just doubles.
    doubling: Option<Vec<u32>>,
}

impl Scaler {
    fn new(source: [u32; 2], output: [u32; 2], steps: [f64; 2], filter: Filter) -> Self {
        let [across, down] =
            [0, 1].map(|axis| taps(source[axis], output[axis], steps[axis], filter));
        let width = across.len().next_multiple_of(LANES);
        let padded = |part: fn(&Taps) -> u32| {
            across.iter().map(part).chain([0; LANES]).take(width).collect()
        };
        let pairs = (filter == Filter::Bilinear)
            .then(|| [padded(|taps| taps.first as u32), padded(second_share)]);
        let window = down.iter().map(|taps| taps.weights.len()).max().unwrap_or(1);
        let (source_row, ring) =
            (vec![BLACK; source[0] as usize + 1], Image::new(width as u32, window as u32));
        let doubles = filter == Filter::Bilinear && output == source.map(|side| 2 * side);
        let doubling = doubles.then(|| vec![0; 3 * across.len()]);
        Self { sums: vec![[0; 3]; across.len()], across, down, pairs, source_row, ring, doubling }
    }

    /// One that keeps the aspect, and cuts off what hangs over.
    pub fn covering(source: [u32; 2], output: [u32; 2]) -> Self {
        let [across, down] = steps(source, output);
        Self::new(source, output, [across.min(down); 2], Filter::Triangle)
    }

    /// One that keeps the whole picture, and changes its aspect.
    pub fn stretching(source: [u32; 2], output: [u32; 2]) -> Self {
        Self::new(source, output, steps(source, output), Filter::Triangle)
    }

    /// Like [`Scaler::stretching`], but quick enough for every frame. Halving averages each four
    /// pixels, and anything smaller skips some.
    pub fn bilinear(source: [u32; 2], output: [u32; 2]) -> Self {
        Self::new(source, output, steps(source, output), Filter::Bilinear)
    }

    /// A scaled copy of an image of the source's size.
    pub fn scaled(self, source: &Image) -> Image {
        self.scaled_rows(|y, row| row.copy_from_slice(source.row(y)))
    }

    /// The same for a source that `read_row` hands over a row at a time, so that a large photograph
    /// need not be converted whole.
    pub fn scaled_rows(mut self, mut read_row: impl FnMut(usize, &mut [Colour])) -> Image {
        let mut output = Image::new(self.across.len() as u32, self.down.len() as u32);
        let keeps = |axis: &[Taps]| {
            (0..).zip(axis).all(|(index, taps)| taps.first == index && taps.weights.len() == 1)
        };
        if keeps(&self.across)
            && keeps(&self.down)
            && self.source_row.len() == self.across.len() + 1
        {
            (0..self.down.len()).for_each(|y| read_row(y, output.row_mut(y)));
        } else {
            self.fill(&mut read_row, &mut output);
        }
        output
    }

    /// Fills `output` from `source`, which have the sizes given at the start.
    pub fn scale(&mut self, source: &Image, output: &mut Image) {
        match &mut self.doubling {
            Some(spare) => double::double(source, spare, output),
            None => self.fill(&mut |y, row| row.copy_from_slice(source.row(y)), output),
        }
    }

    fn fill(&mut self, read_row: &mut dyn FnMut(usize, &mut [Colour]), output: &mut Image) {
        let Self { across, down, pairs, source_row, ring, sums, .. } = self;
        let (window, source_width) = (ring.height() as usize, source_row.len() - 1);
        let mut unread = 0;
        dispatch!(Level::new(), simd => for (y, taps) in down.iter().enumerate() {
            let rows = taps.first..taps.first + taps.weights.len();
            for row in unread.max(rows.start)..rows.end {
                read_row(row, &mut source_row[..source_width]);
                match pairs {
                    Some(pairs) => pairs_across(simd, source_row, pairs, ring.row_mut(row % window)),
                    None => sum_across(source_row, across, ring.row_mut(row % window)),
                }
                unread = row + 1;
            }
            if pairs.is_some() {
                let two = [ring.row(rows.start % window), ring.row((rows.end - 1) % window)];
                pairs_down(simd, two, second_share(taps), output.row_mut(y));
            } else {
                sum_down(rows.map(|row| ring.row(row % window)), taps, sums, output.row_mut(y));
            }
        });
    }
}

impl Image {
    /// This image scaled to cover a size, keeping its aspect and cutting off what hangs over.
    pub fn cover(&self, width: u32, height: u32) -> Image {
        Scaler::covering(self.size(), [width, height]).scaled(self)
    }
}

/// The source pixels to one of the output's.
fn steps(source: [u32; 2], output: [u32; 2]) -> [f64; 2] {
    [0, 1].map(|axis| f64::from(source[axis]) / f64::from(output[axis]))
}

fn second_share(taps: &Taps) -> u32 {
    taps.weights.get(1).map_or(0, |weight| weight / (UNIT / 256))
}

#[inline(always)]
fn accumulate(sum: &mut [u32; 3], pixel: Colour, weight: u32) {
    for (sum, channel) in sum.iter_mut().zip(colour::channels(pixel)) {
        *sum += u32::from(channel) * weight;
    }
}

#[inline(always)]
fn settle(sum: [u32; 3]) -> Colour {
    colour::rgb(sum.map(|channel| ((channel + UNIT / 2) / UNIT) as u8))
}

fn sum_across(source: &[Colour], across: &[Taps], output: &mut [Colour]) {
    for (pixel, taps) in output.iter_mut().zip(across) {
        let mut sum = [0; 3];
        for (&tap, &weight) in source[taps.first..].iter().zip(&taps.weights) {
            accumulate(&mut sum, tap, weight);
        }
        *pixel = settle(sum);
    }
}

#[inline(always)]
fn sum_down<'a>(
    rows: impl Iterator<Item = &'a [Colour]>,
    taps: &Taps,
    sums: &mut [[u32; 3]],
    output: &mut [Colour],
) {
    sums.fill([0; 3]);
    for (row, &weight) in rows.zip(&taps.weights) {
        sums.iter_mut().zip(row).for_each(|(sum, &pixel)| accumulate(sum, pixel, weight));
    }
    output.iter_mut().zip(sums).for_each(|(pixel, &mut sum)| *pixel = settle(sum));
}

/// What [`sum_across`] gives for two taps, eight pixels at a time.
#[inline(always)]
fn pairs_across<S: Simd>(
    simd: S,
    source: &[Colour],
    [firsts, shares]: &[Vec<u32>; 2],
    output: &mut [Colour],
) {
    let source: &[u32] = bytemuck::must_cast_slice(source);
    let taps = firsts.chunks_exact(LANES).zip(shares.chunks_exact(LANES));
    for (pixels, (firsts, shares)) in output.chunks_exact_mut(LANES).zip(taps) {
        let mut pairs = [[0; 2]; LANES];
        for (pair, &first) in pairs.iter_mut().zip(firsts) {
            pair.copy_from_slice(&source[first as usize..first as usize + 2]);
        }
        let (early, late) = pairs.as_flattened().split_at(LANES);
        let (left, right) =
            u32x8::from_slice(simd, early).deinterleave(u32x8::from_slice(simd, late));
        eight::write(
            eight::weighted_sum::<S, 128>(left, right, u32x8::from_slice(simd, shares)),
            pixels,
        );
    }
}

/// Likewise for [`sum_down`].
#[inline(always)]
fn pairs_down<S: Simd>(simd: S, [upper, lower]: [&[Colour]; 2], share: u32, output: &mut [Colour]) {
    let share = u32x8::splat(simd, share);
    let pairs = upper.chunks_exact(LANES).zip(lower.chunks_exact(LANES));
    for (pixels, (upper, lower)) in output.chunks_mut(LANES).zip(pairs) {
        let (upper, lower) = (eight::read(simd, upper), eight::read(simd, lower));
        eight::write(eight::weighted_sum::<S, 128>(upper, lower, share), pixels);
    }
}
