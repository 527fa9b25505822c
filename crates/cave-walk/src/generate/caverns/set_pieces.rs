//! What is solid in each kind of chamber, and the logs between them.

use alloc::vec::Vec;
use core::f32::consts::PI;

use glam::Vec3;
use sim_kit::{Rng, math};

use super::course::{Chamber, either_way};
use super::dripstone::{add_column, any_way};
use super::hollow::{CHASM_HALF_LENGTH, Hollow};
use super::solids::{add_pipe, add_rings, add_turned};
use crate::generate::sheet::{DRIPSTONE, FLOOR, FOLIAGE, LUMINOUS, TIMBER};
use crate::heading::above;
use crate::{Mesh, Sight};

const ROD: [[f32; 2]; 2] = [[0.0, 1.0], [1.0, 1.0]];

struct Builder<'a> {
    mesh: &'a mut Mesh,
    hollow: &'a Hollow<'a>,
    chamber: &'a Chamber,
    rng: &'a mut Rng,
}

pub(super) fn build(mesh: &mut Mesh, hollow: &Hollow, chamber: &Chamber, rng: &mut Rng) {
    let mut builder = Builder { mesh, hollow, chamber, rng };
    match chamber.sight {
        Sight::Lake => builder.islets(),
        Sight::Daylight => builder.pines(),
        Sight::Bridge => builder.bridge(),
        Sight::Crystals => builder.crystals(),
        Sight::Pillars => builder.pillars(),
        Sight::Toadstools => builder.toadstools(),
        Sight::Ruins => builder.ruins(),
        Sight::Bones => builder.bones(),
        Sight::GlowWorms | Sight::Waterfall => {}
    }
}

/// A log from wall to wall, too high to step over, at each bend that has no side passage.
pub(super) fn lay_logs(mesh: &mut Mesh, hollow: &Hollow, rng: &mut Rng) {
    for &z in &hollow.course.bare_bends {
        let slice = hollow.slice(z);
        let half = Vec3::new(1.0, 0.0, rng.between(-0.15, 0.15)) * (slice.half_width + 2.0);
        let middle = above(slice.middle, 0.3);
        let knot = |step: i8| {
            let share = f32::from(step) / 4.0;
            (
                middle + half * share + any_way(rng) * 0.07,
                0.28 + 0.05 * share + rng.between(-0.02, 0.02),
            )
        };
        add_pipe::<8>(mesh, &(-4..=4).map(knot).collect::<Vec<_>>(), Vec3::Y, TIMBER);
        for share in [-0.5, 0.46, 0.56] {
            let root = middle + half * share;
            let tip = above(root, rng.between(0.7, 1.2)) + any_way(rng) * 0.4;
            add_turned::<5>(
                mesh,
                [root, tip],
                &[[0.0, 1.0], [0.8, 0.5], [1.0, 0.0]],
                0.12,
                Vec3::X,
                TIMBER,
            );
        }
    }
}

