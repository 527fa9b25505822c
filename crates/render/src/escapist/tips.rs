//! Runners over a painting, as the tips of its brushes, and the rings that mark a chase there.

use std::collections::VecDeque;

use chase_boids::{Event, Role, Runner, State};
use glam::Vec2;
use raster::colour::{self, WHITE, from_tone};
use raster::two_d::{Coat, Disc, Glow, Ring};
use raster::{Canvas, View};

use super::crowd::is_crowd;
use super::geometry::{place, scale, unit};
use super::painting::Painting;
use crate::cycle::wave;
use crate::daylight::ACCENT;

const RING_TICKS: u64 = 72;
const MOST_CATCHES: usize = 16;

pub(super) struct Tips {
    /// The place and tick of each recent catch.
    catches: VecDeque<(Vec2, u64)>,
}

impl Tips {
    pub(super) fn new() -> Self {
        Self { catches: VecDeque::with_capacity(MOST_CATCHES) }
    }

    pub(super) fn advance(&mut self, state: &State<'_>, events: &[Event]) {
        self.catches.retain(|&(_, tick)| state.tick.wrapping_sub(tick) < RING_TICKS);
        for event in events {
            if let Event::Catch { escapist, .. } = *event
                && self.catches.len() < MOST_CATCHES
            {
                self.catches.push_back((place(&state.runners[escapist]), state.tick));
            }
        }
    }

    /// Draws all but a crowd's own strokes.
    pub(super) fn draw(
        &self,
        state: &State<'_>,
        painting: &Painting,
        view: View,
        canvas: &mut Canvas<'_>,
    ) {
        let (palette, scale) = (painting.palette(), scale(state, view));
        let tip = if view.is_coarse() { 0.8 } else { 0.4 };
        let disc = |runner: &Runner, size: f32| Disc {
            centre: place(runner) * scale,
            radius: (runner.radius * scale.min_element()).max(1.1) * size,
        };
        for (index, runner) in state.runners.iter().enumerate().take_while(|_| !is_crowd(state)) {
            // Light with a dark rim, to show on any paint.
            canvas.draw(disc(runner, 1.4 * tip), Coat::paint(palette.night, 0.4));
            let colour = colour::mix(palette.runner(index), WHITE, 0.4);
            canvas.draw(disc(runner, tip), Coat::paint(colour, 1.0));
        }
        for &(at, tick) in &self.catches {
            let time = state.tick.wrapping_sub(tick).min(RING_TICKS) as f32 / RING_TICKS as f32;
            draw_catch(at * scale, time, view, canvas);
        }
        for runner in state.runners.iter().filter(|runner| runner.role == Role::Escapist) {
            let disc = disc(runner, if painting.is_on() { tip } else { 1.0 });
            draw_escapist(disc, (painting, state.tick), view, canvas);
        }
    }
}

/// White and ringed, so that it needs no colour vision.
fn draw_escapist(disc: Disc, (painting, tick): (&Painting, u64), view: View, to: &mut Canvas<'_>) {
    let (accent, coarse) = (from_tone(ACCENT), view.is_coarse());
    let size = disc.radius.max(if coarse { 1.4 } else { 5.0 * unit(view) });
    let sized = |radius: f32| Disc { radius, ..disc };
    let radius = size * (1.75 + 0.1 * wave(tick, 40, 0.0)) + 1.2;
    let ring = Ring { centre: disc.centre, radius, width: (size * 0.26).max(1.0) };
    if !coarse {
        to.draw(Glow(sized(4.5 * size)), Coat::light(accent, 0.45));
    }
    let backing = sized(radius + if coarse { 0.0 } else { 1.3 * ring.width });
    to.draw(backing, Coat::paint(painting.palette().night, 0.7));
    to.draw(ring, Coat::paint(colour::mix(accent, WHITE, if coarse { 0.15 } else { 0.5 }), 1.0));
    to.draw(sized(size), Coat::paint(accent, 1.0));
    to.draw(sized(size * if coarse { 1.0 } else { 0.8 }), Coat::paint(WHITE, 1.0));
}

/// `time` goes from 0 to 1.
fn draw_catch(centre: Vec2, time: f32, view: View, canvas: &mut Canvas<'_>) {
    let unit = unit(view) * if view.is_coarse() { 0.5 } else { 1.0 };
    for (delay, reach) in [(0.0, 125.0), (0.12, 88.0), (0.24, 52.0)] {
        let left = (1.0 - time) / (1.0 - delay);
        if left <= 1.0 {
            let (radius, width) = (8.0 + reach * (1.0 - left * left), 1.0 + 3.0 * left);
            let ring = Ring { centre, radius: radius * unit, width: (width * unit).max(0.8) };
            let colour = colour::mix(from_tone(ACCENT), WHITE, 0.3);
            canvas.draw(ring, Coat::paint(colour, left * left));
        }
    }
}
