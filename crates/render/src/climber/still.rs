//! The last picture of a shot, kept small while it dissolves.

use bytemuck::must_cast_slice_mut;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};
use raster::colour::{Weight, eight};
use raster::wide::LANES;
use raster::{Image, Rect};

/// A picture with no more pixels than this is kept as it is.
const MOST_WHOLE: usize = 1 << 20;
/// How many pixels of a row are unpacked at once.
const RUN: usize = 256;

pub(super) enum Still {
    Whole(Image),
    Packed(Packed),
}

/// As in a film, four pixels share a hue, so that each takes a byte and a half.
pub(super) struct Packed {
    /// In pairs of pixels.
    width: usize,
    greens: Vec<[u8; 2]>,
    /// Half of how far blue and red are above green.
    hues: Vec<[i8; 2]>,
}

impl Still {
    pub(super) fn of(image: &Image) -> Self {
        if image.pixels().len() <= MOST_WHOLE {
            Self::Whole(image.clone())
        } else {
            Self::Packed(Packed::of(image))
        }
    }

    /// Blends a share of it into an area of an image of its size.
    pub(super) fn lay_over(&self, image: &mut Image, area: Rect, weight: Weight) {
        match self {
            Self::Whole(still) => image.blend_with(still, area, weight),
            Self::Packed(still) => {
                dispatch!(Level::new(), simd => still.lay_over(simd, image, area, weight));
            }
        }
    }
}

impl Packed {
    fn of(image: &Image) -> Self {
        let [columns, rows] = image.size().map(|size| size as usize);
        let (width, height) = (columns.div_ceil(2), rows.div_ceil(2));
        let (mut greens, mut hues) =
            (vec![[0; 2]; 2 * width * height], vec![[0; 2]; width * height]);
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let square = [0, 1].map(|down| {
                let row = &image.words()[(2 * y + down).min(rows - 1) * columns..];
                [0, 1].map(|across| {
                    row[(2 * x + across).min(columns - 1)].to_le_bytes().map(i32::from)
                })
            });
            let [blue, red] = [0, 2].map(|channel| {
                square.as_flattened().iter().map(|pixel| pixel[channel] - pixel[1]).sum::<i32>() / 8
            });
            hues[y * width + x] = [blue as i8, red as i8];
            // Green gives way where a channel would overflow, so that unpacking need not check.
            let (least, most) = (-2 * blue.min(red).min(0), 255 - 2 * blue.max(red).max(0));
            for (down, pair) in square.into_iter().enumerate() {
                greens[(2 * y + down) * width + x] =
                    pair.map(|pixel| pixel[1].max(least).min(most) as u8);
            }
        }
        Self { width, greens, hues }
    }

    #[inline(always)]
    fn lay_over<S: Simd>(&self, simd: S, image: &mut Image, area: Rect, weight: Weight) {
        let (area, weights) = (area.intersect(image.bounds()), u32x8::splat(simd, weight.parts()));
        let mut unpacked = [raster::colour::CLEAR; RUN + 2];
        for y in area.rows() {
            let runs = image.row_mut(y)[area.columns()].chunks_mut(RUN);
            for (x, run) in area.columns().step_by(RUN).zip(runs) {
                let greens = &self.greens[y * self.width..][x / 2..self.width];
                let hues = &self.hues[y / 2 * self.width..][x / 2..self.width];
                let pairs = must_cast_slice_mut::<_, u32>(&mut unpacked).as_chunks_mut::<2>().0;
                for ((pair, greens), &[blue, red]) in pairs.iter_mut().zip(greens).zip(hues) {
                    let hue = (i32::from(red) << 17) + (i32::from(blue) << 1);
                    *pair = greens
                        .map(|green| (i32::from(green) * 0x01_0101 + hue) as u32 | 0xff00_0000);
                }
                for (own, still) in run.chunks_mut(LANES).zip(unpacked[x % 2..].chunks(LANES)) {
                    eight::write(
                        eight::blend(eight::read(simd, own), eight::read(simd, still), weights),
                        own,
                    );
                }
            }
        }
    }
}

#[test]
fn squares_of_one_colour_come_back_within_a_level_in_any_area() {
    use raster::colour::{channels, hex};

    let colour = |x: u32, y: u32| hex((x / 2 + y / 2 * 999).wrapping_mul(0x9e37_79b9) >> 8);
    let still = Still::Packed(Packed::of(&Image::from_fn(601, 7, colour)));
    let (mut image, area) = (Image::new(601, 7), Rect::new(3, 1, 598, 6));
    still.lay_over(&mut image, area, Weight::FULL);
    for (x, y) in (0..601).flat_map(|x| (0..7).map(move |y| (x, y))) {
        let expected = if area.contains(x as i32, y as i32) { colour(x, y) } else { hex(0) };
        let found = channels(image.row(y as usize)[x as usize]);
        assert!(found.into_iter().zip(channels(expected)).all(|(a, b)| a.abs_diff(b) <= 1));
    }
}
