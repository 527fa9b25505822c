//! From square cells to the rounded, wandering edge of something gnawed.
//!
//! Cells are blurred with their neighbours, and read between their middles, on a grid that waves.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use glam::Vec2;
use pixel_bugs::State;
use raster::curves::sine;
use raster::wide::{self, LANES};
use raster::{Rect, View};

use super::embers::Embers;
use crate::bugs::divided_picture::{Placement, place_of};

/// A place shows the picture if it is this much uneaten. It is high enough for bites that touch at
/// a corner to join up.
pub(super) const EDGE: f32 = 0.72;
/// How far the grid waves, in cells.
const WAVE: f32 = 1.1;

/// The byte of a cell that is its wholeness with that of its neighbours, in 36ths, and the bit of
/// that byte for its own. The other byte is its heat.
const BLURRED: usize = 0;
const IS_WHOLE: u8 = 0x80;
const HEAT: usize = 1;

pub(super) struct Outline {
    placement: Placement,
    size: [u32; 2],
    /// 1 where food regrows, and lone cells matter. Elsewhere they would be so much confetti.
    seeds: f32,
    /// A row and a cell are spare, for places on the last ones to read beyond them.
    cells: Vec<[u8; 2]>,
    /// For each column and each row of pixels: its place, and how far the other axis waves there.
    places: [Vec<f32>; 2],
    waves: [Vec<f32>; 2],
    view: View,
}

impl Outline {
    pub(super) fn new(placement: Placement, size: [u32; 2], has_seeds: bool, view: View) -> Self {
        let places = [0, 1].map(|axis| {
            let place = |pixel: u32| placement.place(Vec2::splat(pixel as f32 + 0.5))[axis];
            Vec::from_iter((0..view.size()[axis] + LANES as u32).map(place))
        });
        let wave = |at: &f32| WAVE * (0.72 * sine(at / 21.0) + 0.28 * sine(at / 7.7 + 0.3));
        let waves = places.each_ref().map(|places| places.iter().map(wave).collect());
        Self {
            placement,
            size,
            seeds: has_seeds.into(),
            cells: vec![[0; 2]; size[0] as usize * (size[1] as usize + 1) + 1],
            places,
            waves,
            view,
        }
    }

    fn index(&self, [column, row]: [i32; 2]) -> usize {
        let [columns, rows] = self.size.map(|side| side as i32);
        (row.clamp(0, rows - 1) * columns + column.clamp(0, columns - 1)) as usize
    }

    /// Takes a cell as it is now, and returns whether it has been eaten or come back.
    fn take(&mut self, cell: [u32; 2], state: &State<'_>, embers: &Embers) -> bool {
        let (index, (is_whole, heat)) =
            (self.index(cell.map(|it| it as i32)), embers.at(state, cell));
        let cell = &mut self.cells[index];
        let was_whole = cell[BLURRED] >= IS_WHOLE;
        cell[BLURRED] = (cell[BLURRED] & !IS_WHOLE) | (IS_WHOLE * u8::from(is_whole));
        cell[HEAT] = heat;
        was_whole != is_whole
    }

    fn blur(&mut self, [column, row]: [i32; 2]) {
        let whole = |across: i32, down: i32| {
            u8::from(self.cells[self.index([column + across, row + down])][BLURRED] >= IS_WHOLE)
        };
        let [above, level, below] =
            [-1, 0, 1].map(|down| whole(-1, down) + 4 * whole(0, down) + whole(1, down));
        let index = self.index([column, row]);
        let blurred = &mut self.cells[index][BLURRED];
        *blurred = (*blurred & IS_WHOLE) | (above + 4 * level + below);
    }

