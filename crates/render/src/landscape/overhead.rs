//! What passes overhead now and then: geese, a flight of lanterns or shooting stars. All of it
//! follows from the tick.

use glam::Vec2;
use raster::Canvas;
use raster::colour::{Tone, from_tone};
use raster::curves::{hump, sine, square};
use raster::two_d::{Coat, Disc, Glow, Streak};
use sim_kit::Rng;

use super::scenery::Scenery;
use crate::daylight::{ACCENT, LAMPLIGHT};

/// One rare thing happens in each stretch of this many ticks.
const RARE_TICKS: u64 = 8000;

pub(crate) struct Overhead<'a> {
    pub(crate) scenery: &'a Scenery,
    pub(crate) seed: u64,
    pub(crate) tick: u64,
    /// How much of its place shows, from 0 to 1.
    pub(crate) share: f32,
}

impl Overhead<'_> {
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>) {
        let (stretch, age) = (self.tick / RARE_TICKS, (self.tick % RARE_TICKS) as f32 - 2400.0);
        let mut rng = Rng::new(self.seed, 1 << 40 | stretch);
        match (stretch + self.seed % 3) % 3 {
            0 => self.birds(age / 1500.0, &mut rng, canvas),
            1 => (0..44)
                .for_each(|_| self.lantern(age / 3000.0 - rng.between(0.0, 0.5), &mut rng, canvas)),
            _ => (0..9).for_each(|_| {
                self.shooting_star((age - rng.between(0.0, 1500.0)) / 45.0, &mut rng, canvas)
            }),
        }
    }

    /// A point of the open sky, from shares of its width and its height.
    pub(crate) fn in_sky(&self, across: f32, down: f32) -> Vec2 {
        let sky = self.scenery.open_sky;
        Vec2::new(
            sky.left as f32 + across * sky.width() as f32,
            sky.top as f32 + down * sky.height() as f32,
        )
    }

    pub(crate) fn shine(
        &self,
        centre: Vec2,
        radius: f32,
        tone: Tone,
        strength: f32,
        canvas: &mut Canvas<'_>,
    ) {
        if strength > 0.01 {
            let disc = Disc { centre, radius: radius * self.scenery.unit };
            canvas.draw(Glow(disc), Coat::light(from_tone(tone), strength * self.share));
        }
    }

    pub(crate) fn lantern(&self, life: f32, rng: &mut Rng, canvas: &mut Canvas<'_>) {
        let (across, size) =
            (rng.between(0.05, 0.85), rng.between(0.002, 0.0042) * (1.2 - 0.6 * life));
        let strength = (3.0 * hump(square(2.0 * life - 1.0))).min(1.0);
        if strength > 0.0 {
            let at = self
                .in_sky(across + 0.1 * life + 0.006 * sine(2.0 * life + 9.0 * across), 1.1 - life);
            self.shine(at, 4.5 * size, ACCENT, 0.4 * strength, canvas);
            let disc = |down: f32, radius: f32| Disc {
                centre: at + Vec2::Y * down * size * self.scenery.unit,
                radius: radius * size * self.scenery.unit,
            };
            canvas.draw(
                Streak::new(disc(-0.5, 1.0), disc(0.7, 0.7)),
                Coat::paint(from_tone(LAMPLIGHT), 0.9 * strength * self.share),
            );
        }
    }

    fn shooting_star(&self, life: f32, rng: &mut Rng, canvas: &mut Canvas<'_>) {
        let start = self.in_sky(rng.between(0.1, 0.7), rng.between(0.05, 0.5));
        let disc = |life: f32, radius: f32| Disc {
            centre: start + Vec2::new(0.2, 0.08) * life * self.scenery.unit,
            radius: radius * self.scenery.unit,
        };
        if (0.0..1.0).contains(&life) {
            let strength = hump(square(2.0 * life - 1.0)) * self.share;
            canvas.draw(
                Streak::new(disc(0.4 * life, 0.0), disc(life, 0.0014)),
                Coat::light(from_tone(Tone::ONE), strength),
            );
        }
    }

    /// A skein of geese.
    fn birds(&self, life: f32, rng: &mut Rng, canvas: &mut Canvas<'_>) {
        let (unit, strength) = (self.scenery.unit, (4.0 * hump(square(2.0 * life - 1.0))).min(1.0));
        let coat =
            Coat::paint(from_tone(self.scenery.light.hills * 0.6), 0.85 * strength * self.share);
        let leader = self.in_sky(life, rng.between(0.55, 0.8) - 0.2 * life);
        for bird in (0..13).filter(|_| strength > 0.0) {
            let rank = ((bird + 1) / 2) as f32;
            let at = leader
                + Vec2::new(-0.024, if bird % 2 == 0 { 0.011 } else { -0.007 }) * rank * unit;
            let beat = sine((self.tick % 4400) as f32 / 44.0 + rng.unit());
            for side in [-1.0, 1.0] {
                let tip = Disc {
                    centre: at + Vec2::new(0.009 * side, -0.002 - 0.005 * beat) * unit,
                    radius: 0.0004 * unit,
                };
                canvas.draw(Streak::new(Disc { centre: at, radius: 0.0015 * unit }, tip), coat);
            }
        }
    }
}
