//! The styles in which runners paint, and what they all work with.

mod circuit;
mod glass;
mod oil;
mod pebbles;
mod silk;
mod strings;
mod watercolour;

use glam::Vec2;
use sim_kit::Rng;

use super::canvas::{Canvas, Ground};
use super::palette::{Palette, Tones, any_direction};
use crate::colour::{self, BLACK};

sim_kit::choices! {
    /// Whether the runners paint, and how.
    pub enum Paint {
        /// They do not.
        Off = "off",
        /// Another style for each painting.
        Random = "random",
        /// Veils of fine, glowing strands.
        Silk = "silk",
        /// Strands mirrored around the middle.
        Mandala = "mandala",
        /// Straight threads stretched between runners.
        Strings = "strings",
        /// Washes that bleed into each other.
        Watercolour = "watercolour",
        /// Thick brush strokes that swirl around each catch.
        Oil = "oil",
        /// Discs that pack ever more tightly.
        Pebbles = "pebbles",
        /// Panes that light up as runners cross them.
        Glass = "glass",
        /// Traces and pads that never cross.
        Circuit = "circuit",
    }
}

impl Paint {
    pub(super) const STYLES: [Self; 8] = [
        Self::Silk,
        Self::Mandala,
        Self::Strings,
        Self::Watercolour,
        Self::Oil,
        Self::Pebbles,
        Self::Glass,
        Self::Circuit,
    ];

    /// The style itself, or for `Random` any style but `last`.
    pub(super) fn choose(self, last: Option<Self>, rng: &mut Rng) -> Self {
        let mut chosen = self;
        while self == Self::Random && (chosen == self || Some(chosen) == last) {
            chosen = Self::STYLES[rng.below(Self::STYLES.len() as u32) as usize];
        }
        chosen
    }

    pub(super) fn suits_paper(self) -> bool {
        matches!(self, Self::Watercolour | Self::Strings)
    }

    pub(super) fn start(self, scheme: &Scheme, rng: &mut Rng) -> Option<Box<dyn Style>> {
        Some(match self {
            Self::Off | Self::Random => return None,
            Self::Silk => Box::new(silk::Silk::new()),
            Self::Mandala => Box::new(silk::Mandala::new(rng)),
            Self::Strings => Box::new(strings::Strings::default()),
            Self::Watercolour => Box::new(watercolour::Watercolour::new(rng)),
            Self::Oil => Box::new(oil::Oil::new()),
            Self::Pebbles => Box::new(pebbles::Pebbles::new()),
            Self::Glass => Box::new(glass::Glass::new(scheme, rng)),
            Self::Circuit => Box::new(circuit::Circuit::new(scheme)),
        })
    }
}

/// One way to turn running into a picture. It lays about as much paint for 2 runners as for 40.
pub(super) trait Style: Send {
    /// Does one tick's work.
    fn paint(&mut self, easel: &mut Easel<'_>);

    /// Takes note of a catch.
    fn mark_catch(&mut self, _at: Vec2, _easel: &mut Easel<'_>) {}
}

/// What stays the same throughout a painting.
pub(super) struct Scheme {
    pub(super) palette: Palette,
    pub(super) tones: Tones,
    /// Whether the ground is light.
    pub(super) on_paper: bool,
    /// The canvas, in pixels.
    pub(super) size: Vec2,
    /// Pixels to the unit that styles measure in: a 720th of the height of a wide screen.
    pub(super) unit: f32,
    pub(super) coarse: bool,
}

impl Scheme {
    pub(super) fn ground(&self) -> Ground {
        let night = self.palette.night;
        match (self.on_paper, self.coarse) {
            (true, true) => Ground::plain(0xf4eee2),
            (true, false) => Ground { middle: 0xf8f4ea, corners: 0xebe3d3 },
            (false, true) => Ground::plain(night),
            (false, false) => Ground {
                middle: colour::mix(night, self.palette.at(0.0), 0.12),
                corners: colour::mix(night, BLACK, 0.4),
            },
        }
    }

    fn tone(&self, at: Vec2) -> f32 {
        self.tones.at(at / self.size, 0.0)
    }
}

/// A runner, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub(super) at: Vec2,
    pub(super) motion: Vec2,
}

/// What a style has to hand during a tick.
pub(super) struct Easel<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) rng: &'a mut Rng,
    pub(super) scheme: &'a Scheme,
    /// At least two.
    pub(super) brushes: &'a [Brush],
    /// Ticks since the painting began.
    pub(super) age: u32,
    /// From 0 at the first stroke to 1 at the last.
    pub(super) progress: f32,
}

impl Easel<'_> {
    /// Any brush, moved as paint is when it is flung: mostly a little, at most `reach` units.
    fn spatter(&mut self, reach: f32) -> Brush {
        let brush = self.brushes[self.rng.below(self.brushes.len() as u32) as usize];
        let distance = reach * self.scheme.unit * self.rng.unit() * self.rng.between(0.3, 1.0);
        let (at, size) = (brush.at + any_direction(self.rng) * distance, self.scheme.size);
        // What flies off the canvas bounces back, or the edges would stay bare.
        Brush { at: size - (size - at.abs()).abs(), ..brush }
    }

    /// A number around 0, at most `spread` away.
    fn jitter(&mut self, spread: f32) -> f32 {
        (self.rng.unit() - self.rng.unit()) * spread
    }
}

/// A weight on a spring, which turns a runner's bounces into curves.
#[derive(Clone, Copy, Default)]
struct Follower {
    at: Vec2,
    motion: Vec2,
}

impl Follower {
    fn resting(at: Vec2) -> Self {
        Self { at, motion: Vec2::ZERO }
    }

    /// `rate` is how fast it swings, in radians a tick. At a `damping` of 1 it does not overshoot.
    fn follow(&mut self, target: Vec2, rate: f32, damping: f32) {
        self.motion += (target - self.at) * (rate * rate) - self.motion * (2.0 * damping * rate);
        self.at += self.motion;
    }
}
