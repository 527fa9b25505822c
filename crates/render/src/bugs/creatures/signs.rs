//! What marks a birth, a death and a cull.

use std::collections::VecDeque;

use glam::Vec2;
use raster::Canvas;
use raster::colour::{Colour, Tone, hex, mix_tones, tone};
use raster::curves::sine;
use raster::two_d::{Coat, Disc, Glow};
use sim_kit::math;

use super::firefly::Firefly;
use super::gust::Gust;
use super::walker::Walker;
use crate::bugs::divided_picture::Placement;

const BIRTH: Colour = hex(0xb0_f880);
const NEWBORN: Colour = hex(0xf4_ffd8);
const DEATH: Colour = hex(0xf0_4820);
const HUSK: Tone = tone(0x78_80a0);
const BIRTH_TICKS: f32 = 130.0;
const HUSK_TICKS: f32 = 240.0;
/// The share of a firefly's length that a husk of dust has.
pub(super) const DUST_GROWTH: f32 = 0.5;
const MOST_BIRTHS: usize = 4;
/// So many husks of dust show at once, and so many in all, as after a cull.
const MOST_HUSKS: [usize; 2] = [4, 60];

/// Places and lengths are in cells, and ages in ticks.
pub(super) struct Signs {
    births: VecDeque<(Vec2, f32)>,
    /// One that the gust has yet to reach has an age below 0.
    husks: VecDeque<(Walker, f32)>,
    gust: Option<Gust>,
}

impl Signs {
    pub(super) fn new() -> Self {
        Self {
            births: VecDeque::with_capacity(MOST_BIRTHS),
            husks: VecDeque::with_capacity(MOST_HUSKS[1]),
            gust: None,
        }
    }

    pub(super) fn advance(&mut self) {
        let older = |age: &mut f32, most: f32| {
            *age += 1.0;
            *age < most
        };
        self.births.retain_mut(|birth| older(&mut birth.1, BIRTH_TICKS));
        self.husks.retain_mut(|husk| older(&mut husk.1, HUSK_TICKS));
        self.gust.take_if(|gust| !older(&mut gust.age, Gust::TICKS));
    }

    pub(super) fn note_birth(&mut self, at: Vec2) {
        if self.births.len() < MOST_BIRTHS {
            self.births.push_back((at, 0.0));
        }
    }

    /// The deaths that are noted next, in the same tick, wait for it.
    pub(super) fn note_cull(&mut self, gust: Gust) {
        self.gust = Some(gust);
    }

    pub(super) fn note_death(&mut self, dead: Walker, was_dust: bool) {
        let gust = self.gust.filter(|gust| gust.age == 0.0);
        if self.husks.len() < MOST_HUSKS[usize::from(!was_dust || gust.is_some())] {
            self.husks.push_back((dead, gust.map_or(0.0, |gust| gust.since(dead.at))));
        }
    }

    /// From 0 to 1: how far a cull has lowered the lights at a place.
    pub(super) fn dimness(&self, at: Vec2) -> f32 {
        self.gust.map_or(0.0, |gust| gust.dimness(at))
    }

    /// `length` is a grown firefly's, in pixels.
    pub(super) fn draw(
        &self,
        placement: Placement,
        length: f32,
        opacity: f32,
        canvas: &mut Canvas<'_>,
    ) {
        self.gust.inspect(|gust| gust.draw(placement, opacity, canvas));
        for &(dead, age) in &self.husks {
            let (alive, pale) = (dead.firefly(placement, length), (age / 20.0).clamp(0.0, 1.0));
            // Dust is not seen until the gust comes to it.
            if age < 0.0 && dead.growth <= DUST_GROWTH {
                continue;
            }
            if (0.0..40.0).contains(&age) {
                let flash = Glow(Disc { centre: alive.centre, radius: 2.2 * alive.size });
                canvas.draw(flash, Coat::paint(DEATH, 0.9 * (1.0 - age / 40.0) * opacity));
            }
            let fall = age.max(0.0) / HUSK_TICKS;
            let husk = Firefly {
                swing: 0.0,
                centre: alive.centre
                    + Vec2::new(0.3 * sine(1.5 * fall), 4.0 * fall * fall) * length,
                legs: 0.5,
                wings: alive.wings * (1.0 - pale),
                lamp: mix_tones(alive.lamp, HUSK, pale),
                shine: alive.shine * (1.0 - pale),
                ..alive
            };
            canvas
                .draw(husk, Coat::paint(DEATH, (1.3 - 1.3 * age / HUSK_TICKS).min(1.0) * opacity));
        }
        for &(at, age) in &self.births {
            // One light swells, and divides in two.
            let time = age / BIRTH_TICKS;
            let (swell, apart) = (math::ease(3.0 * time), math::ease(1.8 * time - 0.5));
            let strength = math::ease(3.0 - 3.0 * time) * opacity;
            for side in [-1.0, 1.0] {
                let centre =
                    placement.pixel(at) + Vec2::new(0.8, -0.6) * side * 0.7 * length * apart;
                let disc = |radius: f32| Disc {
                    centre,
                    radius: radius * (1.0 - 0.3 * apart) * swell * length,
                };
                canvas.draw(Glow(disc(1.1)), Coat::paint(BIRTH, 0.6 * strength));
                canvas.draw(disc(0.2), Coat::paint(NEWBORN, strength));
            }
        }
    }
}
