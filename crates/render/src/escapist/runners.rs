//! What moves: the runners, the light that they give, and what they leave behind.

use std::collections::VecDeque;

use chase_boids::{Event, Role, Runner, State};
use glam::Vec2;
use raster::{Colour, Quality, View};
use sim_kit::{Rng, math};

use super::crowd::{MOST_IN_DETAIL, is_crowd};
use super::geometry::{place, scale, true_unit};
use super::motes::Motes;
use super::palette::Palette;
use super::pond::PondLight;
use super::runner_shapes::RunnerShapes;

/// How many ticks back a tail reaches.
const TAIL: usize = 24;
const RIPPLE_TICKS: u32 = 72;
const MOST_RIPPLES: usize = 16;
pub(super) const MOST_LIGHTS: usize = MOST_IN_DETAIL + MOST_RIPPLES;
/// Ticks from one runner's touching the surface to the next one's.
const TOUCH_TICKS: u64 = 48;
/// Of more runners than this, a terminal shows only the escapists' light.
const MOST_LIGHTS_IN_A_TERMINAL: usize = 5;

pub(super) struct Ripple {
    source: Source,
    age: u32,
}

impl Ripple {
    /// From 0 at its start to 1 at its end.
    fn time(&self) -> f32 {
        self.age as f32 / RIPPLE_TICKS as f32
    }
}

enum Source {
    /// Rings spread from a catch.
    Catch(Vec2),
    /// A ring closes in on a new escapist.
    Chosen(usize),
    /// Faint rings spread where a runner touched the pond's surface.
    Touch(Vec2),
}

pub(super) struct Runners {
    /// Each runner's last places in the world, newest first.
    tails: Vec<[Vec2; TAIL + 1]>,
    pub(super) ripples: VecDeque<Ripple>,
    pub(super) motes: Motes,
}

impl Runners {
    pub(super) fn new() -> Self {
        Self {
            tails: Vec::new(),
            ripples: VecDeque::with_capacity(MOST_RIPPLES),
            motes: Motes::new(),
        }
    }

    /// Drops what was kept of runners who have been replaced or moved.
    pub(super) fn forget(&mut self) {
        self.tails.clear();
        self.ripples.clear();
        self.motes.all.clear();
    }

    pub(super) fn advance(&mut self, state: &State<'_>, events: &[Event]) {
        self.ripples.iter_mut().for_each(|ripple| ripple.age += 1);
        self.ripples.retain(|ripple| ripple.age < RIPPLE_TICKS);
        for event in events {
            match *event {
                Event::Catch { escapist, .. } => {
                    self.ripple(Source::Catch(place(&state.runners[escapist])))
                }
                Event::Chosen { runner, .. } => self.ripple(Source::Chosen(runner)),
                _ => {}
            }
        }
    }

    /// The rest of a tick, in a pond.
    pub(super) fn swim(&mut self, state: &State<'_>, events: &[Event], rng: &mut Rng) {
        if self.tails.len() != state.runners.len() {
            self.tails.clear();
            self.tails.extend(state.runners.iter().map(|runner| [place(runner); TAIL + 1]));
        }
        for (tail, runner) in self.tails.iter_mut().zip(state.runners) {
            tail.copy_within(..TAIL, 1);
            tail[0] = place(runner);
        }
        self.motes.advance(state, events, rng);
        if state.tick.is_multiple_of(TOUCH_TICKS) {
            let runner = &state.runners[rng.below(state.runners.len() as u32) as usize];
            self.ripple(Source::Touch(place(runner)));
        }
    }

    fn ripple(&mut self, source: Source) {
        if self.ripples.len() == MOST_RIPPLES {
            self.ripples.pop_front();
        }
        self.ripples.push_back(Ripple { source, age: 0 });
    }

