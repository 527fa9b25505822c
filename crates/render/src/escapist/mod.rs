//! Escapist: glowing runners, in a pond at night or over a picture that they paint.

mod canvas;
mod crowd;
mod motes;
mod painting;
mod palette;
mod pond;
mod runners;
mod sheet;
mod styles;
#[cfg(test)]
mod tests;
mod wisp;

use chase_boids::{Event, Preset, Runner, State};
use glam::Vec2;
use sim_kit::Rng;

use crate::raster2d::{Bands, Streak};
use crate::{Damage, Frame, View};
use painting::Painting;
use pond::{Cover, Picture, Pond};
use runners::Runners;
use sheet::Sheet;
pub use styles::Paint;

sim_kit::settings! {
    /// How a chase is shown.
    pub struct Looks {
        /// The style in which the runners paint the screen; auto is off (deluxe: random).
        paint: Option<Paint> = None;
    }
}

/// Draws a chase.
pub struct Painter {
    view: View,
    rng: Rng,
    backdrop: Backdrop,
    runners: Runners,
}

enum Backdrop {
    Pond(Pond),
    /// A crowd that does not paint has a bare canvas.
    Painting(Painting),
}

/// What a frame already shows of a pond.
struct ShownPond {
    picture: Picture,
    /// Where lights, runners and ripples lie over it.
    covered: Damage,
}

/// What a frame already shows of a painting.
struct ShownPainting {
    canvas_version: u64,
    /// Where runners and ripples lie over it.
    covered: Damage,
    bands: Bands<Streak>,
}

impl Painter {
    /// A painter of the chase that begins with `state`, for frames of `view`'s size.
    pub fn new(looks: &Looks, preset: Preset, state: &State<'_>, seed: u64, view: View) -> Self {
        let usual = if preset == Preset::Deluxe { Paint::Random } else { Paint::Off };
        let mut rng = Rng::new(seed, 1);
        let backdrop = match looks.paint.unwrap_or(usual) {
            Paint::Off if !crowd::is_crowd(state) => Backdrop::Pond(Pond::new(None, &mut rng)),
            paint => Backdrop::Painting(Painting::new(paint, view, &mut rng)),
        };
        Self { view, rng, backdrop, runners: Runners::new() }
    }

    /// Goes on at another size. A painting starts again.
    pub fn resize(&mut self, width: u32, height: u32) {
        let view = self.view.resized(width, height);
        if view != self.view {
            self.view = view;
            if let Backdrop::Painting(painting) = &mut self.backdrop {
                painting.restart(view, &mut self.rng);
            }
            self.runners.forget();
        }
    }

    /// Takes note of a tick.
    pub fn advance(&mut self, state: &State<'_>, events: &[Event]) {
        let Self { view, rng, backdrop, runners } = self;
        if events.contains(&Event::Refresh) {
            match backdrop {
                Backdrop::Pond(pond) => pond.replace(rng),
                Backdrop::Painting(painting) => painting.replace(*view, rng),
            }
            runners.forget();
        }
        runners.advance(state, events);
        match backdrop {
            Backdrop::Pond(pond) => {
                pond.advance(rng);
                runners.swim(state, events, rng);
            }
            Backdrop::Painting(painting) => painting.advance(state, events, *view, rng),
        }
    }

    /// Brings a frame up to date.
    pub fn draw(&self, state: &State<'_>, frame: &mut Frame) {
        match &self.backdrop {
            Backdrop::Pond(pond) => self.draw_pond(pond, state, frame),
            Backdrop::Painting(painting) => self.draw_painting(painting, state, frame),
        }
    }

    fn draw_pond(&self, pond: &Pond, state: &State<'_>, frame: &mut Frame) {
        let fresh = |view: View| ShownPond {
            picture: Picture::new(view, runners::MOST_LIGHTS),
            covered: Damage::new(view.width, view.height),
        };
        frame.with_memo(fresh, |frame, ShownPond { picture, covered }| {
            let palette = pond.palette();
            picture.draw(
                pond,
                state.tick,
                self.runners.lights(state, &palette, self.view),
                frame,
                covered,
            );
            let mut sheet = Sheet::new(frame, covered, picture.cover(), palette, state);
            self.runners.draw_swimming(state, &mut sheet);
            frame.damage.merge(covered);
        });
    }

    fn draw_painting(&self, painting: &Painting, state: &State<'_>, frame: &mut Frame) {
        let fresh = |view: View| ShownPainting {
            canvas_version: 0,
            covered: Damage::new(view.width, view.height),
            bands: Bands::default(),
        };
        frame.with_memo(fresh, |frame, ShownPainting { canvas_version, covered, bands }| {
            let canvas = &painting.canvas;
            if crowd::is_crowd(state) {
                crowd::draw(state, painting, frame, bands);
                covered.add_all();
            } else {
                canvas.changes_since(*canvas_version, covered);
                covered.rects().for_each(|area| frame.restore(canvas.image(), area));
                covered.clear();
            }
            *canvas_version = canvas.version();
            let mut sheet = Sheet::new(frame, covered, Cover::default(), painting.palette(), state);
            self.runners.draw_on_canvas(state, painting.is_on(), &mut sheet);
            frame.damage.merge(covered);
        });
    }
}

fn place(runner: &Runner) -> Vec2 {
    Vec2::from(runner.position)
}

/// Pixels to a unit of the world, across and down.
fn scale(state: &State<'_>, view: View) -> Vec2 {
    Vec2::new(view.width as f32, view.height as f32) / Vec2::from(state.world)
}

/// Pixels to a unit of the classic world, which is what decoration is measured in.
fn true_unit(view: View) -> f32 {
    (view.width as f32 * view.height as f32 / (1280.0 * 720.0)).sqrt()
}

/// The same for strokes, which are bolder among a terminal's few pixels.
fn unit(view: View) -> f32 {
    true_unit(view).max(if view.coarse { 0.3 } else { 0.15 })
}
