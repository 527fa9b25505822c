//! What passes now and then: fireflies, a shower, or an old carp deep down. It follows from the tick.

use glam::Vec2;
use raster::colour::{Colour, Tone, from_tone, hex};
use raster::curves::{hump, sine, square};
use raster::two_d::{Coat, Disc, Glow};
use raster::{Quality, View};
use sim_kit::Rng;

use super::koi::{Koi, Markings, Pose};
use super::ripples::Splash;
use super::surface::Surface;
use crate::daylight::DAY;
use crate::escapist::geometry::{any_direction, true_unit};
use crate::escapist::pond::PondLight;

/// One spell comes in each stretch of so many ticks, starts so far into it, and lasts so long.
const STRETCH: u64 = 7800;
const START: u64 = 2700;
const SPELL: u64 = 2400;
pub(super) const FIREFLIES: u64 = 30;
/// So many of them are always about.
const USUAL_FIREFLIES: u64 = 3;
const FIREFLY: Colour = hex(0xe8_f090);
const DROPS: u64 = 36;

#[derive(Clone, Copy, PartialEq)]
enum Spell {
    Fireflies,
    Rain,
    Carp,
}

#[derive(Clone, Copy)]
pub(super) struct Weather {
    pub(super) seed: u64,
    pub(super) tick: u64,
}

impl Weather {
    /// How far through a spell of this kind it was at a tick, from 0 to 1.
    fn time(self, spell: Spell, tick: u64) -> Option<f32> {
        let kind = [Spell::Fireflies, Spell::Rain, Spell::Carp]
            [((tick / STRETCH + self.seed % 3) % 3) as usize];
        let age =
            (tick % STRETCH).checked_sub(START).filter(|&age| age < SPELL && kind == spell)?;
        Some(age as f32 / SPELL as f32)
    }

    /// For one of many things that live so many ticks: how far through a life it is, dice for that
    /// life, and how thick a spell of its kind was when it began.
    fn life(self, spell: Spell, index: u64, ticks: u64) -> (f32, Rng, f32) {
        let clock = self.tick + index * (ticks * 618 / 1000);
        let (age, rng) =
            (clock % ticks, Rng::new(self.seed ^ (clock / ticks), index << 2 | spell as u64));
        let time = self.time(spell, self.tick.saturating_sub(age));
        (
            age as f32 / ticks as f32,
            rng,
            time.map_or(0.0, |time| 1.5 * hump(square(2.0 * time - 1.0))),
        )
    }

    /// Each one's pixel and brightness.
    fn fireflies(self, view: View) -> impl Iterator<Item = (Vec2, f32)> {
        let count = if view.quality > Quality::Low { FIREFLIES } else { 0 };
        (0..count).filter_map(move |index| {
            let (life, mut rng, thickness) = self.life(Spell::Fireflies, index, 420);
            let start = 0.5 + any_direction(&mut rng) * rng.between(0.25, 0.5);
            let loops = Vec2::new(sine(1.3 * life + rng.unit()), sine(1.9 * life + rng.unit()));
            let flight = (any_direction(&mut rng) * 90.0 * life + loops * 16.0) * true_unit(view);
            let brightness =
                (1.0 - square(2.0 * life - 1.0)) * (0.7 + 0.3 * sine(4.0 * life + start.x * 9.0));
            let at = start * Vec2::new(view.width as f32, view.height as f32) + flight;
            (index < USUAL_FIREFLIES + (thickness * FIREFLIES as f32) as u64)
                .then_some((at, brightness))
        })
    }

    pub(super) fn lights(self, view: View) -> impl Iterator<Item = PondLight> {
        let reach = true_unit(view) * if view.quality > Quality::Medium { 34.0 } else { 20.0 };
        self.fireflies(view).map(move |(centre, brightness)| PondLight {
            centre,
            reach,
            colour: FIREFLY,
            strength: 0.6 * brightness,
        })
    }

    /// What is under the fish.
    pub(super) fn draw_below(self, surface: &mut Surface<'_>) {
        let Some(time) = self.time(Spell::Carp, self.tick) else { return };
        let size = Vec2::new(surface.view.width as f32, surface.view.height as f32);
        let way = any_direction(&mut Rng::new(self.seed, self.tick / STRETCH));
        let heading = (way.signum() * (way.abs() + 0.3) * size).normalize();
        let pose = Pose { heading, bend: 0.04 * sine(1.5 * time), beat: 9.0 * time, effort: 0.1 };
        let dark = DAY[5].zenith * 0.5;
        let markings =
            Markings { ground: dark, patches: Tone::splat(0.12), pattern: 0.3, plainness: 0.4 };
        let centre = size / 2.0 + heading * (time - 0.42) * 900.0 * surface.unit;
        let carp = Koi::new(centre, 46.0 * surface.unit, pose, markings);
        let opacity = (1.2 * hump(square(2.0 * time - 1.0))).min(0.55);
        surface.draw(carp, Coat::paint(from_tone(dark), opacity));
    }

    /// What is on the water, and over it.
    pub(super) fn draw_above(self, surface: &mut Surface<'_>) {
        let size = Vec2::new(surface.view.width as f32, surface.view.height as f32);
        for index in 0..DROPS {
            let (life, mut rng, thickness) =
                self.life(Spell::Rain, index, Splash::RAIN.ticks.into());
            if index < (thickness * DROPS as f32) as u64 {
                Splash::RAIN.draw(size * Vec2::new(rng.unit(), rng.unit()), life, surface);
            }
        }
        for (centre, brightness) in self.fireflies(surface.view) {
            for (radius, strength) in [(10.0, 0.45), (3.2, 1.6)] {
                let glow = Glow(Disc { centre, radius: radius * surface.unit });
                surface.canvas.draw(glow, Coat::light(FIREFLY, strength * brightness));
            }
        }
    }
}
