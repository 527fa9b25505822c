//! The stones on the bed.

use glam::Vec2;
use raster::colour::{Colour, hex, hexes, mix_tones};

use super::planner::Planner;
use crate::escapist::geometry::any_direction;
use crate::escapist::pond::things::{Form, Layer, Thing};

const COLOURS: [Colour; 9] = hexes([
    0x9a9890, 0x7d8590, 0xb8ad98, 0x5f646c, 0xa88a6c, 0xd8d2c2, 0x8a8f7c, 0xa5705a, 0x74787a,
]);
const MOSS: Colour = hex(0x4a7438);
/// A stone of a lesser radius is gravel, which has no shadow, and one of a greater grows moss.
const PEBBLES: std::ops::Range<f32> = 8.0..28.0;

/// Stones of one size, which lie on a shaken grid.
struct Grade {
    radius: f32,
    spacing: f32,
    /// The depth at which they thin out.
    deepest: f32,
    /// The share of places that have one even so.
    strays: f32,
}

const GRADES: [Grade; 4] = [
    Grade { radius: 6.4, spacing: 13.0, deepest: 0.8, strays: 0.04 },
    Grade { radius: 12.5, spacing: 25.0, deepest: 0.66, strays: 0.05 },
    Grade { radius: 22.0, spacing: 62.0, deepest: 0.5, strays: 0.05 },
    Grade { radius: 48.0, spacing: 190.0, deepest: 0.3, strays: 0.0 },
];

impl Planner {
    pub(super) fn stones(&mut self) {
        for grade in &GRADES {
            if self.shows(grade.radius) {
                self.strew(grade);
            }
        }
    }

    fn strew(&mut self, &Grade { radius, spacing, deepest, strays }: &Grade) {
        let [columns, rows] = (self.water.size / spacing).to_array().map(|cells| cells as u32 + 1);
        let mut stones = Vec::new();
        for cell in 0..columns * rows {
            let corner = Vec2::new((cell % columns) as f32, (cell / columns) as f32);
            let centre = (corner + 0.5 + any_direction(&mut self.rng) * 0.33) * spacing;
            let chance = (deepest - self.water.depth(centre)) * 3.0 + 0.3;
            if self.rng.chance(chance.max(strays)) {
                let radius = radius * self.rng.between(0.6, 1.25);
                stones.push((self.rng.next_u32(), self.stone(centre, radius)));
            }
        }
        // In the grid's order they would overlap like roof tiles.
        stones.sort_by_key(|&(order, _)| order);
        for (_, stone) in stones {
            if radius > PEBBLES.start {
                let width = stone.half.y;
                let shadow = stone.shadow(self.water.shadows * width * 0.22, width * 0.7, 0.75);
                self.sunken.push(Thing { half: stone.half * 1.08, ..shadow });
            }
            self.sunken.push(stone);
        }
    }

    fn stone(&mut self, centre: Vec2, radius: f32) -> Thing {
        let colour = self.any_of(&COLOURS).tone() * self.rng.between(0.85, 1.15);
        let moss = if radius > PEBBLES.end { 0.6 } else { 0.0 };
        let lumps = any_direction(&mut self.rng) * self.rng.between(0.2, 0.6);
        let vein = if PEBBLES.contains(&radius) && self.rng.chance(0.12) { 0.55 } else { 0.0 };
        Thing {
            form: Form::Stone { lumps, vein: vein * self.water.detail },
            layer: Layer::Sunken,
            centre,
            axis: any_direction(&mut self.rng),
            half: Vec2::new(self.rng.between(1.0, 1.3), self.rng.between(0.75, 0.95)) * radius,
            colours: [colour * 1.1, mix_tones(colour, MOSS.tone(), moss) * 0.82],
            blur: 1.6 * self.water.depth(centre),
        }
    }
}
