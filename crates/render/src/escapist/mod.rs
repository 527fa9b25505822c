//! Escapist: glowing runners, over a dark ground or a picture that they paint.

mod canvas;
mod crowd;
mod painting;
mod palette;
mod runners;
mod styles;
#[cfg(test)]
mod tests;

use chase_boids::{Event, Preset, State};
use glam::Vec2;
use sim_kit::Rng;

use crate::discs::{Bands, Streak};
use crate::{Damage, Frame, Image, View};
use canvas::Canvas;
use painting::Painting;
use runners::Runners;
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
    canvas: Canvas,
    painting: Painting,
    runners: Runners,
}

/// What a frame already shows.
struct Shown {
    canvas_version: u64,
    /// Where runners and ripples lie over the canvas.
    covered: Damage,
    bands: Bands<Streak>,
}

impl Painter {
    /// A painter for frames of `view`'s size.
    pub fn new(looks: &Looks, preset: Preset, seed: u64, view: View) -> Self {
        let usual = if preset == Preset::Deluxe { Paint::Random } else { Paint::Off };
        let mut rng = Rng::new(seed, 1);
        let mut canvas = Canvas::new(Image::new(view.width, view.height), 1);
        let painting = Painting::first(looks.paint.unwrap_or(usual), view, &mut canvas, &mut rng);
        Self { view, rng, canvas, painting, runners: Runners::new() }
    }

    /// Goes on at another size, with a new painting.
    pub fn resize(&mut self, width: u32, height: u32) {
        let view = self.view.resized(width, height);
        if view != self.view {
            self.view = view;
            self.canvas =
                Canvas::new(Image::new(view.width, view.height), self.canvas.version() + 1);
            self.painting.restart(view, &mut self.canvas, &mut self.rng);
            self.runners.forget();
        }
    }

    /// Takes note of a tick.
    pub fn advance(&mut self, state: &State<'_>, events: &[Event]) {
        self.canvas.next_version();
        if events.iter().any(|event| matches!(event, Event::Refresh { .. })) {
            self.painting.replace(self.view, &mut self.canvas, &mut self.rng);
            self.runners.forget();
        }
        self.runners.advance(state, events);
        self.painting.advance(state, events, self.view, &mut self.canvas, &mut self.rng);
    }

    /// Brings a frame up to date.
    pub fn draw(&self, state: &State<'_>, frame: &mut Frame) {
        let fresh = |view: View| Shown {
            canvas_version: 0,
            covered: Damage::new(view.width, view.height),
            bands: Bands::default(),
        };
        frame.with_memo(fresh, |frame, shown: &mut Shown| {
            let canvas = self.canvas.image();
            if crowd::is_crowd(state) {
                crowd::draw(state, &self.painting, canvas, frame, &mut shown.bands);
                shown.covered.add_all();
            } else {
                self.canvas.changes_since(shown.canvas_version, &mut shown.covered);
                shown.covered.rects().for_each(|area| frame.restore(canvas, area));
                shown.covered.clear();
            }
            shown.canvas_version = self.canvas.version();
            self.runners.draw(
                state,
                &self.painting,
                self.view,
                &mut frame.image,
                &mut shown.covered,
            );
            frame.damage.merge(&shown.covered);
        });
    }
}

/// Pixels to a unit of the world, across and down.
fn scale(state: &State<'_>, view: View) -> Vec2 {
    Vec2::new(view.width as f32, view.height as f32) / Vec2::from(state.world)
}

/// Pixels to a unit of the classic world, which is what decoration is measured in. A terminal's
/// few pixels get bolder strokes.
fn unit(view: View) -> f32 {
    let true_to_scale = (view.width as f32 * view.height as f32 / (1280.0 * 720.0)).sqrt();
    true_to_scale.max(if view.coarse { 0.3 } else { 0.15 })
}
