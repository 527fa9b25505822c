//! Has the water answer what the fish do, and draws all in its order.

use chase_boids::{Event, Role, State};
use glam::Vec2;
use raster::colour::from_tone;
use raster::{Canvas, Quality, View};
use sim_kit::{Rng, math};

use super::afloat::Afloat;
use super::pads::PadPictures;
use super::ripples::{Ripples, Splash};
use super::school::School;
use super::surface::Surface;
use super::weather::{FIREFLIES, Weather};
use crate::daylight::ACCENT;
use crate::escapist::crowd::MOST_IN_DETAIL;
use crate::escapist::geometry::{place, scale, true_unit};
use crate::escapist::pond::{PondImage, PondLight};

const MOST_FLASHES: usize = 16;
pub(in crate::escapist) const MOST_LIGHTS: usize =
    MOST_IN_DETAIL + MOST_FLASHES + FIREFLIES as usize;
/// A fish at this share of the top speed leaves a wake, with a ring every so many ticks.
const WAKE_SPEED: f32 = 0.72;
const WAKE_TICKS: u64 = 10;
/// The ticks between two drips, or two fish that rise, on average.
const DRIP_TICKS: f32 = 100.0;

pub(in crate::escapist) struct Life {
    seed: u64,
    school: School,
    ripples: Ripples,
    afloat: Afloat,
    crumbs: usize,
}

impl Life {
    pub(in crate::escapist) fn new(rng: &mut Rng) -> Self {
        let (seed, afloat) = (rng.next_u64(), Afloat::new(rng));
        Self { seed, school: School::default(), ripples: Ripples::new(), afloat, crumbs: 0 }
    }

    pub(in crate::escapist) fn advance(
        &mut self,
        state: &State<'_>,
        events: &[Event],
        rng: &mut Rng,
    ) {
        self.school.advance(state, events);
        self.afloat.advance(state);
        self.ripples.advance();
        for event in events {
            let (runner, splash) = match *event {
                Event::Catch { escapist, .. } => (escapist, Splash::CATCH),
                Event::Chosen { runner, .. } | Event::NearMiss { runner, .. } => {
                    (runner, Splash::SWIRL)
                }
                Event::Eat { runner, .. } => (runner, Splash::RAIN),
                _ => continue,
            };
            self.ripples.add(place(&state.runners[runner]), splash);
        }
        for &crumb in state.food.iter().skip(std::mem::replace(&mut self.crumbs, state.food.len()))
        {
            self.ripples.add(crumb.into(), Splash::RAIN);
        }
        for (index, runner) in state.runners.iter().enumerate() {
            let least = WAKE_SPEED * if runner.role == Role::Escapist { 0.6 } else { 1.0 };
            if (state.tick + index as u64).is_multiple_of(WAKE_TICKS)
                && Vec2::from(runner.velocity).length() > least * state.max_speed
            {
                self.ripples.add(place(runner), Splash::WAKE);
            }
        }
        if rng.chance(1.0 / DRIP_TICKS) {
            let anywhere = Vec2::new(rng.unit(), rng.unit()) * Vec2::from(state.world);
            let fish = place(&state.runners[rng.below(state.runners.len() as u32) as usize]);
            self.ripples.add(if rng.chance(0.3) { fish } else { anywhere }, Splash::DRIP);
        }
    }

    /// The light of each fish and firefly, and the flash of each catch.
    pub(in crate::escapist) fn lights<'a>(
        &'a self,
        state: &State<'a>,
        view: View,
    ) -> impl Iterator<Item = PondLight> + use<'a> {
        let (scale, unit) = (scale(state, view), true_unit(view));
        let catches = self.ripples.0.iter().filter(|it| it.1 == Splash::CATCH).take(MOST_FLASHES);
        let flashes = catches.map(move |&(at, splash, age)| {
            let left = 1.0 - age as f32 / splash.ticks as f32;
            let reach = splash.reach * unit * (1.0 - 0.5 * left * left * left);
            PondLight {
                centre: at * scale,
                reach,
                colour: from_tone(ACCENT),
                strength: math::ease(1.2 * left * left),
            }
        });
        let weather = Weather { seed: self.seed, tick: state.tick };
        self.school.lights(state, view).chain(flashes).chain(weather.lights(view))
    }

    pub(in crate::escapist) fn draw<'a>(
        &self,
        state: &State<'_>,
        (pond, pads): (&'a PondImage, &PadPictures),
        view: View,
        canvas: Canvas<'a>,
    ) {
        let (scale, unit) = (scale(state, view), true_unit(view));
        let surface = &mut Surface {
            canvas,
            cover: pond.cover(),
            view,
            scale,
            unit,
            shadows: pond.shadows(),
        };
        // In a terminal every change costs bytes, so there is only the chase.
        let weather =
            (view.quality > Quality::Low).then_some(Weather { seed: self.seed, tick: state.tick });
        if let Some(weather) = weather {
            weather.draw_below(surface);
        }
        if view.quality > Quality::Medium {
            self.afloat.draw_shadows(surface);
        }
        self.school.draw(state, surface);
        self.ripples.draw(surface);
        if let Some(weather) = weather {
            self.afloat.draw(pads, surface);
            weather.draw_above(surface);
        }
    }
}
