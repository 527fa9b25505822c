//! Plants that lean in from the bank, and what falls from them.

use std::f32::consts::TAU;

use glam::Vec2;
use raster::colour::{Colour, Tone, hexes};

use super::planner::{GREENS, Planner, Season};
use crate::escapist::geometry::{any_direction, direction};
use crate::escapist::pond::things::Thing;

const BARK: [Colour; 2] = hexes([0x3a2a26, 0x5c4034]);
const MAPLES: [[Colour; 2]; 3] =
    [hexes([0x6c2c40, 0x98485c]), hexes([0x783848, 0xa86470]), hexes([0x54243c, 0x803850])];
const CHERRIES: [[Colour; 2]; 3] =
    [hexes([0xe04878, 0xffd0dc]), hexes([0xf06890, 0xffe4e4]), hexes([0xd04878, 0xffa8c4])];
/// A maple leaf's lobes, from the lowest: the angle and the length of each.
const LOBES: [(f32, f32); 7] =
    [(-1.95, 0.5), (1.95, 0.5), (-1.25, 0.75), (1.25, 0.75), (-0.6, 0.93), (0.6, 0.93), (0.0, 1.0)];

impl Planner {
    /// For a place on the frame's edge, a root just out of sight and the way into the pond.
    fn root(&self, bank: Vec2) -> (Vec2, Vec2) {
        let inward = (self.water.size / 2.0 - bank).normalize_or(Vec2::X);
        (bank - inward * 35.0, inward)
    }

    pub(super) fn rushes(&mut self, bank: Vec2) {
        let (root, inward) = self.root(bank);
        for number in 0..26 {
            let foot = root + inward.perp() * self.rng.between(-50.0, 50.0);
            let along = self.astray(inward, 1.15) * self.rng.between(100.0, 205.0);
            let colours = self.shade_of(&GREENS, 0.6 + 0.02 * number as f32);
            let bend = inward.perp_dot(along) * -0.016 + self.rng.between(-1.5, 1.5);
            let rush = Thing::blade(foot, along, self.rng.between(4.5, 7.0), bend, -0.3, colours);
            self.cast_shadow(&rush, 0.35);
            self.float(rush, 5.0, 0.5);
        }
    }

    pub(super) fn ferns(&mut self, bank: Vec2) {
        let (root, inward) = self.root(bank);
        for (number, angle) in [-1.2, 1.2, -0.75, 0.7, -0.3, 0.2].into_iter().enumerate() {
            let heading = self.astray(direction(angle).rotate(inward), 0.12);
            let curl = angle * 0.44 + self.rng.between(-0.55, 0.55);
            let colours = self.shade_of(&GREENS, 0.7 + 0.07 * number as f32);
            self.frond(root, heading, curl, colours);
        }
    }

    /// Pairs of leaflets along a stalk, which turns by `curl` radians in all.
    fn frond(&mut self, mut at: Vec2, mut heading: Vec2, curl: f32, colours: [Tone; 2]) {
        let (length, pairs) =
            (self.rng.between(150.0, 210.0), if self.shows(4.0) { 22 } else { 11 });
        for pair in 0..pairs {
            let left = 1.0 - pair as f32 / pairs as f32;
            let step = length / pairs as f32 * (0.5 + left);
            let reach = length * 0.36 * left * (1.45 - left) + 3.0;
            for side in [-1.0, 1.0] {
                let outward = direction(side * (0.85 + 0.45 * left)).rotate(heading);
                let along = self.astray(outward, 0.06) * reach;
                let leaflet = Thing::blade(at, along, step * 0.36, side * 0.5, -0.4, colours);
                self.cast_shadow(&leaflet, 0.3);
                self.float(leaflet, 4.0, 0.5);
            }
            let step = heading * step;
            self.afloat.push(Thing::blade(
                at - step,
                step * 3.0,
                0.6 + left,
                0.0,
                0.0,
                [colours[1]; 2],
            ));
            (at, heading) = (at + step, direction(curl / pairs as f32).rotate(heading));
        }
    }

