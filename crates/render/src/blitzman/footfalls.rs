//! Rings that spread on a wet floor, wherever a foot comes down.

use std::collections::VecDeque;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};
use raster::Canvas;
use raster::colour::{Tone, from_tone};
use raster::two_d::{Coat, Shape};
use raster::wide::hump;
use skeleton_tree::State;

use super::lens::Lens;

const TICKS: u64 = 60;
const MOST: usize = 16;
/// The floor is seen at such a slant that a ring is this many times as wide as it is high.
const FLATNESS: f32 = 9.0;

pub(super) struct Footfalls {
    /// Each one's place and tick, the oldest first.
    rings: VecDeque<(Vec3, u64)>,
    /// A bit for each of the first 64 feet, which is set while it is in the air.
    aloft: u64,
}

impl Footfalls {
    pub(super) fn new() -> Self {
        Self { rings: VecDeque::with_capacity(MOST), aloft: 0 }
    }

    pub(super) fn advance(&mut self, state: &State<'_>) {
        self.rings.retain(|ring| state.tick.wrapping_sub(ring.1) < TICKS);
        let feet = state.dancers().filter_map(|it| it.on_floor).flat_map(|it| it.feet);
        let before = std::mem::take(&mut self.aloft);
        for (bit, foot) in (0..u64::BITS).zip(feet) {
            self.aloft |= u64::from(foot.is_none()) << bit;
            if let Some(at) = foot.filter(|_| before >> bit & 1 == 1 && self.rings.len() < MOST) {
                self.rings.push_back((at.into(), state.tick));
            }
        }
    }

    /// `wetness` is from 0 to 1.
    pub(super) fn draw(
        &self,
        tick: u64,
        lens: &Lens,
        (light, wetness): (Tone, f32),
        to: &mut Canvas<'_>,
    ) {
        for &(at, began) in &self.rings {
            let left = 1.0 - tick.wrapping_sub(began).min(TICKS) as f32 / TICKS as f32;
            let (centre, scale) = lens.project(at);
            let ring = FlatRing {
                centre,
                radius: (0.26 - 0.23 * left * left) * scale,
                width: 0.022 * scale,
            };
            to.draw(ring, Coat::paint(from_tone(light), 0.5 * left * wetness.min(1.0)));
        }
    }
}

#[derive(Clone, Copy)]
struct FlatRing {
    centre: Vec2,
    radius: f32,
    width: f32,
}

impl Shape for FlatRing {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        [-1.0, 1.0].map(|side| self.centre.y + side * (self.radius + self.width) / FLATNESS)
    }

    #[inline(always)]
    fn span(&self, _: [f32; 2]) -> [f32; 2] {
        [-1.0, 1.0].map(|side| self.centre.x + side * (self.radius + self.width))
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        let (across, down) = (x - self.centre.x, (y - self.centre.y) * FLATNESS);
        let off = ((across * across + down * down).sqrt() - self.radius) * (1.0 / self.width);
        hump(off * off)
    }
}
