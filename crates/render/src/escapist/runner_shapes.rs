//! How each thing that moves looks.

use std::f32::consts::TAU;

use chase_boids::{Runner, State};
use glam::Vec2;
use raster::colour::{self, Colour, WHITE, hex};
use raster::two_d::{Coat, Disc, Glow, Ring, Shape, Streak};
use raster::{Canvas, Quality, View};

use super::geometry::{place, scale, unit};
use super::motes::Mote;
use super::palette::Palette;
use super::pond::Cover;
use super::wisp::Wisp;
use crate::cycle::wave;

/// Ticks to a beat of a tail.
const BEAT: u32 = 26;
const MOST_TAILS_IN_A_TERMINAL: usize = 20;

/// Draws runners, and what they leave behind, at the size that suits a view.
pub(super) struct RunnerShapes<'a> {
    canvas: Canvas<'a>,
    cover: Cover<'a>,
    pub(super) palette: Palette,
    pub(super) view: View,
    /// Whether runners have hard edges and no tails. A terminal is sent each cell that changes.
    pub(super) is_plain: bool,
    /// Whether few pixels should change: they cost a saver power, and a terminal bytes.
    saves_power: bool,
    scale: Vec2,
    unit: f32,
}

impl<'a> RunnerShapes<'a> {
    pub(super) fn new(
        canvas: Canvas<'a>,
        view: View,
        cover: Cover<'a>,
        palette: Palette,
        state: &State<'_>,
    ) -> Self {
        // Among a terminal's few pixels, a runner under a leaf would be lost.
        let cover = if view.is_coarse() { Cover::default() } else { cover };
        Self {
            canvas,
            cover,
            palette,
            view,
            is_plain: view.is_coarse() && state.runners.len() > MOST_TAILS_IN_A_TERMINAL,
            saves_power: view.quality <= Quality::Medium,
            scale: scale(state, view),
            unit: unit(view),
        }
    }

    fn draw_under_cover(&mut self, shape: impl Shape, coat: Coat) {
        self.canvas.draw(self.cover.over(shape), coat);
    }

    /// A runner in pixels, at `size` times its own.
    pub(super) fn disc(&self, runner: &Runner, size: f32) -> Disc {
        let boost = if self.view.is_coarse() { 1.25 } else { 1.0 };
        let radius = (runner.radius * self.scale.min_element() * boost).max(1.1) * size;
        Disc { centre: place(runner) * self.scale, radius }
    }

    /// A tail through a runner's last places, which beats from side to side as `tick` grows.
    pub(super) fn tail(&mut self, places: &[Vec2], tick: u64, radius: f32, colour: Colour) {
        let (last, scale) = (places.len() - 1, self.scale);
        let width = if self.view.is_coarse() { 0.85 } else { 1.15 };
        let joint = |back: usize| {
            let (left, motion) =
                (1.0 - back as f32 / last as f32, places[back.max(1) - 1] - places[back]);
            let beat = wave(tick, BEAT, back as f32 * -TAU / BEAT as f32);
            let sway = motion.perp().clamp_length_max(4.0) * beat * 1.3 * (1.0 - left);
            (
                Disc { centre: (places[back] + sway) * scale, radius: radius * width * left + 0.6 },
                left,
            )
        };
        let piece = if self.saves_power { 4 } else { 2 };
        let (mut from, mut before) = joint(0);
        for back in (0..last).step_by(piece) {
            let (to, left) = joint((back + piece).min(last));
            let strengths = [before, left].map(|left| left * (1.7 - 0.7 * left));
            self.draw_under_cover(Wisp::new(from, to, strengths), Coat::light(colour, 0.8));
            (from, before) = (to, left);
        }
    }

    pub(super) fn body(&mut self, disc: Disc, colour: Colour) {
        if self.view.is_coarse() {
            let coat = Coat::paint(colour::mix(colour, WHITE, 0.3), 1.0);
            return self.canvas.reborrow().with_hard_edges(self.is_plain).draw(disc, coat);
        }
        let (reach, strength) = if self.saves_power { (1.8, 0.8) } else { (2.3, 0.5) };
        self.draw_under_cover(Glow(scaled(disc, reach)), Coat::light(colour, strength));
        self.draw_under_cover(disc, Coat::paint(colour::mix(colour, WHITE, 0.1), 1.0));
        self.draw_under_cover(Glow(scaled(disc, 1.15)), Coat::light(WHITE, 0.65));
    }