    /// A cherry or a maple, or in summer more ferns.
    pub(super) fn tree(&mut self, bank: Vec2) {
        if self.season == Season::Summer {
            return self.ferns(bank);
        }
        // It reaches along the bank, to leave the open water to the runners.
        let (root, inward) = self.root(bank);
        let heading = direction(self.any_of(&[-0.95, 0.95])).rotate(inward);
        self.bough(root - inward.perp() * inward.perp_dot(heading) * 150.0, heading, 245.0, 2);
    }

    /// Wood that forks `forks` more times.
    fn bough(&mut self, foot: Vec2, heading: Vec2, length: f32, forks: u32) {
        let (along, width) = (heading * length, 1.2 + length * 0.01);
        let wood =
            Thing::blade(foot - along * 0.1, along * 1.1, width, 0.0, -0.6, BARK.map(Colour::tone));
        self.float(wood, 4.0, 0.4);
        if forks == 0 {
            let shares =
                if self.season == Season::Spring { &[0.2, 0.6, 1.0][..] } else { &[0.45, 1.0] };
            for share in shares {
                let outward = self.astray(heading, 1.0) * self.rng.between(0.7, 1.0);
                match self.season {
                    Season::Spring => {
                        self.cherry_blossom(foot + along * share + outward * 7.0, outward * 15.0)
                    }
                    _ => self.maple_leaf(foot + along * share, outward * 31.0),
                }
            }
            return;
        }
        for (share, angle) in [(0.15, 0.8), (0.33, -0.8), (0.51, 0.7), (0.69, -0.6), (0.87, 0.1)] {
            let onward = self.astray(direction(angle).rotate(heading), 0.25);
            self.bough(foot + along * share, onward, length * (0.55 - 0.3 * share), forks - 1);
        }
    }

    fn maple_leaf(&mut self, foot: Vec2, along: Vec2) {
        let brightness = self.rng.between(1.0, 1.4);
        let colours = self.shade_of(&MAPLES, brightness);
        self.float_as_one(&LOBES.map(|(angle, length)| {
            let along = direction(angle).rotate(along) * length;
            Thing::blade(foot - along * 0.1, along * 1.1, along.length() * 0.17, 0.0, -0.1, colours)
        }));
    }

    fn cherry_blossom(&mut self, centre: Vec2, along: Vec2) {
        let brightness = self.rng.between(0.7, 1.1);
        let colours = self.shade_of(&CHERRIES, brightness);
        self.float_as_one(&[0.0, 0.2, 0.4, 0.6, 0.8].map(|turns| {
            let along = direction(turns * TAU).rotate(along);
            Thing::blade(
                centre - along * 0.1,
                along * 1.1,
                along.length() * 0.34,
                0.0,
                0.6,
                colours,
            )
        }));
    }

    /// Parts that throw no shadow on each other.
    fn float_as_one(&mut self, parts: &[Thing]) {
        let fall = self.water.shadows * 3.0;
        self.afloat.extend(parts.iter().map(|part| part.shadow(fall, 5.0, 0.35)));
        self.afloat.extend(parts);
        parts.iter().step_by(2).for_each(|part| self.cast_shadow(part, 0.3));
    }

    /// Leaves or petals that have come to rest in the shallows.
    pub(super) fn fallen(&mut self) {
        for _ in 0..if self.season == Season::Spring { 30 } else { 12 } {
            let at = self.water.size * Vec2::new(self.rng.unit(), self.rng.unit());
            let along = any_direction(&mut self.rng) * self.rng.between(12.0, 19.0);
            if self.rng.chance(self.water.depth(at) * 1.3) || !self.shows(4.0) {
                continue;
            }
            let (along, colours) = match self.season {
                Season::Spring => (along * 0.75, self.shade_of(&CHERRIES, 1.1)),
                Season::Summer => (along, [self.blossom, (self.blossom + 2.0) / 3.0]),
                Season::Autumn => {
                    self.maple_leaf(at, along * 1.2);
                    continue;
                }
            };
            self.float_as_one(&[Thing::blade(
                at,
                along,
                along.length() * 0.26,
                0.3,
                0.45,
                colours,
            )]);
        }
    }
}