    /// The light of each runner, and the flash of each catch.
    pub(super) fn lights(
        &self,
        state: &State<'_>,
        palette: &Palette,
        view: View,
    ) -> impl Iterator<Item = PondLight> {
        // Each lit pixel costs power, and in a terminal bytes.
        let thrift = match view.quality {
            Quality::Coarse | Quality::Low => 0.5,
            Quality::Medium => 0.7,
            Quality::High | Quality::Full => 1.0,
        };
        // Each is compared with all the others, which would take too long for a crowd.
        let runners = &state.runners[..state.runners.len().min(MOST_IN_DETAIL)];
        let (scale, unit, count) = (scale(state, view), true_unit(view) * thrift, runners.len());
        // The fewer the runners, the further each shines, so that any game costs about the same.
        let reach = unit * 285.0 / math::pow(count as f32, 0.53);
        let of_runners = runners.iter().enumerate().filter_map(move |(index, runner)| {
            let (centre, colour) = (place(runner) * scale, colour_of(index, runner, palette));
            if runner.role == Role::Escapist {
                return Some(PondLight {
                    centre,
                    colour,
                    reach: reach.max(100.0 * unit),
                    strength: 1.0,
                });
            }
            (!view.is_coarse() || count <= MOST_LIGHTS_IN_A_TERMINAL).then(|| {
                // In a pack each shines less, or together they would burn the picture out.
                let apart =
                    |other| (place(other) * scale).distance_squared(centre) / (reach * reach);
                let pack: f32 = runners.iter().map(|other| (1.0 - apart(other)).max(0.0)).sum();
                PondLight { centre, colour, reach, strength: 0.8 / (0.45 + 0.55 * pack) }
            })
        });
        let of_catches = self.ripples.iter().filter_map(move |ripple| {
            let (Source::Catch(at), left) = (&ripple.source, 1.0 - ripple.time()) else {
                return None;
            };
            let (reach, colour) = (unit * (200.0 - 100.0 * left * left * left), palette.accent);
            Some(PondLight { centre: at * scale, reach, colour, strength: math::ease(1.3 * left) })
        });
        of_runners.chain(of_catches)
    }

    pub(super) fn draw_swimming(&self, state: &State<'_>, shapes: &mut RunnerShapes<'_>) {
        let (palette, count) = (shapes.palette, state.runners.len() as f32);
        // The few runners of a small game are drawn a little bigger.
        let size = 1.0 + 0.6 / count;
        for mote in &self.motes.all {
            shapes.mote(mote, mote.runner.map_or(palette.accent, |index| palette.runner(index)));
        }
        // A fast runner's tail takes fewer ticks, so that it stays short. So do those of a big game
        // in a terminal, where each changed cell costs bytes.
        let share = if shapes.view.is_coarse() { (6.0 / count).min(0.5) } else { 1.0 };
        let ticks = ((TAIL as f32 * share * (5.0 / state.max_speed).min(1.0)) as usize).max(2);
        let tails = if shapes.is_plain { &[] } else { &self.tails[..] };
        for (index, (runner, tail)) in state.runners.iter().zip(tails).enumerate() {
            let stroke = state.tick + 7 * index as u64;
            shapes.tail(
                &tail[..=ticks],
                stroke,
                shapes.disc(runner, size).radius,
                colour_of(index, runner, &palette),
            );
        }
        for (index, runner) in state.runners.iter().enumerate() {
            shapes.body(shapes.disc(runner, size), colour_of(index, runner, &palette));
        }
        self.draw_chase(state, size, shapes);
    }

    /// Draws all but a crowd's own strokes.
    pub(super) fn draw_on_painting(
        &self,
        state: &State<'_>,
        painted: bool,
        shapes: &mut RunnerShapes<'_>,
    ) {
        // Over a painting the runners are only the tips of its brushes.
        let tip = if shapes.view.is_coarse() { 0.65 } else { 0.4 };
        if !is_crowd(state) {
            for (index, runner) in state.runners.iter().enumerate() {
                shapes.tip(shapes.disc(runner, tip), colour_of(index, runner, &shapes.palette));
            }
        }
        self.draw_chase(state, if painted { tip } else { 1.0 }, shapes);
    }

    /// Ripples, and over all else the escapists, at `size` times their own.
    fn draw_chase(&self, state: &State<'_>, size: f32, shapes: &mut RunnerShapes<'_>) {
        for ripple in &self.ripples {
            match ripple.source {
                Source::Catch(at) => shapes.catch(at, ripple.time()),
                Source::Chosen(runner) => {
                    // It is gone if the runners were replaced in a tick that was not followed.
                    if let Some(runner) = state.runners.get(runner) {
                        shapes.choice(place(runner), ripple.time());
                    }
                }
                Source::Touch(at) => shapes.touch(at, ripple.time()),
            }
        }
        for runner in state.runners.iter().filter(|runner| runner.role == Role::Escapist) {
            shapes.escapist(shapes.disc(runner, size), state.tick);
        }
    }
}

fn colour_of(index: usize, runner: &Runner, palette: &Palette) -> Colour {
    if runner.role == Role::Escapist { palette.accent } else { palette.runner(index) }
}
