//! Scaling, with a triangle filter that widens as the image shrinks.

use crate::{Image, colour};

/// The weights of one output pixel's taps add up to this.
const UNIT: u32 = 1 << 16;

/// The source pixels that one output pixel is made of.
struct Taps {
    first: usize,
    weights: Vec<u32>,
}

/// Taps for `output` pixels, each `step` source pixels wide, centred on the `source` pixels.
fn taps(source: u32, output: u32, step: f64) -> Vec<Taps> {
    let margin = (f64::from(source) - f64::from(output) * step) / 2.0;
    // A whole margin keeps a crop at the same scale pixel for pixel.
    let margin = if step == 1.0 { margin.floor() } else { margin };
    let reach = step.max(1.0);
    let of_pixel = |index: u32| {
        let centre = margin + (f64::from(index) + 0.5) * step - 0.5;
        let centre = centre.clamp(0.0, f64::from(source - 1));
        let first = ((centre - reach).floor() + 1.0).max(0.0) as usize;
        let end = ((centre + reach).ceil() as usize).min(source as usize);
        let shape = |tap: usize| reach - (tap as f64 - centre).abs();
        let total: f64 = (first..end).map(shape).sum();
        // Rounding the running total, not each weight, makes them add up exactly.
        let (mut sum, mut given) = (0.0, 0);
        let weights = (first..end).map(|tap| {
            sum += shape(tap);
            let due = (sum / total * f64::from(UNIT)).round() as u32;
            due - std::mem::replace(&mut given, due)
        });
        Taps { first, weights: weights.collect() }
    };
    (0..output).map(of_pixel).collect()
}

#[inline]
fn accumulate(sum: &mut [u32; 3], pixel: u32, weight: u32) {
    for (sum, channel) in sum.iter_mut().zip(colour::channels(pixel)) {
        *sum += u32::from(channel) * weight;
    }
}

#[inline]
fn settle(sum: [u32; 3]) -> u32 {
    colour::rgb(sum.map(|channel| ((channel + UNIT / 2) / UNIT) as u8))
}

impl Image {
    /// This image scaled to cover a size, keeping its aspect and cutting off what hangs over.
    pub fn cover(&self, width: u32, height: u32) -> Image {
        let source = [self.width(), self.height()];
        Image::cover_rows(source, [width, height], |y, row| row.copy_from_slice(self.row(y)))
    }

    /// Like [`Image::cover`], for a source that `read_row` hands over a row at a time, so that a
    /// large photograph need not be converted whole.
    pub fn cover_rows(
        source: [u32; 2],
        [width, height]: [u32; 2],
        mut read_row: impl FnMut(usize, &mut [u32]),
    ) -> Image {
        let mut output = Image::new(width, height);
        let (width, height) = (output.width(), output.height());
        if source == [width, height] {
            (0..height as usize).for_each(|y| read_row(y, output.row_mut(y)));
            return output;
        }
        let step = f64::min(
            f64::from(source[0]) / f64::from(width),
            f64::from(source[1]) / f64::from(height),
        );
        let (across, down) = (taps(source[0], width, step), taps(source[1], height, step));

        // Source rows, scaled across, wait in a ring for the output rows that need them.
        let window = down.iter().map(|taps| taps.weights.len()).max().unwrap_or(1);
        let mut ring = Image::new(width, window as u32);
        let mut source_row = vec![0; source[0] as usize];
        let mut sums = vec![[0; 3]; width as usize];
        let mut unread = 0;
        for (y, Taps { first, weights }) in down.iter().enumerate() {
            for row in unread.max(*first)..first + weights.len() {
                read_row(row, &mut source_row);
                scale_across(&source_row, &across, ring.row_mut(row % window));
                unread = row + 1;
            }
            sums.fill([0; 3]);
            for (row, &weight) in (*first..).zip(weights) {
                let pairs = sums.iter_mut().zip(ring.row(row % window));
                pairs.for_each(|(sum, &pixel)| accumulate(sum, pixel, weight));
            }
            output.row_mut(y).iter_mut().zip(&sums).for_each(|(pixel, &sum)| *pixel = settle(sum));
        }
        output
    }
}

fn scale_across(source: &[u32], across: &[Taps], output: &mut [u32]) {
    for (pixel, taps) in output.iter_mut().zip(across) {
        let mut sum = [0; 3];
        for (&tap, &weight) in source[taps.first..].iter().zip(&taps.weights) {
            accumulate(&mut sum, tap, weight);
        }
        *pixel = settle(sum);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flat_colour_stays_exact_at_any_scale() {
        let flat = Image::from_fn(37, 23, |_, _| 0x01_80ff);
        for (width, height) in [(1, 1), (7, 300), (500, 3), (36, 22), (111, 69)] {
            assert_eq!(flat.cover(width, height), Image::from_fn(width, height, |_, _| 0x01_80ff));
        }
    }

    #[test]
    fn a_narrower_frame_takes_the_middle_pixel_for_pixel() {
        let wide = Image::from_fn(11, 4, |x, y| x * 20 + y);
        assert_eq!(wide.cover(4, 4), Image::from_fn(4, 4, |x, y| (x + 3) * 20 + y));
    }

    #[test]
    fn shrinking_averages_fine_detail() {
        let checks = Image::from_fn(64, 64, |x, y| (x + y) % 2 * 200);
        assert_eq!(checks.cover(8, 8).row(4)[4], 0xff00_0064);
    }
}
