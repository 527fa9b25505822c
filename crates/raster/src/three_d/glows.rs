//! Light in the air: halos, rings and beams. It is added to a tile once its surfaces are shaded.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use super::bins::Bins;
use super::projection::{NEAR, Projection};
use super::sample::FULL;
use super::tile::{BLOCK_WIDTH, COLUMNS, TILE, Tile, fade, splat};
use super::{Beam, Halo};

/// Anything thinner than this many pixels is drawn this thick and fainter, so that it does not flicker.
const THINNEST: f32 = 1.6;
/// Less light than this is lost in the dither.
const FAINTEST: f32 = 0.4 / 255.0;
/// A beam fades out as an end comes this near to the eye.
const NEAREST_BEAM: f32 = 1.0;

#[derive(Clone, Copy)]
enum Shape {
    Disc,
    Ring,
    /// Each of these has its value in the middle, and what is added to that at the second end.
    Streak {
        half: Vec2,
        radius: [f32; 2],
        nearness: [f32; 2],
    },
}

/// One glow, on the screen.
#[derive(Clone, Copy)]
struct Spot {
    shape: Shape,
    centre: Vec2,
    /// Half the size of a box round it.
    reach: Vec2,
    depth: f32,
    /// It fades out over this distance as a surface comes in front of it.
    thickness: f32,
    colour: Vec3,
}

#[derive(Default)]
pub(super) struct Glows {
    spots: Vec<Spot>,
    bins: Bins,
}

impl Glows {
    pub(super) fn reserve(&mut self) {
        self.spots.reserve(2048);
        self.bins.reserve(8192);
    }

    pub(super) fn clear(&mut self) {
        self.spots.clear();
    }

    pub(super) fn add_halo(&mut self, halo: &Halo, is_ring: bool, projection: &Projection) {
        let (centre, radii) =
            (projection.to_view.transform_point3(halo.centre), Vec2::from(halo.radii));
        let thickness = radii.max_element();
        if centre.z > NEAR && thickness > 0.0 && projection.may_show(halo.centre, thickness) {
            let exact = radii * (projection.focal_length / centre.z);
            let reach = exact.max(Vec2::splat(THINNEST));
            // Fading close to the eye keeps a halo from snapping off as it is passed.
            let strength = (centre.z / (1.5 * thickness)).min(1.0) * (exact / reach).min_element();
            self.spots.push(Spot {
                shape: if is_ring { Shape::Ring } else { Shape::Disc },
                centre: projection.to_screen(centre),
                reach,
                depth: centre.z,
                thickness,
                colour: halo.colour * (strength * clearness(centre, projection)),
            });
        }
    }

    pub(super) fn add_beam(&mut self, beam: &Beam, projection: &Projection) {
        let [from, to] = beam.ends.map(|end| projection.to_view.transform_point3(end));
        let (nearest, thickness) = (from.z.min(to.z), beam.radii[0].max(beam.radii[1]));
        let bound = 0.5 * from.distance(to) + thickness;
        if nearest <= NEAREST_BEAM
            || !projection.may_show(beam.ends[0].midpoint(beam.ends[1]), bound)
        {
            return;
        }
        let [start, end] = [from, to].map(|end| projection.to_screen(end));
        let exact = Vec2::from(beam.radii) * projection.focal_length / Vec2::new(from.z, to.z);
        let (radii, half) = (exact.max(Vec2::splat(THINNEST)), (end - start) / 2.0);
        let spread = |first: f32, second: f32| [(first + second) / 2.0, (second - first) / 2.0];
        let strength = ((nearest - NEAREST_BEAM) / 3.0).min(1.0) * (exact / radii).max_element();
        if half.length_squared() > 0.01 {
            let (radius, nearness) = (spread(radii.x, radii.y), spread(1.0 / from.z, 1.0 / to.z));
            self.spots.push(Spot {
                shape: Shape::Streak { half, radius, nearness },
                centre: start + half,
                reach: half.abs() + radii.max_element(),
                depth: 1.0 / nearness[0],
                thickness: thickness.max(0.2),
                colour: beam.colour * (strength * clearness(from.midpoint(to), projection)),
            });
        }
    }