    pub(super) fn mote(&mut self, mote: &Mote, colour: Colour) {
        let brightness = mote.brightness();
        // Each speck costs a whole tile, which is too much for a faint one.
        if self.view.is_coarse() || self.saves_power && brightness < 0.2 {
            return;
        }
        let head =
            Disc { centre: mote.at * self.scale, radius: (0.6 + 1.9 * brightness) * self.unit };
        let tail = Disc {
            centre: head.centre - mote.motion * self.scale * 3.0,
            radius: 0.3 * head.radius,
        };
        self.draw_under_cover(
            Streak::new(tail, head),
            Coat::light(colour::mix(colour, WHITE, 0.35), 1.8 * brightness),
        );
    }

    /// Light with a dark rim, to show on any paint.
    pub(super) fn tip(&mut self, disc: Disc, colour: Colour) {
        self.canvas.draw(scaled(disc, 1.4), Coat::paint(self.palette.night, 0.4));
        self.canvas.draw(disc, Coat::paint(colour::mix(colour, WHITE, 0.4), 1.0));
    }

    /// White and ringed, so that it needs no colour vision.
    pub(super) fn escapist(&mut self, disc: Disc, tick: u64) {
        let (accent, coarse) = (self.palette.accent, self.view.is_coarse());
        let disc =
            Disc { radius: disc.radius.max(if coarse { 1.4 } else { 5.0 * self.unit }), ..disc };
        let beat = wave(tick, 40, 0.0);
        let radius = disc.radius * (1.75 + 0.1 * beat) + 1.2;
        let ring = Ring { centre: disc.centre, radius, width: (disc.radius * 0.26).max(1.0) };
        let backing = Disc { radius: radius + ring.width * if coarse { 0.0 } else { 1.3 }, ..disc };
        if !coarse {
            self.canvas.draw(Glow(scaled(disc, 4.5)), Coat::light(accent, 0.45));
        }
        self.canvas.draw(backing, Coat::paint(self.palette.night, 0.7));
        self.canvas.draw(
            ring,
            Coat::paint(colour::mix(accent, WHITE, if coarse { 0.15 } else { 0.5 }), 1.0),
        );
        self.canvas.draw(disc, Coat::paint(accent, 1.0));
        self.canvas.draw(scaled(disc, if coarse { 1.0 } else { 0.8 }), Coat::paint(WHITE, 1.0));
    }

    /// Here and below, `time` goes from 0 to 1.
    pub(super) fn catch(&mut self, at: Vec2, time: f32) {
        for (delay, reach) in [(0.0, 125.0), (0.12, 88.0), (0.24, 52.0)] {
            let left = (1.0 - time) / (1.0 - delay);
            if left <= 1.0 {
                let ring = self.ring(at, 8.0 + reach * (1.0 - left * left), 1.0 + 3.0 * left);
                self.canvas.draw(
                    ring,
                    Coat::paint(colour::mix(self.palette.accent, WHITE, 0.3), left * left),
                );
            }
        }
    }

    pub(super) fn choice(&mut self, at: Vec2, time: f32) {
        let left = 1.0 - 2.5 * time;
        if left > 0.0 {
            self.canvas.draw(
                self.ring(at, 14.0 + 60.0 * left * left, 1.5),
                Coat::paint(self.palette.accent, 2.0 * time),
            );
        }
    }

    pub(super) fn touch(&mut self, at: Vec2, time: f32) {
        if self.view.is_coarse() {
            return;
        }
        let left = 1.0 - time;
        for reach in [44.0, 30.0] {
            let ring = self.ring(at, 4.0 + reach * (1.0 - left * left), 1.4);
            self.draw_under_cover(ring, Coat::light(hex(0xb8d8f0), 0.4 * left * left));
        }
    }

    /// Around a place in the world, and measured in units of the classic one.
    fn ring(&self, at: Vec2, radius: f32, width: f32) -> Ring {
        let unit = if self.view.is_coarse() { self.unit / 2.0 } else { self.unit };
        Ring { centre: at * self.scale, radius: radius * unit, width: (width * unit).max(0.8) }
    }
}

fn scaled(disc: Disc, factor: f32) -> Disc {
    Disc { radius: disc.radius * factor, ..disc }
}
