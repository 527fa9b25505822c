//! The picture, its holes and the night behind, put together.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};
use raster::colour::eight;
use raster::colour::{BLACK, Colour, Tone, Weight, hex, mix_tones};
use raster::{Image, Rect};
use sim_kit::math::{ease, lerp};

use super::holes::{Holes, Kind, Run, TILE};

/// The light that the picture is eaten by, at first and at last, so that the bugs are the brightest
/// things on it; and how much of its colour that takes away.
const DUSK: [Tone; 2] = [Tone::new(0.78, 0.75, 0.82), Tone::new(0.5, 0.5, 0.68)];
const GREYING: [f32; 2] = [0.25, 0.5];
const EMBER: Colour = hex(0xff_b850);
/// How much of the night shows through seeds, once they are all that is left.
const THINNESS: f32 = 0.6;

/// How much there is of each thing that comes and goes.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::bugs) struct Stage {
    pub(in crate::bugs) picture: Weight,
    pub(in crate::bugs) holes: Weight,
    pub(in crate::bugs) dusk: Weight,
    /// How much of the picture has been eaten.
    pub(in crate::bugs) lateness: Weight,
    /// How much anything shows.
    pub(in crate::bugs) light: Weight,
}

impl Stage {
    /// From 0 to 1: how little there is in front of the sky.
    pub(super) fn clearness(self) -> f32 {
        ease(5.0 * self.lateness.fraction() - 3.2).max(1.0 - self.picture.fraction())
            * self.light.fraction()
    }

    pub(super) fn grade(self, has_seeds: bool) -> Grade {
        let late = self.lateness.fraction() * self.dusk.fraction();
        let deepening = ease(1.5 * late + 0.1);
        let evening =
            mix_tones(Tone::ONE, mix_tones(DUSK[0], DUSK[1], deepening), self.dusk.fraction());
        let thinning = if has_seeds { THINNESS * ease(2.5 * late - 0.2) } else { 0.0 };
        Grade {
            evening: evening.to_array().map(|it| Weight::of(it).parts()),
            greying: Weight::of(lerp(GREYING[0], GREYING[1], deepening) * self.dusk.fraction())
                .parts(),
            solid: Weight::of(self.picture.fraction() * (1.0 - thinning)).parts(),
            open: self.holes.parts(),
            glowing: (self.holes * self.picture).parts(),
            light: self.light.parts(),
        }
    }
}

/// What a stage does to each pixel, in 256ths.
#[derive(Clone, Copy)]
pub(super) struct Grade {
    evening: [u32; 3],
    greying: u32,
    solid: u32,
    open: u32,
    glowing: u32,
    light: u32,
}

impl Grade {
    /// Paints a run of tiles. All three images have one size.
    pub(super) fn show(
        &self,
        (picture, holes, night): (&Image, &Holes, &Image),
        image: &mut Image,
        area: Rect,
    ) {
        let is_plain = self.open == 256 && self.light == 256;
        let (width, own, night) = (image.width() as usize, picture.pixels(), night.pixels());
        let pixels = image.pixels_mut();
        dispatch!(Level::new(), simd => for x in area.columns().step_by(TILE) {
            let (kind, runs) = holes.tile(x, area.top as usize);
            let count = TILE.min(width - x);
            let rows = area.rows().map(|y| y * width + x..y * width + x + count);
            // Most tiles need only one of the two images, and fetching them is most of the work.
            match kind {
                Kind::Open if is_plain => for row in rows {
                    eight::write(eight::read(simd, &night[row.clone()]), &mut pixels[row]);
                },
                Kind::Whole if is_plain && self.solid == 256 => for row in rows {
                    eight::write(self.dim(eight::read(simd, &own[row.clone()])), &mut pixels[row]);
                },
                _ => for (row, &run) in rows.zip(runs) {
                    let (own, night) = (eight::read(simd, &own[row.clone()]), eight::read(simd, &night[row.clone()]));
                    eight::write(self.mix(own, night, run), &mut pixels[row]);
                },
            }
        });
    }

    #[inline(always)]
    fn dim<S: Simd>(&self, own: u32x8<S>) -> u32x8<S> {
        let [red, green, blue] = [own >> 16 & 0xff, own >> 8 & 0xff, own & 0xff];
        let grey = ((red * 77 + green * 141 + blue * 38) >> 8) * self.greying;
        let lit =
            |channel: u32x8<S>, light: u32| ((channel * (256 - self.greying) + grey) * light) >> 16;
        let [to_red, to_green, to_blue] = self.evening;
        lit(red, to_red) << 16 | lit(green, to_green) << 8 | lit(blue, to_blue) | BLACK.word()
    }

    #[inline(always)]
    fn mix<S: Simd>(&self, own: u32x8<S>, night: u32x8<S>, run: Run) -> u32x8<S> {
        let (all, [sheet, glow]) =
            (|word: u32| u32x8::splat(own.simd, word), run.weights(own.simd));
        let sheet = ((sheet * self.open + 256 * (256 - self.open)) * self.solid) >> 16;
        let ember = eight::blend(own, all(EMBER.word()), all(166));
        let pixels = eight::blend(
            eight::blend(night, self.dim(own), sheet),
            ember,
            (glow * self.glowing) >> 8,
        );
        eight::blend(all(BLACK.word()), pixels, all(self.light))
    }
}
