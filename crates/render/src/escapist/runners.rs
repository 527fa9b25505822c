//! What moves over the canvas: runners, their tails, and ripples.

use std::collections::VecDeque;

use chase_boids::{Event, Role, Runner, State};
use glam::Vec2;
use sim_kit::math;

use super::crowd::is_crowd;
use super::painting::Painting;
use super::palette::Palette;
use super::{scale, unit};
use crate::colour::{self, WHITE};
use crate::discs::{self, Coat, Disc, Glow, Ring, Shape, Streak};
use crate::{Damage, Image, Purpose, View};

/// How many ticks back a tail reaches.
const TAIL: usize = 18;
const RIPPLE_TICKS: u32 = 54;
const MOST_RIPPLES: usize = 16;

/// Rings that spread from a catch, or close in on a new escapist.
pub(super) struct Ripple {
    source: Source,
    age: u32,
}

enum Source {
    Catch(Vec2),
    Chosen(usize),
}

pub(super) struct Runners {
    /// Each runner's last places in the world, newest first.
    tails: Vec<[Vec2; TAIL + 1]>,
    pub(super) ripples: VecDeque<Ripple>,
}

/// Where shapes go, and at what size.
struct Sheet<'a> {
    image: &'a mut Image,
    covered: &'a mut Damage,
    palette: &'a Palette,
    scale: Vec2,
    unit: f32,
    coarse: bool,
    /// Whether to save power, with rougher tails and a smaller glow.
    thrifty: bool,
}

impl Runners {
    pub(super) fn new() -> Self {
        Self { tails: Vec::new(), ripples: VecDeque::with_capacity(MOST_RIPPLES) }
    }

    /// Drops what was kept of runners who have been replaced or moved.
    pub(super) fn forget(&mut self) {
        self.tails.clear();
        self.ripples.clear();
    }

    pub(super) fn advance(&mut self, state: &State<'_>, events: &[Event]) {
        if self.tails.is_empty() && !is_crowd(state) {
            self.tails.extend(state.runners.iter().map(|runner| [place(runner); TAIL + 1]));
        }
        for (tail, runner) in self.tails.iter_mut().zip(state.runners) {
            tail.copy_within(..TAIL, 1);
            tail[0] = place(runner);
        }
        self.ripples.iter_mut().for_each(|ripple| ripple.age += 1);
        self.ripples.retain(|ripple| ripple.age < RIPPLE_TICKS);
        for event in events {
            let source = match *event {
                Event::Catch { escapist, .. } => Source::Catch(place(&state.runners[escapist])),
                Event::Chosen { runner, .. } => Source::Chosen(runner),
                _ => continue,
            };
            if self.ripples.len() == MOST_RIPPLES {
                self.ripples.pop_front();
            }
            self.ripples.push_back(Ripple { source, age: 0 });
        }
    }

    /// Draws all but a crowd, and adds to `covered` where.
    pub(super) fn draw(
        &self,
        state: &State<'_>,
        painting: &Painting,
        view: View,
        image: &mut Image,
        covered: &mut Damage,
    ) {
        let (palette, scale) = (&painting.scheme.palette, scale(state, view));
        let mut sheet = Sheet {
            image,
            covered,
            palette,
            scale,
            unit: unit(view),
            coarse: view.coarse,
            thrifty: view.purpose == Purpose::Saver,
        };
        // Over a painting the runners are only the tips of its brushes.
        let tip = if view.coarse { 0.65 } else { 0.4 };
        let size = if painting.is_on() { tip } else { 1.0 };
        if painting.is_on() && !is_crowd(state) {
            for (index, runner) in state.runners.iter().enumerate() {
                sheet.tip(sheet.disc(runner, size), sheet.colour(index, runner));
            }
        } else if !is_crowd(state) {
            self.draw_in_detail(state, &mut sheet);
        }
        for ripple in &self.ripples {
            sheet.ripple(ripple, state);
        }
        for runner in state.runners.iter().filter(|runner| runner.role == Role::Escapist) {
            sheet.escapist(sheet.disc(runner, size), state.tick);
        }
    }

    fn draw_in_detail(&self, state: &State<'_>, sheet: &mut Sheet<'_>) {
        // A fast runner's tail takes fewer ticks, so that it stays short.
        let ticks = (TAIL as f32 * 5.0 / state.max_speed).min(TAIL as f32) as usize;
        let ticks = if sheet.coarse { ticks / 2 } else { ticks }.max(2);
        for (index, (runner, tail)) in state.runners.iter().zip(&self.tails).enumerate() {
            sheet.tail(
                &tail[..=ticks],
                sheet.disc(runner, 1.0).radius,
                sheet.colour(index, runner),
            );
        }
        for (index, runner) in state.runners.iter().enumerate() {
            sheet.body(sheet.disc(runner, 1.0), sheet.colour(index, runner));
        }
    }
}

