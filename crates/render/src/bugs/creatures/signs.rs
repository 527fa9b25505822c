//! What marks a birth, a death and a cull.

use std::collections::VecDeque;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;
use raster::Canvas;
use raster::colour::{Colour, Tone, from_tone, hex, mix_tones, tone};
use raster::two_d::{Coat, Disc, Glow, Ring, Shape};
use raster::wide::hump;

use super::beetle::Beetle;
use super::walker::Walker;
use crate::bugs::divided_picture::Placement;
use crate::daylight::DAY;

const BIRTH: Colour = hex(0x80_f0a0);
const SHELL: Colour = hex(0xe8_ffe8);
const DEATH: Colour = hex(0xf0_3428);
const HUSK: Tone = tone(0xa8_b0c8);
const BIRTH_TICKS: f32 = 80.0;
const HUSK_TICKS: f32 = 240.0;
const WAVE_TICKS: f32 = 220.0;
/// The share of a beetle's length that a husk of dust has.
pub(super) const DUST_GROWTH: f32 = 0.5;
const MOST_BIRTHS: usize = 5;
/// So many husks of dust show at once, and so many in all, as after a cull.
const MOST_HUSKS: [usize; 2] = [4, 60];

/// Places and lengths are in cells, and ages in ticks.
pub(super) struct Signs {
    births: VecDeque<(Vec2, f32)>,
    /// One that the wave has yet to reach has an age below 0.
    husks: VecDeque<(Walker, f32)>,
    /// The cull's centre, how far it spreads, and its age.
    wave: Option<(Vec2, f32, f32)>,
}

impl Signs {
    pub(super) fn new() -> Self {
        Self {
            births: VecDeque::with_capacity(MOST_BIRTHS),
            husks: VecDeque::with_capacity(MOST_HUSKS[1]),
            wave: None,
        }
    }

    pub(super) fn advance(&mut self) {
        let older = |age: &mut f32, most: f32| {
            *age += 1.0;
            *age < most
        };
        self.births.retain_mut(|birth| older(&mut birth.1, BIRTH_TICKS));
        self.husks.retain_mut(|husk| older(&mut husk.1, HUSK_TICKS));
        self.wave.take_if(|wave| !older(&mut wave.2, WAVE_TICKS));
    }

    pub(super) fn note_birth(&mut self, at: Vec2) {
        if self.births.len() < MOST_BIRTHS {
            self.births.push_back((at, 0.0));
        }
    }

    /// The deaths that are noted next, in the same tick, wait for its wave.
    pub(super) fn note_cull(&mut self, centre: Vec2, reach: f32) {
        self.wave = Some((centre, reach, 0.0));
    }

    pub(super) fn note_death(&mut self, dead: Walker, was_dust: bool) {
        let wave = self.wave.filter(|wave| wave.2 == 0.0);
        if self.husks.len() < MOST_HUSKS[usize::from(!was_dust || wave.is_some())] {
            let wait = wave.map_or(0.0, |(centre, reach, _)| {
                WAVE_TICKS * (dead.at.distance(centre) / reach).sqrt()
            });
            self.husks.push_back((dead, -wait));
        }
    }

    /// `length` is a grown beetle's, in pixels.
    pub(super) fn draw(
        &self,
        placement: Placement,
        length: f32,
        opacity: f32,
        canvas: &mut Canvas<'_>,
    ) {
        if let Some((centre, reach, age)) = self.wave {
            // It starts slowly, where the bugs are.
            let time = age / WAVE_TICKS;
            let ring = Ring {
                centre: placement.pixel(centre),
                radius: reach * time * time * placement.cell,
                width: 0.9 * length,
            };
            let coat = Coat::paint(from_tone(DAY[5].glow), 0.4 * (1.0 - time * time) * opacity);
            [-1.0, 1.0].into_iter().for_each(|side| canvas.draw(Wave { ring, side }, coat));
        }
        for &(dead, age) in &self.husks {
            let (alive, pale) = (dead.beetle(placement, length), (age / 20.0).clamp(0.0, 1.0));
            // Dust is not seen until the wave comes to it.
            if age < 0.0 && dead.growth <= DUST_GROWTH {
                continue;
            }
            if (0.0..40.0).contains(&age) {
                let flash = Glow(Disc { centre: alive.centre, radius: 2.2 * alive.size });
                canvas.draw(flash, Coat::paint(DEATH, 0.9 * (1.0 - age / 40.0) * opacity));
            }
            let husk = Beetle {
                swing: 0.0,
                legs: 1.0 - 0.55 * pale,
                shell: mix_tones(alive.shell, HUSK, pale),
                ..alive
            };
            canvas
                .draw(husk, Coat::paint(DEATH, (1.3 - 1.3 * age / HUSK_TICKS).min(1.0) * opacity));
        }
        for &(at, age) in &self.births {
            let left = 1.0 - age / BIRTH_TICKS;
            let (centre, spread) = (placement.pixel(at), 1.0 - left * left);
            canvas.draw(
                Glow(Disc { centre, radius: length * (0.5 + 0.6 * spread) }),
                Coat::paint(BIRTH, left * opacity),
            );
            // The two halves of an egg's shell fall apart.
            for side in [-1.0, 1.0] {
                let half = Disc {
                    centre: centre + Vec2::new(0.8, 0.6) * side * length * (0.04 + 0.4 * spread),
                    radius: 0.13 * length,
                };
                canvas.draw(half, Coat::paint(SHELL, 1.5 * left * opacity));
            }
        }
    }
}

/// The left or right half of a soft ring. In halves, what lies within it need not be drawn again.
#[derive(Clone, Copy)]
struct Wave {
    ring: Ring,
    side: f32,
}

impl Shape for Wave {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        let Ring { centre, radius, width } = self.ring;
        [centre.y - radius - width, centre.y + radius + width]
    }

    #[inline(always)]
    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        let Ring { centre, radius, width } = self.ring;
        let [top, bottom] = heights.map(|y| y - centre.y);
        let across =
            |radius: f32, down: f32| (radius.max(0.0) * radius - down * down).max(0.0).sqrt();
        let inner = across(radius - width, top.abs().max(bottom.abs()));
        let outer = across(radius + width, top.max(-bottom).max(0.0));
        let [near, far] = [inner, outer].map(|it| centre.x + it * self.side);
        [near.min(far), near.max(far)]
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        let Ring { centre, radius, width } = self.ring;
        let (across, down) = (x - centre.x, y - centre.y);
        let ahead = ((across * across + down * down).sqrt() - radius) * (1.0 / width);
        // It has a steep front, and a long back.
        hump(ahead * ahead) * (ahead * 0.5 + 0.7)
    }
}
