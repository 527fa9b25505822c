//! Lays out a pond: stones in the shallows, beds of lilies, and plants that lean in from the bank.

mod bank;
mod lilies;
mod stones;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use sim_kit::{Rng, math};

use super::things::Thing;
use super::water::Water;
use crate::Rect;
use crate::colour::tone;
use crate::escapist::palette::{Palette, direction};

/// Leaves, at their heart and at their edge.
const GREENS: [[u32; 2]; 4] =
    [[0x2f7a45, 0x6fae4e], [0x26704e, 0x4f9c62], [0x3c8540, 0x9cba52], [0x2a6c48, 0x7aa850]];

pub(super) struct Plan {
    pub(super) water: Water,
    /// From the lowest to the highest, each with the pixels that it may touch.
    pub(super) things: Vec<(Rect, Thing)>,
}

/// It decides which tree hangs over the pond, and what has fallen in.
#[derive(Clone, Copy, PartialEq)]
enum Season {
    Spring,
    Summer,
    Autumn,
}

struct Gardener {
    rng: Rng,
    water: Water,
    season: Season,
    blossom: Vec3,
    /// Pixels to a unit of the pond.
    scale: f32,
    sunken: Vec<Thing>,
    /// Shadows on the bed.
    cast: Vec<Thing>,
    afloat: Vec<Thing>,
}

impl Plan {
    /// A pond of `size` units, to be drawn with `scale` pixels to each.
    pub(super) fn new(seed: u64, palette: &Palette, size: Vec2, scale: f32) -> Self {
        let mut rng = Rng::new(seed, 0);
        let water = Water::new(size, super::detail(scale), palette, &mut rng);
        let season = [Season::Spring, Season::Summer, Season::Autumn][rng.below(3) as usize];
        // Among few pixels, a tree's leaves would look like runners.
        let season = if water.detail > 0.1 { season } else { Season::Summer };
        let ([sunken, cast, afloat], blossom) = (Default::default(), tone(palette.blossom));
        let mut gardener = Gardener { rng, water, season, blossom, scale, sunken, cast, afloat };
        gardener.plant();
        let things =
            [gardener.sunken, gardener.cast, gardener.afloat].into_iter().flatten().map(|thing| {
                let (centre, extent) = (thing.centre * scale, thing.extent(scale));
                let (low, high) = (centre - extent, centre + extent);
                (Rect::around(low.x, low.y, high.x, high.y), thing)
            });
        Self { water, things: things.collect() }
    }
}

impl Gardener {
    fn plant(&mut self) {
        // Lilies and other plants take turns around the bank. The tree is far from the moon.
        let (shadows, way) = (self.water.shadows, self.any_of(&[-1.0, 1.0]));
        let start = math::atan2(shadows.y, shadows.x) / TAU + self.rng.between(-0.25, 0.25);
        let [tree, first, rushes, second, ferns, third] = std::array::from_fn(|place| {
            let turns = start + way * (place as f32 + self.rng.between(-0.25, 0.25)) / 6.0;
            let outward = direction(turns * TAU);
            self.water.size * (outward / outward.abs().max_element() + 1.0) / 2.0
        });
        self.fallen();
        self.lilies([first, second, third]);
        self.rushes(rushes);
        self.ferns(ferns);
        self.tree(tree);
        // Last, since their number follows the pixels, and the rest should not change with it.
        self.stones();
    }

    /// Whether a length covers enough pixels to make out.
    fn shows(&self, length: f32) -> bool {
        length * self.scale > 1.2
    }

    fn any_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.below(choices.len() as u32) as usize]
    }

    /// One of some pairs of colours, made lighter or darker.
    fn shade_of(&mut self, choices: &[[u32; 2]], brightness: f32) -> [Vec3; 2] {
        self.any_of(choices).map(|colour| tone(colour) * brightness)
    }

    /// `from`, turned by at most `spread` radians.
    fn astray(&mut self, from: Vec2, spread: f32) -> Vec2 {
        direction(self.rng.between(-spread, spread)).rotate(from)
    }

    /// Adds a thing over the water, with a shadow of some strength on what lies `height` under it.
    fn float(&mut self, thing: Thing, height: f32, strength: f32) {
        let shadow = thing.shadow(self.water.shadows * height * 0.6, height * 1.5, strength);
        self.afloat.extend([shadow, thing]);
    }

    /// The deeper the bed, the further and softer a shadow on it.
    fn cast_shadow(&mut self, thing: &Thing, strength: f32) {
        let drop = 16.0 + 26.0 * self.water.depth(thing.centre);
        self.cast.push(thing.shadow(self.water.shadows * drop, drop * 0.5, strength));
    }
}
