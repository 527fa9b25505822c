//! Watercolour: a runner drops a blot, which spreads in thin layers with ragged, darker rims.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8};
use glam::Vec2;
use raster::Rect;
use raster::colour::eight::{self, Tones};
use raster::colour::{self, Tone};
use raster::noise::{Field, Octave, speckle_row};
use raster::two_d::{Coat, Disc};
use raster::wide::{self, LANES};
use sim_kit::{Rng, math};

use super::style::{PaintContext, Style};

/// The side of the square of noise, which repeats.
const NOISE: usize = 256;
/// The texels between the knots of each of its octaves, and how high they reach.
const OCTAVES: [(usize, f32); 6] =
    [(64, 0.7), (32, 0.42), (16, 0.24), (8, 0.12), (4, 0.06), (2, 0.03)];
/// The most that an outline bulges, as a share of its radius.
const MOST_RAGGED: f32 = 0.33;
const LAYERS: u32 = 7;
const TICKS_PER_LAYER: u32 = 3;

#[derive(Clone, Copy, Default)]
struct Blot {
    at: Vec2,
    drift: Vec2,
    radius: f32,
    tone: Tone,
    /// Where in the noise its outline comes from.
    outline: Vec2,
}

pub(super) struct Watercolour {
    /// From about -1 to 1, with detail at every size.
    noise: Field,
    blot: Blot,
}

impl Watercolour {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let octave = |(spacing, height)| Octave { knots: [NOISE / spacing; 2], height, shift: 0 };
        Self { noise: Field::noise(NOISE, OCTAVES.map(octave), rng), blot: Blot::default() }
    }

    fn lay(&self, radius: f32, opacity: f32, context: &mut PaintContext<'_>) {
        let (Blot { at, tone, .. }, reach) = (self.blot, 1.35 * radius);
        let (rim_width, per_pixel) = (2.5 * context.scheme.unit, 1.0 / radius);
        let area = Rect::around(at.x - reach, at.y - reach, at.x + reach, at.y + reach);
        context.canvas.edit(area, |image, area| {
            dispatch!(Level::new(), simd => {
                for y in area.top..area.bottom {
                    let down = y as f32 - at.y;
                    let runs = image.row_mut(y as usize)[area.columns()].chunks_mut(LANES);
                    for (left, pixels) in area.columns().step_by(LANES).zip(runs) {
                        let across = wide::count(simd, left) - at.x;
                        let distance = (across * across + down * down).sqrt() * per_pixel;
                        if distance.simd_gt(1.0 + MOST_RAGGED).all_true() {
                            continue;
                        }
                        let [edge, pools] = self.noise_at(across, down);
                        let ragged = (edge * 0.4).min(MOST_RAGGED);
                        let depth = ((ragged + 1.0 - distance) * radius).max(0.0);
                        // Pigment gathers at the rim, in pools, and in the pits of the paper.
                        let rim = f32x8::splat(simd, 1.6 * rim_width) / (depth + rim_width);
                        let pigment = rim + pools * 0.8 + speckle_row(simd, left, y) * 0.4 + 0.8;
                        let share = wide::unit(pigment * opacity * depth.min(1.0));
                        // Tones round, where hundreds of thin blends would drift toward black.
                        let old = Tones::of_pixels(eight::read(simd, pixels));
                        let new = old.mix(Tones::splat(simd, tone), share);
                        eight::write(new.pixels(f32x8::splat(simd, 0.0)), pixels);
                    }
                }
            });
        });
    }

    /// The noise of the blot's outline and of its pools, at eight places measured from its middle.
    #[inline(always)]
    fn noise_at<S: Simd>(&self, across: f32x8<S>, down: f32) -> [f32x8<S>; 2] {
        let (outline, zoom) = (self.blot.outline, 70.0 / self.blot.radius);
        let row = (outline.y + down * zoom) as usize % NOISE;
        let columns: i32x8<S> = (across * zoom + outline.x).to_int();
        let [mut edge, mut pools] = [[0.0; LANES]; 2];
        for (lane, &column) in columns.as_slice().iter().enumerate() {
            let column = column as usize % NOISE;
            edge[lane] = self.noise.at(column, row);
            pools[lane] = self.noise.at(column + 131, row + 97);
        }
        [f32x8::load_array(across.simd, edge), f32x8::load_array(across.simd, pools)]
    }
}

impl Style for Watercolour {
    fn paint(&mut self, context: &mut PaintContext<'_>) {
        if !context.age.is_multiple_of(TICKS_PER_LAYER) {
            return;
        }
        let (scheme, layer) = (context.scheme, context.age / TICKS_PER_LAYER % LAYERS);
        if layer == 0 {
            // Broad washes first, and detail on top.
            let brush = context.spatter(260.0);
            let largest = math::lerp(170.0, 60.0, context.progress.sqrt());
            let largest = if scheme.coarse { 0.55 * largest } else { largest };
            let shade = scheme.shade(brush.at) + context.jitter(0.3);
            // Some blots are mostly water, and lift the paint before it clogs.
            let water = if context.rng.chance(0.25) { 0.65 } else { 0.0 };
            self.blot = Blot {
                at: brush.at,
                drift: brush.motion.clamp_length_max(5.0 * scheme.unit) * 2.0,
                radius: largest * context.rng.between(0.4, 1.0) * scheme.unit,
                tone: colour::mix(scheme.palette.at(0.9 * shade), scheme.ground().middle, water)
                    .tone(),
                outline: Vec2::new(
                    context.rng.between(256.0, 512.0),
                    context.rng.between(256.0, 512.0),
                ),
            };
        }
        self.blot.at += self.blot.drift;
        self.blot.outline += Vec2::new(context.jitter(12.0), context.jitter(12.0));
        let spread = ((layer + 1) as f32 / LAYERS as f32).sqrt();
        self.lay(self.blot.radius * spread, 0.075, context);
    }

    fn mark_catch(&mut self, at: Vec2, context: &mut PaintContext<'_>) {
        let scheme = context.scheme;
        for _ in 0..14 {
            let centre = at + Vec2::new(context.jitter(70.0), context.jitter(70.0)) * scheme.unit;
            let radius = (0.6 + 4.0 * context.rng.unit() * context.rng.unit()) * scheme.unit;
            let shade =
                if scheme.on_paper { scheme.shade(at) - 0.3 } else { scheme.shade(at) + 0.4 };
            context
                .canvas
                .draw(Disc { centre, radius }, Coat::paint(scheme.palette.at(shade), 0.6));
        }
    }
}
