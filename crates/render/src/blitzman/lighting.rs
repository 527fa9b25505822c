//! How the lights answer the dance. They move smoothly, so they outlast a tick.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::{Vec2, Vec3};
use raster::colour::eight::{self, Tones};
use raster::colour::{Tone, Weight, from_tone};
use raster::two_d::{Coat, Disc, Glow, Haze, Limb};
use raster::wide::LANES;
use raster::{Canvas, Image, Quality, Rect};
use skeleton_tree::{Passage, State, Style};

use super::lens::Lens;
use crate::daylight::LAMPLIGHT;

/// Every pixel changes with the evening's dimness, so that moves in steps of this many 256ths.
const DIM_STEP: u32 = 6;

#[derive(Clone, Default)]
pub(super) struct Lighting {
    /// How quiet it is, and how far a build has come, from 0 to 1.
    hush: f32,
    pub(super) rising: f32,
    /// The tick of the last drop.
    pub(super) dropped_at: Option<u64>,
    passage: Option<Passage>,
    /// Whom the follow spot is on, or was last, and its strength.
    pub(super) followed: usize,
    pub(super) spot: f32,
}

impl Lighting {
    pub(super) fn advance(&mut self, state: &State<'_>) {
        let Some(phrase) = state.phrase else { return };
        let approach = |value: &mut f32, on: bool, [up, down]: [f32; 2]| {
            *value = (*value + if on { up } else { -down }).clamp(0.0, 1.0);
        };
        let is_quiet = phrase.passage == Passage::Quiet || phrase.style == Style::Sway;
        approach(&mut self.hush, is_quiet, [0.008, 0.02]);
        approach(&mut self.rising, phrase.passage == Passage::Build && !is_quiet, [0.003, 0.03]);
        if self.passage.replace(phrase.passage) != Some(Passage::Drop)
            && phrase.passage == Passage::Drop
        {
            self.dropped_at = Some(state.tick);
        }
        if self.spot == 0.0 {
            self.followed = phrase.soloist.unwrap_or(self.followed);
        }
        approach(&mut self.spot, phrase.soloist == Some(self.followed), [0.02, 0.03]);
    }

    /// How far the whole place is darkened.
    pub(super) fn dimness(&self) -> Weight {
        let share = (0.3 * self.hush).max(0.18 * self.rising);
        Weight::new(Weight::of(share).parts() / DIM_STEP * DIM_STEP)
    }

    /// Lights the lamps, with a share of their strength.
    pub(super) fn draw_lamps(
        &self,
        state: &State<'_>,
        lamps: &[Disc],
        share: f32,
        quality: Quality,
        canvas: &mut Canvas<'_>,
    ) {
        let since_beat = 1.0 - state.beat_phase;
        for (index, &lamp) in lamps.iter().enumerate() {
            let along = index as f32 / lamps.len() as f32;
            let strength = match self.passage {
                _ if self.hush > 0.5 => 0.0,
                Some(Passage::Drop) => since_beat,
                // A wave runs along them, once a beat.
                Some(Passage::Build) => {
                    (0.4 + self.rising)
                        * raster::curves::hump(
                            9.0 * (along - state.beat_phase) * (along - state.beat_phase),
                        )
                }
                _ if (index as u64 + state.beats).is_multiple_of(2) => {
                    0.7 * since_beat * since_beat
                }
                _ => 0.0,
            };
            // In a terminal every change costs bytes.
            let strength =
                if quality <= Quality::Low { (strength + 0.5).floor() * 0.7 } else { strength };
            if strength * share > 0.03 {
                for (size, tone, part) in
                    [(3.8, LAMPLIGHT * Tone::new(1.0, 0.8, 0.55), 0.45), (1.5, Tone::ONE, 0.7)]
                {
                    let glow = Glow(Disc { radius: size * lamp.radius, ..lamp });
                    canvas.draw(glow, Coat::light(from_tone(tone), part * strength * share));
                }
            }
        }
    }

    /// The follow spot's beam, down to a point on the floor, and its pool there.
    pub(super) fn draw_spot(
        &self,
        lens: &Lens,
        floor: Vec3,
        quality: Quality,
        canvas: &mut Canvas<'_>,
    ) {
        let ((pool, scale), light) = (lens.project(floor), from_tone(LAMPLIGHT));
        if self.spot == 0.0 {
            return;
        }
        // The beam covers more pixels than all the dancers do.
        if quality > Quality::Medium {
            let source = Vec2::new(pool.x + 0.3 * (pool.x - lens.centre.x), -0.3 * scale);
            let radii = [0.03, 0.1, 0.18, 0.26, 0.33].map(|it| it * scale);
            let beam = Limb::new(
                [source, pool - Vec2::Y * 0.02 * scale],
                radii,
                [0.02 * scale; 2],
                0.12 * scale,
            );
            canvas.draw(Haze(beam), Coat::light(light, 0.075 * self.spot));
        }
        let ends = [-0.1, 0.1].map(|it| pool + Vec2::X * it * scale);
        let pool = Limb::new(ends, [0.035 * scale; 5], [0.3 * scale; 2], 0.07 * scale);
        canvas.draw(Haze(pool), Coat::light(light, 0.42 * self.spot));
    }
}

/// Deepens the evening. What is brightest loses least, so the sun stays a sun.
pub(super) fn dim(image: &mut Image, area: Rect, dimness: Weight) {
    dispatch!(Level::new(), simd => for y in area.rows() {
        let share = f32x8::splat(simd, dimness.parts() as f32 * (1.7 / 256.0));
        for pixels in image.row_mut(y)[area.columns()].chunks_mut(LANES) {
            let tones = Tones::of_pixels(eight::read(simd, pixels));
            let [red, green, blue] = tones.0;
            let deep = Tones([red * red, green * green, blue * blue]);
            eight::write(tones.mix(deep, share).pixels(f32x8::splat(simd, 0.0)), pixels);
        }
    });
}
