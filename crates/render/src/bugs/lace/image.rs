//! The pixels of what is left. They are kept, and worked out afresh only around cells that change.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::Vec2;
use pixel_bugs::State;
use raster::colour::eight::{self, Tones};
use raster::colour::{Tone, Weight, mix_tones};
use raster::noise::speckle_row;
use raster::wide::{self, LANES};
use raster::{Damage, Image, Rect, View};
use sim_kit::math;

use super::embers::Embers;
use super::veins::Veins;
use crate::bugs::divided_picture::{Placement, place_of};
use crate::daylight::{ACCENT, DAY};

/// A place shows the picture if its cells are this much uneaten. Above a half, so that bites which
/// touch at a corner join up.
const EDGE: f32 = 0.6;
const TILE: usize = 8;

/// How much the picture shows, as it comes and goes; and how much anything does.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::bugs) struct Stage {
    pub(in crate::bugs) picture: Weight,
    pub(in crate::bugs) light: Weight,
}

pub(in crate::bugs) struct Lace {
    pub(in crate::bugs) image: Image,
    pub(in crate::bugs) outdated: Damage,
    picture: Arc<Image>,
    placement: Placement,
    veins: Veins,
    /// For each column and each row of pixels: the cell before it, and the share of the next one.
    between: [Vec<(u32, f32)>; 2],
    /// Room for a row's cells, and for its pixels' wholeness and heat.
    cells: Vec<[f32; 2]>,
    row: [Vec<f32>; 2],
}

impl Lace {
    /// `picture` has the size of the view.
    pub(in crate::bugs) fn new(picture: Arc<Image>, placement: Placement, view: View) -> Self {
        let between = [0, 1].map(|axis| {
            let places = (0..view.size()[axis])
                .map(|pixel| placement.place(Vec2::splat(pixel as f32 + 0.5))[axis].max(0.0));
            places.map(|place| (place as u32, math::ease(place.fract()))).collect::<Vec<_>>()
        });
        let mut outdated = Damage::with_tile(view.width, view.height, TILE);
        outdated.add_all();
        Self {
            image: Image::new(view.width, view.height),
            outdated,
            picture,
            placement,
            veins: Veins::new(view),
            cells: vec![[0.0; 2]; between[0].last().map_or(0, |last| last.0 as usize) + 2],
            between,
            row: [(); 2].map(|()| vec![0.0; view.width as usize + LANES]),
        }
    }

    /// Notes that a cell has changed. It shades into its neighbours as far as their middles.
    pub(in crate::bugs) fn change(&mut self, cell: [u32; 2]) {
        let [low, high] = [-1.0, 1.0].map(|side| self.placement.pixel(place_of(cell) + side));
        self.outdated.add(Rect::around(low.x, low.y, high.x, high.y));
    }

    /// Works out all that is outdated, and notes that in `changed`.
    pub(in crate::bugs) fn renew(
        &mut self,
        state: &State<'_>,
        embers: &Embers,
        stage: Stage,
        changed: &mut Damage,
    ) {
        let Self { image, outdated, picture, placement, veins, between, cells, row } = self;
        let [shown, light] = [stage.picture, stage.light].map(|it| it.parts() as f32 / 256.0);
        let sharpness = (0.62 * placement.cell).max(1.25);
        dispatch!(Level::new(), simd => for area in outdated.rects() {
            changed.add(area);
            let columns = &between[0][area.columns()];
            let (first, last) = (columns[0].0, columns[columns.len() - 1].0 + 1);
            for y in area.rows() {
                let (above, share) = between[1][y];
                for (column, cell) in (first..=last).zip(&mut cells[first as usize..]) {
                    *cell = mix(embers.at(state, [column, above]), embers.at(state, [column, above + 1]), share);
                }
                let [whole, heat] = row;
                for ((whole, heat), &(cell, share)) in whole.iter_mut().zip(&mut *heat).zip(columns) {
                    [*whole, *heat] = mix(cells[cell as usize], cells[cell as usize + 1], share);
                }
                let night = mix_tones(DAY[5].zenith, DAY[5].mid_sky, 0.1 + 0.3 * y as f32 / image.height() as f32);
                let sources = picture.row(y)[area.columns()].chunks(LANES);
                for (run, (pixels, source)) in image.row_mut(y)[area.columns()].chunks_mut(LANES).zip(sources).enumerate() {
                    let (x, whole) = (area.left as usize + run * LANES, wide::load(simd, whole, run * LANES));
                    let spot = Spot { own: Tones::of_pixels(eight::read(simd, source)), vein: veins.load(simd, x, y), whole, heat: wide::load(simd, heat, run * LANES) };
                    let solid = wide::unit((whole - EDGE) * sharpness + 0.5) * shown;
                    let tones = spot.eaten(night, shown).mix(spot.uneaten(), solid);
                    let dither = speckle_row(simd, x, y as i32) * (-solid + 1.0) * light;
                    eight::write(Tones::splat(simd, Tone::ZERO).mix(tones, f32x8::splat(simd, light)).pixels(dither), pixels);
                }
            }
        });
        outdated.clear();
    }
}

#[inline(always)]
fn mix(from: [f32; 2], to: [f32; 2], share: f32) -> [f32; 2] {
    [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]
}

/// Eight pixels: the picture's own colour, and from 0 to 1 how much they are vein, uneaten and hot.
#[derive(Clone, Copy)]
struct Spot<S: Simd> {
    own: Tones<S>,
    vein: f32x8<S>,
    whole: f32x8<S>,
    heat: f32x8<S>,
}

impl<S: Simd> Spot<S> {
    /// The picture, browned at the edge of a bite.
    #[inline(always)]
    fn uneaten(self) -> Tones<S> {
        let bitten = wide::unit((-self.whole + 1.0) * 2.0);
        self.own.lit((Tone::ONE, -bitten + 1.0), (Tone::new(0.82, 0.68, 0.6), bitten))
    }

    /// Veins that remember the picture's colours, over the night; and embers.
    #[inline(always)]
    fn eaten(self, night: Tone, shown: f32) -> Tones<S> {
        let Self { own, vein, heat, .. } = self;
        let glow = heat * heat * (vein * 0.5 + 0.75) * shown;
        let (memory, [red, green, blue]) = ((vein * 0.34 + 0.085) * shown + glow * 0.5, own.0);
        let (moon, warmth) = (DAY[5].horizon * 0.26, ACCENT * 0.62);
        Tones([
            red * memory + vein * moon.x + glow * warmth.x + night.x,
            green * memory + vein * moon.y + glow * warmth.y + night.y,
            blue * memory + vein * moon.z + glow * (warmth.z - 0.2) + night.z,
        ])
    }
}