    pub(super) fn change_all(&mut self, state: &State<'_>, embers: &Embers) {
        let [columns, rows] = self.size;
        let all = || (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        all().for_each(|cell| _ = self.take(cell, state, embers));
        all().for_each(|cell| self.blur(cell.map(|it| it as i32)));
    }

    /// Takes a cell that has changed, and returns the pixels that may have with it.
    pub(super) fn change(&mut self, cell: [u32; 2], state: &State<'_>, embers: &Embers) -> Rect {
        let mut reach = 1.0;
        if self.take(cell, state, embers) {
            reach += 1.0;
            let [column, row] = cell.map(|it| it as i32);
            for [column, row] in (0..9).map(|near| [column + near % 3 - 1, row + near / 3 - 1]) {
                if (0..self.size[0] as i32).contains(&column)
                    && (0..self.size[1] as i32).contains(&row)
                {
                    self.blur([column, row]);
                }
            }
        }
        // Each axis is narrowed by how little the grid waves along the other.
        let pixels = |axis: usize, [least, most]: [f32; 2]| {
            let ends = [-reach - most, reach - least]
                .map(|off| self.placement.pixel(place_of(cell) + off)[axis]);
            let count = self.view.size()[axis] as usize;
            // Pixels beyond the outer cells' middles go by those cells.
            let first = if cell[axis] < 2 { 0 } else { ends[0] as usize };
            first.min(count)..if cell[axis] + 2 >= self.size[axis] {
                count
            } else {
                (ends[1] as usize + 1).min(count)
            }
        };
        let waves = |axis: usize, pixels: std::ops::Range<usize>| {
            let waves = self.waves[axis].get(pixels).unwrap_or_default().iter();
            waves.fold([WAVE, -WAVE], |[least, most], &it| [least.min(it), most.max(it)])
        };
        let columns = pixels(0, waves(1, pixels(1, [-WAVE, WAVE])));
        let rows = pixels(1, waves(0, columns.clone()));
        Rect::new(columns.start as i32, rows.start as i32, columns.len() as u32, rows.len() as u32)
    }

    /// For eight pixels of a row, how whole and how hot each is, from 0 to 1.
    #[inline(always)]
    pub(super) fn read<S: Simd>(&self, simd: S, x: usize, y: usize) -> [f32x8<S>; 2] {
        let (last, stride) = (place_of(self.size) - 1.0, self.size[0] as usize);
        let across = (wide::load(simd, &self.places[0], x) + self.waves[1][y]).max(0.0).min(last.x);
        let down = (wide::load(simd, &self.waves[0], x) + self.places[1][y]).max(0.0).min(last.y);
        let (column, row): (i32x8<S>, i32x8<S>) = (across.to_int(), down.to_int());
        let part = [across - column.to_float::<f32x8<S>>(), down - row.to_float::<f32x8<S>>()];
        // Each lane has two cells side by side.
        let (firsts, mut pairs) = (row * stride as i32 + column, [[0; LANES]; 2]);
        for (lane, &first) in firsts.iter().enumerate() {
            let cells = &self.cells[first.cast_unsigned() as usize..][..stride + 2];
            for (pair, start) in pairs.iter_mut().zip([0, stride]) {
                pair[lane] =
                    i32::from_le_bytes(bytemuck::must_cast([cells[start], cells[start + 1]]));
            }
        }
        let [upper, lower] = [i32x8::load_array(simd, pairs[0]), i32x8::load_array(simd, pairs[1])];
        let four = [upper, upper >> 16, lower, lower >> 16];

        // Blurring would lose a lone cell, so each may be a round seed.
        let (is_right, is_below) = (part[0].simd_gt(0.5), part[1].simd_gt(0.5));
        let nearest = is_below.select(lower, upper);
        let nearest = is_right.select(nearest >> 16, nearest) & i32::from(IS_WHOLE);
        let off = [part[0].min(-part[0] + 1.0), part[1].min(-part[1] + 1.0)];
        let seed = (-(off[0] * off[0] + off[1] * off[1]) + (EDGE + 0.06))
            * (nearest.to_float::<f32x8<S>>() * (self.seeds / f32::from(IS_WHOLE)));
        let whole = between(four, 0, (!IS_WHOLE).into(), part) / 36.0;
        [whole.max(seed), between(four, 8, 0xff, part) * (1.0 / 255.0)]
    }
}

/// Some bits of four cells, read part of the way across and down from the first.
#[inline(always)]
fn between<S: Simd>(four: [i32x8<S>; 4], shift: u32, mask: i32, part: [f32x8<S>; 2]) -> f32x8<S> {
    let mut values = [part[0]; 4];
    for (value, cell) in values.iter_mut().zip(four) {
        *value = (cell >> shift & mask).to_float();
    }
    let [a, b, c, d] = values;
    let upper = a + (b - a) * part[0];
    upper + (c + (d - c) * part[0] - upper) * part[1]
}
