//! How much of each pixel is sheet, and how much it glows. That is kept, and worked out afresh only
//! around cells that change.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u32x8};
use pixel_bugs::State;
use raster::noise::speckle_row;
use raster::wide::{self, LANES};
use raster::{Damage, Rect, View};

use super::bites::{Bite, Bites};
use super::wear::Wear;
use crate::bugs::divided_picture::Placement;

/// The side of the squares that are worked on.
pub(in crate::bugs) const TILE: usize = LANES;
/// The most that either half of a pixel's byte can be.
const FULL: u8 = 15;

pub(super) struct Holes {
    bites: Bites,
    tiles: Vec<[Run; TILE]>,
    /// What each is like. These stay in the CPU's cache, and mostly spare a look at the tile.
    kinds: Vec<Kind>,
    tiles_across: usize,
    outdated: Damage,
    strip: Strip,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// Nothing but cold holes, and nothing but cold sheet.
    Open,
    Whole,
    Mixed,
}

/// Room for a row of tiles: each pixel's distance from the nearest bite, and its heat.
struct Strip {
    area: Rect,
    stride: usize,
    distances: Vec<f32>,
    heats: Vec<f32>,
}

impl Holes {
    /// It must next be told that all has changed.
    pub(super) fn new(placement: Placement, wear: &Wear, view: View) -> Self {
        let [tiles_across, tiles_down] = view.size().map(|side| (side as usize).div_ceil(TILE));
        let stride = tiles_across * TILE;
        let [distances, heats] = [(); 2].map(|()| vec![0.0; stride * TILE]);
        Self {
            bites: Bites::new(placement, wear, view),
            tiles: vec![[Run::WHOLE; TILE]; tiles_across * tiles_down],
            kinds: vec![Kind::Whole; tiles_across * tiles_down],
            tiles_across,
            outdated: Damage::with_tile(view.width, view.height, TILE),
            strip: Strip { area: Rect::default(), stride, distances, heats },
        }
    }

    /// Takes the cells that have changed, or all if that is not known, and notes in `changed` the
    /// pixels that may have with them.
    pub(super) fn renew(
        &mut self,
        cells: Option<impl Iterator<Item = [u32; 2]>>,
        (state, wear): (&State<'_>, &Wear),
        changed: &mut Damage,
    ) {
        let Self { bites, tiles, kinds, tiles_across, outdated, strip } = self;
        match cells {
            Some(cells) => cells.for_each(|cell| outdated.add(bites.area_of(cell))),
            None => outdated.add_all(),
        }
        let cold_rim =
            if wear.is_endless { 1.0 - 0.3 * bites.roughness } else { 0.1 * bites.roughness };
        dispatch!(Level::new(), simd => for area in outdated.rects() {
            changed.add(area);
            strip.begin(area, bites.rim + 1.0);
            for cell in bites.cells_near(area, wear) {
                if let Some(bite) = bites.bite(cell, state, wear) {
                    strip.stamp::<_, false>(simd, bite, bites);
                }
            }
            for cell in bites.cells_near(area, wear).take_while(|_| wear.is_endless) {
                if let Some(seed) = bites.seed(cell, state, wear) {
                    strip.stamp::<_, true>(simd, seed, bites);
                }
            }
            for x in area.columns().step_by(TILE) {
                let index = area.top as usize / TILE * *tiles_across + x / TILE;
                tiles[index] = strip.pack(simd, x, (bites.rim, cold_rim));
                let is_all = |run: Run| tiles[index][..area.height() as usize].iter().all(|&it| it == run);
                kinds[index] = if is_all(Run::OPEN) { Kind::Open } else if is_all(Run::WHOLE) { Kind::Whole } else { Kind::Mixed };
            }
        });
        outdated.clear();
    }

    /// The tile that starts at a pixel.
    #[inline(always)]
    pub(super) fn tile(&self, x: usize, y: usize) -> (Kind, &[Run; TILE]) {
        let index = y / TILE * self.tiles_across + x / TILE;
        (self.kinds[index], &self.tiles[index])
    }
}

/// Eight pixels of a row, a byte each: the sheet in its low half, and the glow in its high one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Run(u64);

impl Run {
    const OPEN: Self = Self(0);
    const WHOLE: Self = Self(u64::from_le_bytes([FULL; LANES]));