impl Builder<'_> {
    /// The floor so far toward the chamber's sight, and so far ahead of its middle.
    fn ground(&self, aside: f32, ahead: f32) -> Vec3 {
        let place = self.chamber.centre + Vec3::new(aside * self.chamber.side, 0.0, ahead);
        place.with_y(self.hollow.slice(place.z).floor(place.x))
    }

    fn column(&mut self, aside: f32, ahead: f32, girth: f32) {
        if let Some(ends) = self.hollow.floor_and_roof(self.ground(aside, ahead)) {
            add_column(self.mesh, ends, girth, self.rng);
        }
    }

    /// A column that stands in the water, and small crystals on its shores.
    fn islets(&mut self) {
        self.column(7.5, 3.0, 1.1);
        for [aside, ahead, size] in [[5.2, 1.5, 1.7], [9.0, -4.0, 1.2], [3.8, 11.0, 1.4]] {
            self.cluster(self.ground(aside, ahead), size);
        }
    }

    fn pines(&mut self) {
        const TIER: [[f32; 2]; 3] = [[0.08, 0.0], [0.0, 1.0], [1.0, 0.0]];
        for [aside, ahead, height] in [[5.6, 4.2, 6.4], [4.2, 5.6, 3.6], [7.0, 2.4, 4.4]] {
            let (foot, height) = (self.ground(aside, ahead), height * self.rng.between(0.9, 1.1));
            let trunk = [above(foot, -0.3), above(foot, 0.4 * height)];
            add_turned::<6>(self.mesh, trunk, &ROD, 0.025 * height, Vec3::X, TIMBER);
            for tier in 0..6_u8 {
                let share = f32::from(tier) / 6.0;
                let base = above(foot, height * (0.16 + 0.72 * share));
                let ends = [base, above(base, 0.25 * height) + any_way(self.rng) * 0.06];
                let girth = height * (0.21 - 0.17 * share);
                add_turned::<8>(self.mesh, ends, &TIER, girth, any_way(self.rng), FOLIAGE);
            }
        }
    }

    /// A level deck, which is thin in the middle and springs from far down the chasm's sides.
    fn bridge(&mut self) {
        const STEPS: i8 = 8;
        let section = |step: i8| {
            let share = f32::from(step) / f32::from(STEPS);
            let (middle, out) = (Vec3::Z * (share * (CHASM_HALF_LENGTH + 3.2)), share * share);
            let mut point = |across: f32, down: f32| {
                let half_width = 1.1 + 1.9 * out * out + self.rng.between(0.0, 0.16);
                self.chamber.centre + middle + Vec3::new(across * half_width, 0.1 - down, 0.0)
            };
            // Its ends dip under the floor.
            let (top, depth) =
                (if step.abs() == STEPS { 0.15 } else { 0.0 }, 0.8 + 3.5 * out + 7.0 * out * out);
            let [right, left] = [point(-1.0, top), point(1.0, top)];
            let under = [(1.1, 0.35 * depth), (0.45, depth), (-0.45, depth), (-1.1, 0.35 * depth)];
            let [a, b, c, d] = under.map(|(across, down)| point(across, down));
            [right, left, a, b, c, d, right]
        };
        let sections: Vec<_> = (-STEPS..=STEPS).map(section).collect();
        add_rings(self.mesh, &sections, FLOOR);
        for [aside, ahead] in [[9.5, -3.0], [8.5, 4.0], [6.0, 0.5]] {
            self.column(aside, ahead, 0.9);
        }
    }

    fn crystals(&mut self) {
        let clusters = [[6.6, 4.0, 6.5], [7.5, -4.0, 3.8], [5.0, 11.0, 2.8], [-6.5, 10.5, 3.6]];
        for [aside, ahead, size] in clusters.into_iter().chain([[4.0, -0.5, 1.3], [4.5, -9.0, 1.6]])
        {
            self.cluster(self.ground(aside, ahead), size);
        }
    }

    fn cluster(&mut self, root: Vec3, size: f32) {
        const PRISM: [[f32; 2]; 4] = [[0.0, 0.7], [0.4, 0.87], [0.8, 1.0], [1.0, 0.0]];
        for index in 0..8 {
            let stray =
                any_way(self.rng) * if index == 0 { 0.25 } else { self.rng.between(0.5, 1.0) };
            let length = size * if index == 0 { 1.0 } else { self.rng.between(0.25, 0.7) };
            let foot = above(root + stray * (0.16 * size), -0.25);
            let ends = [foot, foot + (Vec3::Y + stray * 0.6).normalize() * (length + 0.25)];
            add_turned::<6>(self.mesh, ends, &PRISM, 0.04 + 0.1 * length, stray, LUMINOUS);
        }
    }

    fn pillars(&mut self) {
        for (row, aside) in (-2..=2_i8).flat_map(|row| [-9.5, -5.2, 5.2, 9.5].map(|it| (row, it))) {
            let ahead = 5.5 * f32::from(row) + self.rng.between(-1.8, 1.8);
            let [shift, girth] = [[1.0, 1.18], [0.4, 0.85]].map(|[a, b]| self.rng.between(a, b));
            self.column(aside * shift, ahead, girth);
        }
    }

    fn toadstools(&mut self) {
        let large = [[6.0, 4.0, 7.2], [-6.0, 8.5, 6.0], [-6.8, -2.5, 6.4], [6.4, -6.5, 5.6]];
        for [aside, ahead, height] in large {
            self.toadstool(self.ground(aside, ahead), height);
        }
        for _ in 0..12 {
            let aside = either_way(self.rng) * self.rng.between(4.4, 9.0);
            let [ahead, height] = [[-11.0, 12.0], [0.9, 3.2]].map(|[a, b]| self.rng.between(a, b));
            self.toadstool(self.ground(aside, ahead), height);
        }
    }

    fn toadstool(&mut self, foot: Vec3, height: f32) {
        const GILLS: [[f32; 2]; 3] = [[0.3, 0.0], [0.16, 0.55], [0.0, 1.0]];
        const CAP: [[f32; 2]; 5] = [[0.0, 1.0], [0.3, 0.94], [0.66, 0.7], [0.92, 0.34], [1.0, 0.0]];
        let lean = any_way(self.rng) * (0.13 * height);
        let ring = |[share, radius]: [f32; 2]| {
            (above(foot, share * height - 0.2) + lean * (share * share), radius * height)
        };
        let stalk =
            [[0.0, 0.09], [0.15, 0.055], [0.45, 0.04], [0.75, 0.036], [1.0, 0.05]].map(ring);
        add_pipe::<7>(self.mesh, &stalk, Vec3::X, DRIPSTONE);
        let up = (Vec3::Y * height + lean * 1.3) * 0.2;
        let (ends, girth) = ([stalk[4].0 - up * 0.35, stalk[4].0 + up * 0.65], 0.36 * height);
        add_turned::<15>(self.mesh, ends, &GILLS, girth, Vec3::X, LUMINOUS);
        add_turned::<15>(self.mesh, ends, &CAP, girth, Vec3::X, LUMINOUS);
    }

    /// Two rows of square piers. Every other pair still bears its arch.
    fn ruins(&mut self) {
        const HALF_SPAN: f32 = 4.3;
        const SPRINGING: f32 = 4.6;
        const PIER: [[f32; 2]; 7] = [
            [0.0, 1.4],
            [0.22, 1.4],
            [0.22, 1.0],
            [0.93, 1.0],
            [0.93, 1.35],
            [1.0, 1.35],
            [1.0, 0.0],
        ];
        for row in -2..=2_i8 {
            let (middle, is_whole) =
                (self.chamber.centre + Vec3::Z * (4.8 * f32::from(row)), row % 2 == 0);
            for side in [-1.0, 1.0] {
                let foot = middle + Vec3::X * (side * HALF_SPAN);
                let ends = [above(foot, -0.5), above(foot, SPRINGING)];
                add_turned::<5>(
                    self.mesh,
                    ends,
                    if is_whole { &PIER } else { &PIER[..3] },
                    0.62,
                    Vec3::Z,
                    DRIPSTONE,
                );
                if !is_whole {
                    self.stump(above(foot, 0.5));
                }
            }
            if is_whole {
                let voussoir = |step: u8| {
                    let (sin, cos) = math::sin_cos(PI * f32::from(step) / 14.0);
                    (above(middle, SPRINGING - 0.1) + Vec3::new(cos, sin, 0.0) * HALF_SPAN, 0.6)
                };
                add_pipe::<5>(
                    self.mesh,
                    &(0..=14).map(voussoir).collect::<Vec<_>>(),
                    Vec3::Z,
                    DRIPSTONE,
                );
            }
        }
    }

    /// A pier that has broken off, aslant.
    fn stump(&mut self, foot: Vec3) {
        let (top, slant) = (above(foot, self.rng.between(0.9, 2.6)), any_way(self.rng) * 0.8);
        let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 1.0]]
            .map(|[x, z]| Vec3::new(x, 0.0, z) * 0.44);
        let rings = [
            corners.map(|it| foot + it),
            corners.map(|it| above(top + it, it.dot(slant))),
            [above(top, 0.3); 5],
        ];
        add_rings(self.mesh, &rings, DRIPSTONE);
    }

    /// Ribs that curve over the way from a spine.
    fn bones(&mut self) {
        const RIBS: i8 = 4;
        let mut spine = Vec::new();
        for rib in -RIBS..=RIBS {
            let share = f32::from(rib) / f32::from(RIBS);
            let middle = self.chamber.centre + Vec3::Z * (9.0 * share);
            let (half_span, height) = (5.4 - 1.2 * share * share, 7.8 - 2.2 * share * share);
            for side in [-1.0, 1.0] {
                let joint = |step: u8| {
                    let along = f32::from(step) / 9.0;
                    let (sin, cos) = math::sin_cos(0.64 * PI * along);
                    let (up, sweep) = (height * (cos + 0.4) / 1.4 - 0.2, -1.3 * along * along);
                    (
                        middle + Vec3::new(side * half_span * sin, up, sweep),
                        0.3 - 0.2 * along * along,
                    )
                };
                add_pipe::<6>(
                    self.mesh,
                    &(0..=9).map(joint).collect::<Vec<_>>(),
                    Vec3::Z,
                    DRIPSTONE,
                );
            }
            let top = above(middle, height - 0.1);
            spine.extend([
                (top - Vec3::Z * 1.1, 0.26),
                (top - Vec3::Z * 0.4, 0.62),
                (top + Vec3::Z * 0.4, 0.55),
            ]);
            let fin = [top, top + Vec3::new(0.0, 1.7, 0.6)];
            add_turned::<5>(self.mesh, fin, &[[0.0, 1.0], [1.0, 0.0]], 0.34, Vec3::X, DRIPSTONE);
        }
        let last = spine.len() - 1;
        (spine[0].1, spine[last].1) = (0.0, 0.0);
        add_pipe::<7>(self.mesh, &spine, Vec3::Y, DRIPSTONE);
    }
}
