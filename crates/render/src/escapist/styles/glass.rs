//! Glass: a window of dark, leaded triangles. Each takes on colour while runners cross it.

use glam::Vec2;
use raster::colour::{self, Colour, WHITE};
use raster::two_d::{Coat, Triangle};
use sim_kit::Rng;

use super::scheme::Scheme;
use super::style::{PaintContext, Style};

/// The distance between the corners of panes, in units.
const PITCH: f32 = 58.0;
const TOUCHES_PER_TICK: u32 = 2;
/// A touched pane takes on its colour in this many steps.
const STEPS: u8 = 4;
const TICKS_PER_STEP: u32 = 4;

struct Pane {
    corners: [Vec2; 3],
    colour: Colour,
    /// How far this piece of glass is off in shade, and in brightness.
    flaws: [f32; 2],
    steps_left: u8,
}

pub(super) struct Glass {
    /// Two for each cell of a grid, which starts a cell outside the canvas.
    panes: Vec<Pane>,
    columns: usize,
    pitch: f32,
}

impl Glass {
    pub(super) fn new(scheme: &Scheme, rng: &mut Rng) -> Self {
        let pitch = PITCH * scheme.unit * rng.between(0.85, 1.2);
        let [columns, rows] = scheme.size.to_array().map(|side| (side / pitch) as usize + 3);
        let corner = |index: usize| {
            let cell = Vec2::new((index % (columns + 1)) as f32, (index / (columns + 1)) as f32);
            (cell - 1.0 + Vec2::new(rng.between(-0.33, 0.33), rng.between(-0.33, 0.33))) * pitch
        };
        let corners: Vec<Vec2> = (0..(columns + 1) * (rows + 1)).map(corner).collect();
        let mut panes = Vec::with_capacity(2 * columns * rows);
        for first in (0..columns * rows).map(|cell| cell + cell / columns) {
            let [a, b, c, d] = [0, 1, columns + 2, columns + 1].map(|step| corners[first + step]);
            // The shorter diagonal makes the plumper triangles.
            let halves = if a.distance(c) < b.distance(d) {
                [[a, b, c], [a, c, d]]
            } else {
                [[a, b, d], [b, c, d]]
            };
            panes.extend(halves.map(|corners| {
                let flaws = [rng.between(-0.06, 0.06), rng.unit() - rng.unit()];
                Pane { corners, colour: scheme.palette.night, flaws, steps_left: 0 }
            }));
        }
        Self { panes, columns, pitch }
    }

    fn touch(&mut self, at: Vec2, half: usize) {
        let [column, row] = (at / self.pitch + 1.0).to_array().map(|cell| cell as usize);
        if column < self.columns
            && let Some(pane) = self.panes.get_mut(2 * (row * self.columns + column) + half)
            && pane.steps_left == 0
        {
            pane.steps_left = STEPS;
        }
    }
}

impl Style for Glass {
    fn paint(&mut self, context: &mut PaintContext<'_>) {
        if context.age.is_multiple_of(2) {
            for _ in 0..TOUCHES_PER_TICK {
                let at = context.spatter(50.0 + 1500.0 * context.progress.min(0.3)).at;
                // The jitter reaches panes that lie mostly off the canvas.
                let at = at + Vec2::new(context.jitter(self.pitch), context.jitter(self.pitch));
                self.touch(at, context.rng.below(2) as usize);
            }
        }
        let scheme = context.scheme;
        let (night, turn) = (scheme.palette.night, (context.age % TICKS_PER_STEP) as usize);
        let due = self.panes.iter_mut().skip(turn).step_by(TICKS_PER_STEP as usize);
        for pane in due.filter(|pane| pane.steps_left > 0) {
            pane.steps_left -= 1;
            let ([a, b, c], [off_shade, off_light]) = (pane.corners, pane.flaws);
            let shade = scheme.shades.at((a + b + c) / 3.0 / scheme.size, 3.0 * context.progress);
            let tint =
                if off_light > 0.0 { (WHITE, 0.14 * off_light) } else { (night, -0.4 * off_light) };
            let lit = colour::mix(scheme.palette.at(shade + off_shade), tint.0, tint.1);
            pane.colour = colour::mix(pane.colour, lit, 0.24);
            // Fresh lead first, or the soft edge of the glass would harden with each coat.
            let lead = if scheme.coarse { 0.0 } else { (0.7 * scheme.unit).max(0.6) };
            if !scheme.coarse {
                context.canvas.draw(Triangle::new(pane.corners, 0.0), Coat::paint(night, 1.0));
            }
            context.canvas.draw(Triangle::new(pane.corners, lead), Coat::paint(pane.colour, 1.0));
        }
    }
}