    /// How much each pixel is sheet, and how much it glows, in 256ths.
    #[inline(always)]
    pub(super) fn weights<S: Simd>(self, simd: S) -> [u32x8<S>; 2] {
        let bytes = u32x8::load_array(simd, self.0.to_le_bytes().map(u32::from));
        let (sheet, glow) = (bytes & u32::from(FULL), bytes >> 4);
        [sheet * 17 + (sheet >> 3), glow * 17]
    }
}

impl Strip {
    /// Starts on an area, all of it this far from any bite.
    fn begin(&mut self, area: Rect, far: f32) {
        self.area = area;
        let runs = area.left as usize..(area.right as usize).next_multiple_of(LANES);
        for (values, start) in [(&mut self.distances, far), (&mut self.heats, 0.0)] {
            values.chunks_mut(self.stride).for_each(|row| row[runs.clone()].fill(start));
        }
    }

    #[inline(always)]
    fn stamp<S: Simd, const IS_SEED: bool>(&mut self, simd: S, bite: Bite, bites: &Bites) {
        let (Bite { centre, radius, heat }, near) =
            (bite, bites.area_lit_by(bite).intersect(self.area));
        let per_reach = 1.0 / (radius + bites.rim + 0.5);
        for x in near.columns().start / LANES..near.columns().end.div_ceil(LANES) {
            let across = wide::count(simd, x * LANES) + (0.5 - centre.x);
            for y in near.top..near.bottom {
                let index = (y - self.area.top) as usize * self.stride + x * LANES;
                let down = y as f32 + 0.5 - centre.y;
                let away = (across * across + down * down).sqrt();
                let before = wide::load(simd, &self.distances, index);
                // A seed is lit all over, as if it were nothing but edge.
                let distance = match IS_SEED {
                    true => before.max((-away + radius).min(0.5)),
                    false => before.min(away - radius),
                };
                wide::store(distance, &mut self.distances, index);
                if heat > 0.0 {
                    let out = away * per_reach;
                    let warmth = wide::unit(-out * out + 1.0) * (heat * heat);
                    let warmest = wide::load(simd, &self.heats, index).max(warmth);
                    wide::store(warmest, &mut self.heats, index);
                }
            }
        }
    }

    /// The tile that starts at a column. `cold_rim` is how much an edge glows once it has cooled.
    #[inline(always)]
    fn pack<S: Simd>(&self, simd: S, x: usize, (rim, cold_rim): (f32, f32)) -> [Run; TILE] {
        let mut tile = [Run::OPEN; TILE];
        for (row, run) in tile.iter_mut().enumerate() {
            let distance = wide::load(simd, &self.distances, row * self.stride + x);
            let heat = wide::load(simd, &self.heats, row * self.stride + x);
            let (sheet, edge) =
                (wide::unit(distance + 0.5), wide::unit(distance * (-1.0 / rim) + 1.0));
            let glow =
                sheet * edge * edge * (heat * 1.6 + cold_rim) + (-sheet + 1.0) * heat * heat * 0.22;
            let dither = speckle_row(simd, x, self.area.top + row as i32) * (0.9 / f32::from(FULL));
            let bytes = level(sheet) | level(glow + dither) << 4;
            *run = Run(u64::from_le_bytes((*bytes).map(|byte| byte as u8)));
        }
        tile
    }
}

#[inline(always)]
fn level<S: Simd>(share: f32x8<S>) -> i32x8<S> {
    (wide::unit(share) * f32::from(FULL) + 0.5).to_int()
}
