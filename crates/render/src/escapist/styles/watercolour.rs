//! Watercolour: a runner drops a blot, which spreads in thin layers with ragged, darker rims.

use glam::Vec2;
use sim_kit::{Rng, math};

use super::{Easel, Style};
use crate::raster2d::{Coat, Disc};
use crate::{Rect, colour};

/// The side of the square of noise, which repeats.
const NOISE: usize = 256;
const LAYERS: u32 = 7;
const TICKS_PER_LAYER: u32 = 3;

#[derive(Clone, Copy, Default)]
struct Blot {
    at: Vec2,
    drift: Vec2,
    radius: f32,
    colour: u32,
    /// Where in the noise its outline comes from.
    outline: Vec2,
}

pub(super) struct Watercolour {
    /// From about -1 to 1, with detail at every size.
    noise: Vec<f32>,
    blot: Blot,
}

impl Watercolour {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let mut noise = vec![0.0; NOISE * NOISE];
        for (cell, height) in [(64, 0.7), (32, 0.42), (16, 0.24), (8, 0.12), (4, 0.06), (2, 0.03)] {
            let side = NOISE / cell;
            let corners: Vec<f32> =
                (0..side * side).map(|_| rng.between(-height, height)).collect();
            for (index, value) in noise.iter_mut().enumerate() {
                let (x, y) = (index % NOISE, index / NOISE);
                let corner =
                    |dx, dy| corners[(y / cell + dy) % side * side + (x / cell + dx) % side];
                let [across, down] = [x, y].map(|at| math::ease((at % cell) as f32 / cell as f32));
                let [upper, lower] =
                    [0, 1].map(|dy| math::lerp(corner(0, dy), corner(1, dy), across));
                *value += math::lerp(upper, lower, down);
            }
        }
        Self { noise, blot: Blot::default() }
    }

    fn lay(&self, radius: f32, opacity: f32, easel: &mut Easel<'_>) {
        let Blot { at, colour, outline, .. } = self.blot;
        let (reach, per_pixel) = (1.35 * radius, 1.0 / radius);
        let zoom = 70.0 / self.blot.radius;
        let rim_width = 2.5 * easel.scheme.unit;
        let area = Rect::around(at.x - reach, at.y - reach, at.x + reach, at.y + reach);
        easel.canvas.edit(area, |[left, y], row| {
            let down = y as f32 - at.y;
            let noise_row = |shift: f32| {
                let row = (outline.y + shift + down * zoom) as usize % NOISE;
                &self.noise[row * NOISE..][..NOISE]
            };
            let (edge, pools) = (noise_row(0.0), noise_row(97.0));
            for (x, pixel) in (left as u32..).zip(row) {
                let across = x as f32 - at.x;
                let column = (outline.x + across * zoom) as u32 as usize;
                let distance = (across * across + down * down).sqrt() * per_pixel;
                let ragged = (0.4 * edge[column % NOISE]).min(0.33);
                let depth = (1.0 + ragged - distance) * radius;
                if depth > 0.0 {
                    // Pigment gathers at the rim, in pools, and in the pits of the paper.
                    let rim = 1.6 * rim_width / (depth + rim_width);
                    let pit = (x ^ (y as u32).wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b9);
                    let pit = ((pit ^ pit >> 15).wrapping_mul(0x2c1b_3c6d) >> 24) as f32 / 640.0;
                    let pigment = 0.6 + rim + pit + 0.8 * pools[(column + 131) % NOISE];
                    *pixel = stain(*pixel, colour, opacity * pigment * depth.min(1.0));
                }
            }
        });
    }
}

/// Like `colour::mix`, but it rounds: hundreds of thin layers would otherwise drift toward black.
#[inline]
fn stain(pixel: u32, colour: u32, share: f32) -> u32 {
    let weight = colour::weight(share);
    let mix = |mask: u32| {
        let half = mask & 0x80_8080;
        ((pixel & mask) * (256 - weight) + (colour & mask) * weight + half) >> 8 & mask
    };
    colour::OPAQUE | mix(0xff_00ff) | mix(0xff00)
}

impl Style for Watercolour {
    fn paint(&mut self, easel: &mut Easel<'_>) {
        if !easel.age.is_multiple_of(TICKS_PER_LAYER) {
            return;
        }
        let (scheme, layer) = (easel.scheme, easel.age / TICKS_PER_LAYER % LAYERS);
        if layer == 0 {
            // Broad washes first, and detail on top.
            let brush = easel.spatter(260.0);
            let largest = math::lerp(170.0, 60.0, easel.progress.sqrt());
            let largest = if scheme.coarse { 0.55 * largest } else { largest };
            let tone = scheme.tone(brush.at) + easel.jitter(0.3);
            // Some blots are mostly water, and lift the paint before it clogs.
            let water = if easel.rng.chance(0.25) { 0.65 } else { 0.0 };
            self.blot = Blot {
                at: brush.at,
                drift: brush.motion.clamp_length_max(5.0 * scheme.unit) * 2.0,
                radius: largest * easel.rng.between(0.4, 1.0) * scheme.unit,
                colour: colour::mix(scheme.palette.at(0.9 * tone), scheme.ground().middle, water),
                outline: Vec2::new(
                    easel.rng.between(256.0, 512.0),
                    easel.rng.between(256.0, 512.0),
                ),
            };
        }
        self.blot.at += self.blot.drift;
        self.blot.outline += Vec2::new(easel.jitter(12.0), easel.jitter(12.0));
        let spread = ((layer + 1) as f32 / LAYERS as f32).sqrt();
        self.lay(self.blot.radius * spread, 0.075, easel);
    }

    fn mark_catch(&mut self, at: Vec2, easel: &mut Easel<'_>) {
        let scheme = easel.scheme;
        for _ in 0..14 {
            let centre = at + Vec2::new(easel.jitter(70.0), easel.jitter(70.0)) * scheme.unit;
            let radius = (0.6 + 4.0 * easel.rng.unit() * easel.rng.unit()) * scheme.unit;
            let tone = if scheme.on_paper { scheme.tone(at) - 0.3 } else { scheme.tone(at) + 0.4 };
            easel.canvas.draw(Disc { centre, radius }, Coat::paint(scheme.palette.at(tone), 0.6));
        }
    }
}
