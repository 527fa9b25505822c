//! A plan in the making, and what all its parts are made with.

use glam::Vec2;
use raster::colour::{Colour, Tone, hexes};
use sim_kit::Rng;

use crate::escapist::geometry::direction;
use crate::escapist::pond::things::Thing;
use crate::escapist::pond::water::Water;

/// Leaves, at their heart and at their edge.
pub(super) const GREENS: [[Colour; 2]; 4] = [
    hexes([0x2f7a45, 0x6fae4e]),
    hexes([0x26704e, 0x4f9c62]),
    hexes([0x3c8540, 0x9cba52]),
    hexes([0x2a6c48, 0x7aa850]),
];

/// It decides which tree hangs over the pond, and what has fallen in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Season {
    Spring,
    Summer,
    Autumn,
}

pub(super) struct Planner {
    pub(super) rng: Rng,
    pub(super) water: Water,
    pub(super) season: Season,
    pub(super) blossom: Tone,
    /// Pixels to a unit of the pond.
    pub(super) scale: f32,
    pub(super) sunken: Vec<Thing>,
    /// Shadows on the bed.
    pub(super) cast: Vec<Thing>,
    pub(super) afloat: Vec<Thing>,
}

impl Planner {
    /// Whether a length covers enough pixels to make out.
    pub(super) fn shows(&self, length: f32) -> bool {
        length * self.scale > 1.2
    }

    pub(super) fn any_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.below(choices.len() as u32) as usize]
    }

    /// One of some pairs of colours, made lighter or darker.
    pub(super) fn shade_of(&mut self, choices: &[[Colour; 2]], brightness: f32) -> [Tone; 2] {
        self.any_of(choices).map(|colour| colour.tone() * brightness)
    }

    /// `from`, turned by at most `spread` radians.
    pub(super) fn astray(&mut self, from: Vec2, spread: f32) -> Vec2 {
        direction(self.rng.between(-spread, spread)).rotate(from)
    }

    /// Adds a thing over the water, with a shadow of some strength on what lies `height` under it.
    pub(super) fn float(&mut self, thing: Thing, height: f32, strength: f32) {
        let shadow = thing.shadow(self.water.shadows * height * 0.6, height * 1.5, strength);
        self.afloat.extend([shadow, thing]);
    }

    /// The deeper the bed, the further and softer a shadow on it.
    pub(super) fn cast_shadow(&mut self, thing: &Thing, strength: f32) {
        let drop = 16.0 + 26.0 * self.water.depth(thing.centre);
        self.cast.push(thing.shadow(self.water.shadows * drop, drop * 0.5, strength));
    }
}