impl Sheet<'_> {
    fn draw(&mut self, shape: impl Shape, coat: Coat) {
        discs::draw(self.image, shape, coat, |area| self.covered.add(area));
    }

    fn disc(&self, runner: &Runner, size: f32) -> Disc {
        let boost = if self.coarse { 1.25 } else { 1.0 };
        let radius = (runner.radius * self.scale.min_element() * boost).max(1.1) * size;
        Disc { centre: place(runner) * self.scale, radius }
    }

    fn colour(&self, index: usize, runner: &Runner) -> u32 {
        if runner.role == Role::Escapist {
            return self.palette.accent;
        }
        // Steps of the golden ratio spread any number of runners evenly.
        self.palette.at(0.14 + 0.68 * (index as f32 * 0.618_034 + 0.3).fract())
    }

    fn tail(&mut self, places: &[Vec2], radius: f32, colour: u32) {
        let (last, scale) = (places.len() - 1, self.scale);
        let left = |tick: usize| 1.0 - tick as f32 / last as f32;
        let disc = |tick| Disc { centre: places[tick] * scale, radius: radius * 0.85 * left(tick) };
        // Each piece is solid, in a shade that fades to the ground: see-through ones would bead.
        let piece = if self.thrifty { 3 } else { 2 };
        for tick in (0..last).step_by(piece).rev() {
            let shade = colour::mix(self.palette.night, colour, 0.14 + 0.42 * left(tick));
            self.draw(
                Streak::new(disc((tick + piece).min(last)), disc(tick)),
                Coat::paint(shade, 1.0),
            );
        }
    }

    fn body(&mut self, disc: Disc, colour: u32) {
        if self.coarse {
            return self.draw(disc, Coat::paint(colour, 1.0));
        }
        let (reach, strength) = if self.thrifty { (2.3, 0.65) } else { (3.0, 0.5) };
        self.draw(Glow(scaled(disc, reach)), Coat::light(colour, strength));
        self.draw(disc, Coat::paint(colour, 1.0));
        self.draw(Glow(scaled(disc, 1.25)), Coat::paint(WHITE, 0.4));
    }

    /// Light with a dark rim, to show on any paint.
    fn tip(&mut self, disc: Disc, colour: u32) {
        self.draw(scaled(disc, 1.4), Coat::paint(self.palette.night, 0.4));
        self.draw(disc, Coat::paint(colour::mix(colour, WHITE, 0.4), 1.0));
    }

    /// White and ringed, so that it needs no colour vision.
    fn escapist(&mut self, disc: Disc, tick: u64) {
        let accent = self.palette.accent;
        let disc = Disc {
            radius: disc.radius.max(if self.coarse { 1.4 } else { 5.0 * self.unit }),
            ..disc
        };
        let beat = math::sin((tick % 40) as f32 / 40.0 * std::f32::consts::TAU);
        let radius = disc.radius * (1.75 + 0.1 * beat) + 1.2;
        let ring = Ring { centre: disc.centre, radius, width: (disc.radius * 0.22).max(1.0) };
        if !self.coarse {
            let backing = Disc { radius: radius + ring.width * 1.3, ..disc };
            self.draw(backing, Coat::paint(self.palette.night, 0.75));
            self.draw(Glow(scaled(disc, 4.5)), Coat::light(accent, 0.4));
        }
        self.draw(ring, Coat::paint(accent, 1.0));
        self.draw(disc, Coat::paint(accent, 1.0));
        self.draw(scaled(disc, if self.coarse { 1.0 } else { 0.72 }), Coat::paint(WHITE, 1.0));
    }

    fn ripple(&mut self, ripple: &Ripple, state: &State<'_>) {
        let time = ripple.age as f32 / RIPPLE_TICKS as f32;
        let unit = if self.coarse { self.unit / 2.0 } else { self.unit };
        let mut ring = |place: Vec2, radius: f32, width: f32, opacity: f32| {
            let (centre, radius) = (place * self.scale, radius * unit);
            let ring = Ring { centre, radius, width: (width * unit).max(0.8) };
            self.draw(ring, Coat::paint(self.palette.accent, opacity));
        };
        match ripple.source {
            Source::Catch(place) => {
                for (delay, reach) in [(0.0, 105.0), (0.14, 72.0), (0.28, 42.0)] {
                    let left = (1.0 - time) / (1.0 - delay);
                    if left <= 1.0 {
                        ring(
                            place,
                            8.0 + reach * (1.0 - left * left),
                            1.0 + 3.0 * left,
                            left * left,
                        );
                    }
                }
            }
            Source::Chosen(runner) if time < 0.5 => {
                let left = 1.0 - 2.0 * time;
                ring(place(&state.runners[runner]), 14.0 + 60.0 * left * left, 1.5, 1.6 * time);
            }
            Source::Chosen(_) => {}
        }
    }
}

fn place(runner: &Runner) -> Vec2 {
    Vec2::new(runner.x, runner.y)
}

fn scaled(disc: Disc, factor: f32) -> Disc {
    Disc { radius: disc.radius * factor, ..disc }
}
