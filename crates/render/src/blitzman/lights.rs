//! Lights that pulse over the cached set. Each is a stencil, so any part of one can be redrawn.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};
use glam::Vec2;
use raster::colour::{Weight, eight};
use raster::wide::{self, LANES};
use raster::{Colour, Damage, Image, Rect};
use sim_kit::math;
use skeleton_tree::State;

/// Brightness moves in this many steps, so that most frames leave most lights alone.
const STEPS: f32 = 4.0;

/// When a light shines.
#[derive(Clone, Copy)]
pub(super) enum Cue {
    /// Flashes on one beat in `every`, and fades to `least`.
    Flash { beat: u64, every: u64, least: Weight },
    /// A mirror ball's spot: crosses the frame from this share of its width.
    Sweep { start: f32, width: f32 },
}

pub(super) struct StageLight {
    cue: Cue,
    colour: Colour,
    area: Rect,
    /// Row after row, and then spare bytes, so that eight can be read anywhere.
    stencil: Vec<u8>,
    brightness: Weight,
}

impl StageLight {
    /// A light whose strength at each pixel's centre, from 0 to 1, is given by a function.
    pub(super) fn new(
        cue: Cue,
        colour: Colour,
        area: Rect,
        strength: impl Fn(Vec2) -> f32,
    ) -> Self {
        let centres = (area.top..area.bottom).flat_map(|y| {
            (area.left..area.right).map(move |x| Vec2::new(x as f32, y as f32) + 0.5)
        });
        let mut stencil = Vec::with_capacity((area.width() * area.height()) as usize + LANES);
        centres.for_each(|centre| stencil.push((strength(centre) * 255.0) as u8));
        stencil.extend([0; LANES]);
        Self { cue, colour, area, stencil, brightness: Weight::NONE }
    }

    /// A round light: solid within `core`, with a halo out to `reach`.
    pub(super) fn round(cue: Cue, colour: Colour, centre: Vec2, core: f32, reach: f32) -> Self {
        let (low, high) = (centre - reach, centre + reach);
        Self::new(cue, colour, Rect::around(low.x, low.y, high.x, high.y), |pixel| {
            let distance = pixel.distance(centre);
            let halo = (1.0 - distance / reach).max(0.0);
            (core - distance + 0.5).clamp(0.0, 1.0).max(0.8 * halo * halo)
        })
    }

    /// Follows the music. If that changes anything, returns the areas before and after.
    pub(super) fn follow(&mut self, state: &State<'_>) -> Option<[Rect; 2]> {
        let before = (self.area, self.brightness);
        match self.cue {
            Cue::Flash { beat, every, least } => {
                let glow =
                    if state.beats % every == beat % every { 1.0 - state.beat_phase } else { 0.0 };
                let steps = math::floor(STEPS * glow * (0.5 + 0.5 * state.vigour) + 0.7);
                let rise = (256 - least.parts()) * steps as u32 / STEPS as u32;
                self.brightness = Weight::new(least.parts() + rise);
            }
            Cue::Sweep { start, width } => {
                let across = (start + (state.tick % 1200) as f32 / 1200.0).fract();
                let size = self.area.width();
                let left = (across * (width + size as f32)) as i32 - size as i32;
                self.area = Rect::new(left, self.area.top, size, self.area.height());
                self.brightness = Weight::new(64);
            }
        }
        (before != (self.area, self.brightness)).then_some([before.0, self.area])
    }

    /// The strips of [`Damage::TILE`] rows that it reaches, out of so many. They never change.
    pub(super) fn strips(&self, count: usize) -> Range<usize> {
        let [top, bottom] = [self.area.top, self.area.bottom].map(|row| row.max(0) as usize);
        top / Damage::TILE..bottom.div_ceil(Damage::TILE).min(count)
    }

    /// Shines on part of the image.
    #[inline]
    pub(super) fn shine(&self, part: Rect, image: &mut Image) {
        if self.brightness > Weight::NONE && self.area.overlaps(part) {
            let area = self.area.intersect(part);
            dispatch!(Level::new(), simd => self.shine_on(simd, area, image));
        }
    }

    #[inline(always)]
    fn shine_on<S: Simd>(&self, simd: S, area: Rect, image: &mut Image) {
        let colour = u32x8::splat(simd, self.colour.word());
        for y in area.top..area.bottom {
            let start = (y - self.area.top) * self.area.width() as i32 + area.left - self.area.left;
            let (row, stencil) = (
                &mut image.row_mut(y as usize)[area.left as usize..],
                &self.stencil[start as usize..],
            );
            for first in (0..area.width() as usize).step_by(LANES) {
                let strengths = &stencil[first..first + LANES];
                let weights = (u32x8::from_fn(simd, |lane| strengths[lane].into())
                    * self.brightness.parts())
                    >> 8;
                let is_within = wide::count(simd, first).simd_lt(area.width() as f32);
                let weights = is_within.select(weights, u32x8::splat(simd, 0));
                let pixels = &mut row[first..];
                eight::write(eight::blend(eight::read(simd, pixels), colour, weights), pixels);
            }
        }
    }
}