    pub(super) fn sort(&mut self, size: [u32; 2]) {
        let last = Vec2::new(size[0] as f32, size[1] as f32) - 1.0;
        let pixel = |point: Vec2| point.clamp(Vec2::ZERO, last).to_array().map(|side| side as u16);
        self.bins
            .sort(&self.spots, size, |it| [it.centre - it.reach, it.centre + it.reach].map(pixel));
    }
}

fn clearness(point: Vec3, projection: &Projection) -> f32 {
    (1.0 - point.length_squared() / (projection.far * projection.far)).max(0.0)
}

impl<S: Simd, const BLOCKS: usize, const STRIP: usize> Tile<S, BLOCKS, STRIP> {
    #[inline(always)]
    pub(super) fn add_glows(&mut self, glows: &Glows) {
        for &index in glows.bins.tile(self.origin[0] / TILE, self.origin[1] / TILE) {
            self.add_spot(&glows.spots[index as usize]);
        }
    }

    #[inline(always)]
    fn add_spot(&mut self, spot: &Spot) {
        let centre = spot.centre - Vec2::new(self.origin[0] as f32, self.origin[1] as f32) - 0.5;
        let (scale, from_middle) = (spot.reach.recip(), centre - (TILE - 1) as f32 / 2.0);
        let strength = spot.colour.max_element();
        if let Shape::Streak { half, radius, nearness } = spot.shape {
            let (step, side) = (half / half.length_squared(), half.normalize().perp());
            let gap = from_middle.dot(side).abs() - side.abs().element_sum() * TILE as f32 / 2.0;
            if gap < radius[0] + radius[1].abs() {
                self.add_shape(
                    spot,
                    centre,
                    #[inline(always)]
                    |x, y| {
                        let along = (x * step.x + y * step.y).max(-1.0).min(1.0);
                        let aside = (x * side.x + y * side.y) / (along * radius[1] + radius[0]);
                        let shape = fade::<S>(aside * aside, 1.0)
                            * fade::<S>(along * along * along * along, 1.0);
                        (shape, (along * nearness[1] + nearness[0]).recip())
                    },
                );
            }
            return;
        }
        let gap =
            ((from_middle.abs() - TILE as f32 / 2.0).max(Vec2::ZERO) * scale).length_squared();
        let (left, depth) = ((1.0 - gap).max(0.0), S::f32s::splat(self.simd, spot.depth));
        if self.furthest < spot.depth - 0.8 * spot.thickness {
            return;
        }
        if let Shape::Ring = spot.shape {
            self.add_shape(
                spot,
                centre,
                #[inline(always)]
                |x, y| {
                    let off_rim = x * x * (scale.x * scale.x) + (y * y * (scale.y * scale.y) - 0.8);
                    (fade::<S>(off_rim * off_rim, 25.0), depth)
                },
            );
        } else if strength * left * left * left * left > FAINTEST {
            self.add_shape(
                spot,
                centre,
                #[inline(always)]
                |x, y| {
                    let shape =
                        fade::<S>(x * x * (scale.x * scale.x) + y * y * (scale.y * scale.y), 1.0);
                    (shape * shape, depth)
                },
            );
        }
    }

    /// `shape` gives the strength and the depth at an offset from the spot's centre.
    #[inline(always)]
    fn add_shape(
        &mut self,
        spot: &Spot,
        centre: Vec2,
        shape: impl Fn(S::f32s, S::f32s) -> (S::f32s, S::f32s),
    ) {
        let (colour, softness) = (splat(self.simd, spot.colour * FULL), 1.0 / spot.thickness);
        let span = |axis: usize, block: usize, count: usize| {
            let block = |pixel: f32| (pixel / block as f32) as i32;
            let (centre, reach) = (centre[axis], spot.reach[axis]);
            block(centre - reach).max(0) as usize
                ..(block(centre + reach) + 1).clamp(0, count as i32) as usize
        };
        let columns = span(0, BLOCK_WIDTH, COLUMNS);
        for row in span(1, Self::BLOCK_HEIGHT, Self::ROWS) {
            let y = self.ys[row] - centre.y;
            for column in columns.clone() {
                let (block, (shape, depth)) =
                    (row * COLUMNS + column, shape(self.xs[column] - centre.x, y));
                let behind = (self.depths[block] - depth) * softness;
                let strength = shape * (behind + 0.8).max(0.0).min(1.0);
                for (sum, &colour) in self.colours[block].iter_mut().zip(&colour) {
                    *sum += colour * strength;
                }
            }
        }
    }
}
