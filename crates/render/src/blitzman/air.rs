//! What moves in the air: lanterns and sparks always, fireworks at a drop, and now and then birds
//! or a shooting star. All of it follows from the tick.

use std::f32::consts::TAU;

use glam::Vec2;
use raster::Canvas;
use raster::colour::{Tone, from_tone, mix_tones};
use raster::curves::{hump, sine, square};
use raster::two_d::{Coat, Disc, Glow, Streak};
use sim_kit::{Rng, math};

use super::lighting::Lighting;
use super::scenery::Scenery;
use crate::daylight::{ACCENT, LAMPLIGHT};

/// One rare thing happens in each stretch of this many ticks.
const RARE_TICKS: u64 = 8000;

pub(super) struct Air<'a> {
    pub(super) scenery: &'a Scenery,
    pub(super) lighting: &'a Lighting,
    pub(super) seed: u64,
    pub(super) tick: u64,
    /// How much of its place shows, from 0 to 1.
    pub(super) share: f32,
}

impl Air<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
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
        for index in 0..4 {
            let (life, mut rng) = self.life(index, 4200);
            self.lantern(life, &mut rng, canvas);
        }
        for index in 0..60 {
            // A build sends up more and more.
            let wanted = if index < 12 {
                0.6
            } else {
                self.lighting.rising * 1.3 - (index - 12) as f32 / 48.0
            };
            let (life, mut rng) = self.life(100 + index, if index < 12 { 900 } else { 170 });
            self.spark(life, (3.0 * wanted).min(1.0), &mut rng, canvas);
        }
        if let Some(dropped_at) = self.lighting.dropped_at {
            let mut rng = Rng::new(self.seed, 2 << 40 | dropped_at);
            for burst in 0..3 {
                let age = self.tick.saturating_sub(dropped_at) as f32
                    - 60.0 * (burst as f32 - 1.0).max(0.0);
                self.firework(age / 110.0, Rng::new(rng.next_u64(), 0), canvas);
            }
        }
    }

    /// How far one of many things is through a life of so many ticks, and the dice for that life.
    fn life(&self, index: u64, ticks: u64) -> (f32, Rng) {
        let time = self.tick + index * (ticks * 618 / 1000);
        (
            (time % ticks) as f32 / ticks as f32,
            Rng::new(self.seed ^ (time / ticks), 3 << 40 | index),
        )
    }

    /// A point of the open sky, from shares of its width and its height.
    fn in_sky(&self, across: f32, down: f32) -> Vec2 {
        let sky = self.scenery.open_sky;
        Vec2::new(
            sky.left as f32 + across * sky.width() as f32,
            sky.top as f32 + down * sky.height() as f32,
        )
    }

    fn shine(&self, centre: Vec2, radius: f32, tone: Tone, strength: f32, canvas: &mut Canvas<'_>) {
        if strength > 0.01 {
            let disc = Disc { centre, radius: radius * self.scenery.unit };
            canvas.draw(Glow(disc), Coat::light(from_tone(tone), strength * self.share));
        }
    }

    fn lantern(&self, life: f32, rng: &mut Rng, canvas: &mut Canvas<'_>) {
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

    fn spark(&self, life: f32, strength: f32, rng: &mut Rng, canvas: &mut Canvas<'_>) {
        let Scenery { horizon, unit, .. } = *self.scenery;
        let (across, start) = (rng.unit(), rng.between(-0.05, 0.22));
        let drift = Vec2::new(0.02 * sine(1.5 * life + 7.0 * across), start - 0.3 * life) * unit;
        let at = Vec2::new(across * canvas.clip().width() as f32, horizon) + drift;
        self.shine(
            at,
            rng.between(0.004, 0.007),
            LAMPLIGHT,
            strength * hump(square(2.0 * life - 1.0)),
            canvas,
        );
    }

    fn firework(&self, life: f32, mut rng: Rng, canvas: &mut Canvas<'_>) {
        if !(0.0..1.0).contains(&life) {
            return;
        }
        let (unit, centre) =
            (self.scenery.unit, self.in_sky(rng.between(0.1, 0.9), rng.between(0.3, 0.7)));
        let size = rng.between(0.1, 0.16) * unit;
        let tone = mix_tones(LAMPLIGHT, ACCENT, rng.between(-0.3, 0.7));
        for ray in 0..56 {
            let way = Vec2::from(math::sin_cos(TAU * (ray as f32 + rng.unit()) / 56.0))
                * math::sqrt(rng.between(0.15, 1.0));
            // Air slows it, and then it falls.
            let at = |life: f32| {
                centre + (way * (1.0 - math::exp(-5.0 * life)) + Vec2::Y * 0.3 * life * life) * size
            };
            let disc = |life: f32, radius: f32| Disc { centre: at(life), radius: radius * unit };
            let trail = Streak::new(disc(0.4 * life, 0.0002), disc(life, 0.0014));
            canvas.draw(trail, Coat::paint(from_tone(tone), (1.0 - life * life) * self.share));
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
