//! The pixels of what is left. They are kept, and worked out afresh only around cells that change.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use pixel_bugs::State;
use raster::colour::eight::{self, Tones};
use raster::colour::{Tone, Weight, mix_tones};
use raster::noise::speckle_row;
use raster::wide::{self, LANES};
use raster::{Damage, Image, View};

use super::embers::Embers;
use super::outline::{EDGE, Outline};
use super::veins::Veins;
use crate::bugs::divided_picture::Placement;
use crate::daylight::{ACCENT, DAY, LAMPLIGHT};

const TILE: usize = 8;
/// The light that the picture is eaten by, so that the beetles are the brightest things on it.
const DUSK: Tone = Tone::new(0.78, 0.74, 0.84);

/// How much the picture shows, as it comes and goes; how far dusk has fallen on it; and how much
/// anything shows.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::bugs) struct Stage {
    pub(in crate::bugs) picture: Weight,
    pub(in crate::bugs) dusk: Weight,
    pub(in crate::bugs) light: Weight,
}

pub(in crate::bugs) struct Lace {
    pub(in crate::bugs) image: Image,
    outdated: Damage,
    stage: Option<Stage>,
    picture: Arc<Image>,
    outline: Outline,
    /// How fast the picture comes in, as wholeness passes the edge.
    sharpness: f32,
    veins: Veins,
    /// Room for a row's wholeness and heat.
    row: [Vec<f32>; 2],
}

impl Lace {
    /// `picture` has the size of the view. It must next be told that all has changed.
    pub(in crate::bugs) fn new(
        picture: Arc<Image>,
        placement: Placement,
        (state, embers): (&State<'_>, &Embers),
        view: View,
    ) -> Self {
        Self {
            image: Image::new(view.width, view.height),
            outdated: Damage::with_tile(view.width, view.height, TILE),
            stage: None,
            picture,
            outline: Outline::new(placement, embers.size, state.straightness.is_some(), view),
            sharpness: (1.4 * placement.cell).max(0.5 / (1.0 - EDGE)),
            veins: Veins::new(view),
            row: [(); 2].map(|()| vec![0.0; view.width as usize + LANES]),
        }
    }

    /// Takes the cells that have changed, or all if that is not known.
    pub(in crate::bugs) fn change(
        &mut self,
        cells: Option<impl Iterator<Item = [u32; 2]>>,
        state: &State<'_>,
        embers: &Embers,
    ) {
        match cells {
            Some(cells) => {
                cells.for_each(|cell| self.outdated.add(self.outline.change(cell, state, embers)))
            }
            None => {
                self.outline.change_all(state, embers);
                self.outdated.add_all();
            }
        }
    }

    /// Works out all that is outdated, and notes that in `changed`.
    pub(in crate::bugs) fn renew(&mut self, stage: Stage, changed: &mut Damage) {
        if self.stage.replace(stage) != Some(stage) {
            self.outdated.add_all();
        }
        let Self {
            image, outdated, picture, outline, sharpness, veins, row: [whole, heat], ..
        } = self;
        let [shown, dusk, light] =
            [stage.picture, stage.dusk, stage.light].map(|it| it.parts() as f32 / 256.0);
        let evening = mix_tones(Tone::ONE, DUSK, dusk);
        dispatch!(Level::new(), simd => for area in outdated.rects() {
            changed.add(area);
            for y in area.rows() {
                // A loop of its own, since the CPU overlaps short chains of steps better than long ones.
                for first in (0..area.width() as usize).step_by(LANES) {
                    let [wholes, heats] = outline.read(simd, area.left as usize + first, y);
                    wide::store(wholes, whole, first);
                    wide::store(heats, heat, first);
                }
                let night = mix_tones(DAY[5].zenith, DAY[5].mid_sky, 0.1 + 0.3 * y as f32 / image.height() as f32);
                let sources = picture.row(y)[area.columns()].chunks(LANES);
                for (run, (pixels, source)) in image.row_mut(y)[area.columns()].chunks_mut(LANES).zip(sources).enumerate() {
                    let (x, whole) = (area.left as usize + run * LANES, wide::load(simd, whole, run * LANES));
                    let spot = Spot { own: Tones::of_pixels(eight::read(simd, source)), vein: veins.load(simd, x, y), whole, heat: wide::load(simd, heat, run * LANES) };
                    let solid = wide::unit((whole - EDGE) * *sharpness + 0.5) * shown;
                    let tones = spot.eaten(night, shown).mix(spot.uneaten(evening), solid);
                    let dither = speckle_row(simd, x, y as i32) * (-solid + 1.0) * light;
                    eight::write(Tones::splat(simd, Tone::ZERO).mix(tones, f32x8::splat(simd, light)).pixels(dither), pixels);
                }
            }
        });
        outdated.clear();
    }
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
    /// The picture in some light, with a thin, pale rim where it is bitten.
    #[inline(always)]
    fn uneaten(self, light: Tone) -> Tones<S> {
        let (simd, rim) = (self.whole.simd, wide::unit((-self.whole + EDGE + 0.1) * 10.0));
        let lit = self.own.lit((light, -rim + 1.0), (Tone::ONE, rim));
        lit.mix(Tones::splat(simd, LAMPLIGHT), rim * 0.45)
    }

    /// Veins that remember the picture's colours, over the night; and embers.
    #[inline(always)]
    fn eaten(self, night: Tone, shown: f32) -> Tones<S> {
        let Self { own, vein, heat, .. } = self;
        // It is the veins that glow, and die from gold through red.
        let (heat, lace) = (wide::unit(heat * 1.5), (vein * 1.5 + 0.2) * shown);
        let glow = heat * heat * lace;
        let (memory, [red, green, blue]) = ((vein * 0.36 + 0.05) * shown + glow * 0.7, own.0);
        let (moon, warmth) = (DAY[5].horizon * 0.12, ACCENT * 0.6);
        Tones([
            red * memory + vein * moon.x + heat * lace * warmth.x + night.x,
            green * memory + vein * moon.y + glow * warmth.y + night.y,
            blue * memory + vein * moon.z + night.z,
        ])
    }
}
