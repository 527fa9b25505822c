//! From square cells to the rounded, wandering edge of something gnawed.
//!
//! Cells are blurred with their neighbours, and read between their middles, on a grid that waves.

use glam::Vec2;
use pixel_bugs::State;
use raster::curves::sine;
use raster::{Rect, View};

use super::embers::Embers;
use crate::bugs::divided_picture::{Placement, place_of};

/// A place shows the picture if it is this much uneaten. It is high enough for bites that touch at
/// a corner to join up.
pub(super) const EDGE: f32 = 0.72;
/// How far the grid waves, in cells.
const WAVE: f32 = 1.1;

#[derive(Clone, Copy, Default)]
struct Cell {
    is_whole: bool,
    /// Wholeness with that of its neighbours, in 36ths.
    blurred: u8,
    heat: u8,
}

pub(super) struct Outline {
    placement: Placement,
    size: [u32; 2],
    /// 1 where food regrows, and lone cells matter. Elsewhere they would be so much confetti.
    seeds: f32,
    cells: Vec<Cell>,
    /// For each column and each row of pixels: its place, and how far the other axis waves there.
    axes: [Vec<[f32; 2]>; 2],
}

impl Outline {
    pub(super) fn new(placement: Placement, size: [u32; 2], has_seeds: bool, view: View) -> Self {
        let axes = [0, 1].map(|axis| {
            let place = |pixel: u32| placement.place(Vec2::splat(pixel as f32 + 0.5))[axis];
            let wave = |at: f32| WAVE * (0.72 * sine(at / 21.0) + 0.28 * sine(at / 7.7 + 0.3));
            (0..view.size()[axis]).map(place).map(|at| [at, wave(at)]).collect()
        });
        Self {
            placement,
            size,
            seeds: has_seeds.into(),
            cells: vec![Cell::default(); size[0] as usize * size[1] as usize],
            axes,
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
        self.cells[index].heat = heat;
        std::mem::replace(&mut self.cells[index].is_whole, is_whole) != is_whole
    }

    fn blur(&mut self, [column, row]: [i32; 2]) {
        let whole = |across: i32, down: i32| {
            u8::from(self.cells[self.index([column + across, row + down])].is_whole)
        };
        let [above, level, below] =
            [-1, 0, 1].map(|down| whole(-1, down) + 4 * whole(0, down) + whole(1, down));
        let index = self.index([column, row]);
        self.cells[index].blurred = above + 4 * level + below;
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
            let count = self.axes[axis].len();
            // Pixels beyond the outer cells' middles go by those cells.
            let first = if cell[axis] < 2 { 0 } else { ends[0] as usize };
            first.min(count)..if cell[axis] + 2 >= self.size[axis] {
                count
            } else {
                (ends[1] as usize + 1).min(count)
            }
        };
        let waves = |axis: usize, pixels: std::ops::Range<usize>| {
            let waves = self.axes[axis].get(pixels).unwrap_or_default().iter();
            waves.fold([WAVE, -WAVE], |[least, most], it| [least.min(it[1]), most.max(it[1])])
        };
        let columns = pixels(0, waves(1, pixels(1, [-WAVE, WAVE])));
        let rows = pixels(1, waves(0, columns.clone()));
        Rect::new(columns.start as i32, rows.start as i32, columns.len() as u32, rows.len() as u32)
    }

    /// For a row's pixels from `left` on, how whole and how hot each is, from 0 to 1.
    #[inline(always)]
    pub(super) fn read(&self, [left, y]: [usize; 2], wholes: &mut [f32], heats: &mut [f32]) {
        let ([down, sideways], stride) = (self.axes[1][y], self.size[0] as usize);
        let last = place_of(self.size) - 1.0;
        for ((whole, heat), &[across, upward]) in
            wholes.iter_mut().zip(heats).zip(&self.axes[0][left..])
        {
            let at = Vec2::new(across + sideways, down + upward).max(Vec2::ZERO).min(last);
            let [column, row] = [at.x as i32, at.y as i32];
            let part = at - Vec2::new(column as f32, row as f32);
            let first = row as usize * stride + column as usize;
            let (right, below) = (usize::from(at.x < last.x), usize::from(at.y < last.y) * stride);
            let four = [
                self.cells[first],
                self.cells[first + right],
                self.cells[first + below],
                self.cells[first + right + below],
            ];
            let [a, b, c, d] = four;
            if a.heat | b.heat | c.heat | d.heat == 0
                && (a.blurred == 36 || a.blurred == 0)
                && [b.blurred, c.blurred, d.blurred] == [a.blurred; 3]
            {
                (*whole, *heat) = (f32::from(a.is_whole), 0.0);
                continue;
            }
            let between = |[a, b, c, d]: [u8; 4]| {
                let upper = f32::from(a) + (f32::from(b) - f32::from(a)) * part.x;
                upper + (f32::from(c) + (f32::from(d) - f32::from(c)) * part.x - upper) * part.y
            };
            // Blurring would lose a lone cell, so each may be a round seed.
            let nearest = [usize::from(part.x > 0.5), usize::from(part.y > 0.5)];
            let off = part - Vec2::new(nearest[0] as f32, nearest[1] as f32);
            let seed = f32::from(four[nearest[0] + 2 * nearest[1]].is_whole)
                * (EDGE + 0.06 - off.length_squared());
            *whole = (between([a.blurred, b.blurred, c.blurred, d.blurred]) / 36.0)
                .max(seed * self.seeds);
            *heat = between([a.heat, b.heat, c.heat, d.heat]) / 255.0;
        }
    }
}
