//! What moves in the air: lanterns and sparks always, and fireworks at a drop, beside what is
//! rare in any sky. All of it follows from the tick.

use std::f32::consts::TAU;

use glam::Vec2;
use raster::Canvas;
use raster::colour::{from_tone, mix_tones};
use raster::curves::{hump, sine, square};
use raster::two_d::{Coat, Disc, Streak};
use sim_kit::{Rng, math};

use super::lighting::Lighting;
use crate::daylight::{ACCENT, LAMPLIGHT};
use crate::landscape::{Overhead, Scenery};

pub(super) struct Air<'a> {
    pub(super) sky: Overhead<'a>,
    pub(super) lighting: &'a Lighting,
}

impl Air<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        self.sky.draw(canvas);
        for index in 0..4 {
            let (life, mut rng) = self.life(index, 4200);
            self.sky.lantern(life, &mut rng, canvas);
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
            let mut rng = Rng::new(self.sky.seed, 2 << 40 | dropped_at);
            for burst in 0..3 {
                let age = self.sky.tick.saturating_sub(dropped_at) as f32
                    - 60.0 * (burst as f32 - 1.0).max(0.0);
                self.firework(age / 110.0, Rng::new(rng.next_u64(), 0), canvas);
            }
        }
    }

    /// How far one of many things is through a life of so many ticks, and the dice for that life.
    fn life(&self, index: u64, ticks: u64) -> (f32, Rng) {
        let time = self.sky.tick + index * (ticks * 618 / 1000);
        (
            (time % ticks) as f32 / ticks as f32,
            Rng::new(self.sky.seed ^ (time / ticks), 3 << 40 | index),
        )
    }

    fn spark(&self, life: f32, strength: f32, rng: &mut Rng, canvas: &mut Canvas<'_>) {
        let Scenery { horizon, unit, .. } = *self.sky.scenery;
        let (across, start) = (rng.unit(), rng.between(-0.05, 0.22));
        let drift = Vec2::new(0.02 * sine(1.5 * life + 7.0 * across), start - 0.3 * life) * unit;
        let at = Vec2::new(across * canvas.clip().width() as f32, horizon) + drift;
        self.sky.shine(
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
            (self.sky.scenery.unit, self.sky.in_sky(rng.between(0.1, 0.9), rng.between(0.3, 0.7)));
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
            canvas.draw(trail, Coat::paint(from_tone(tone), (1.0 - life * life) * self.sky.share));
        }
    }
}
