//! Turning a tile's surfaces into pixels. Each step is a short loop of its own over the tile,
//! which lets the CPU overlap the slow roots and divisions of several blocks.

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};
use glam::{Vec2, Vec3};

use super::geometry::{NEAR, Projection};
use super::sample::{FULL, fetch, filter};
use super::tile::{
    BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS, COLUMNS, ROWS, STRIP, Surface, TILE, Tile, Triple,
};
use super::{Air, Halo, PointLight, Shadow, Textures};
use crate::colour::BLACK;

/// Keeps divisions finite.
const TINY: f32 = 1e-12;
/// Rounding thresholds that differ within a block, so that dark gradients show no bands.
const DITHER: [f32; 8] = [0.125, 0.625, 0.25, 0.75, 0.875, 0.375, 0.8125, 0.3125];

/// A halo on the screen.
#[derive(Clone, Copy)]
struct Spot {
    centre: Vec2,
    radii: Vec2,
    depth: f32,
    /// It fades out over this distance as a surface comes in front of it.
    thickness: f32,
    colour: Vec3,
}

/// The lights, shadows and halos of a scene, in view space.
#[derive(Default)]
pub(super) struct Lighting {
    air: Air,
    up: Vec3,
    lights: Vec<PointLight>,
    shadows: Vec<Shadow>,
    spots: Vec<Spot>,
}

impl Lighting {
    pub(super) fn reserve(&mut self) {
        self.lights.reserve(32);
        self.shadows.reserve(32);
        self.spots.reserve(256);
    }

    pub(super) fn begin(&mut self, air: &Air, projection: &Projection) {
        (self.air, self.up) = (*air, projection.to_view.transform_vector3(Vec3::Y));
        self.lights.clear();
        self.shadows.clear();
        self.spots.clear();
    }

    pub(super) fn add_light(&mut self, light: &PointLight, projection: &Projection) {
        if projection.may_show(light.position, light.range) {
            let position = projection.to_view.transform_point3(light.position);
            let colour = light.colour / (1.0 + self.air.wrap);
            self.lights.push(PointLight { position, colour, ..*light });
        }
    }

    pub(super) fn add_shadow(&mut self, shadow: &Shadow, projection: &Projection) {
        if projection.may_show(shadow.centre, shadow.radius) {
            let centre = projection.to_view.transform_point3(shadow.centre);
            self.shadows.push(Shadow { centre, ..*shadow });
        }
    }

    pub(super) fn add_halo(&mut self, halo: &Halo, projection: &Projection) {
        let (centre, radii) =
            (projection.to_view.transform_point3(halo.centre), Vec2::from(halo.radii));
        let thickness = radii.max_element();
        if centre.z > NEAR && thickness > 0.0 && projection.may_show(halo.centre, thickness) {
            let clearness =
                (1.0 - centre.length_squared() / (self.air.far * self.air.far)).max(0.0);
            // Fading close to the eye keeps a halo from snapping off as it is passed.
            let strength = clearness * (centre.z / (1.5 * thickness)).min(1.0);
            self.spots.push(Spot {
                centre: projection.to_screen(centre),
                radii: (radii * (projection.focal_length / centre.z)).max(Vec2::splat(0.01)),
                depth: centre.z,
                thickness,
                colour: halo.colour * strength,
            });
        }
    }
}

#[inline(always)]
fn dot<S: Simd>(a: &Triple<S>, b: &Triple<S>) -> f32x8<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn splat<S: Simd>(simd: S, vector: Vec3) -> Triple<S> {
    [f32x8::splat(simd, vector.x), f32x8::splat(simd, vector.y), f32x8::splat(simd, vector.z)]
}

#[inline(always)]
fn minus<S: Simd>(a: &Triple<S>, b: &Triple<S>) -> Triple<S> {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// 1 where `squared` is 0, easing to 0 where `squared * scale` is 1.
#[inline(always)]
fn fade<S: Simd>(squared: f32x8<S>, scale: f32) -> f32x8<S> {
    let left = (squared * -scale + 1.0).max(0.0);
    left * left
}

impl<S: Simd> Tile<S> {
    #[inline(always)]
    pub(super) fn shade(&mut self, lighting: &Lighting, textures: &Textures) {
        // Asking for a few texels of every block at once overlaps the waits for memory.
        let texel =
            |surface: &Surface<S>, lane: usize| textures.pairs[surface.texel[lane] as usize][0];
        black_box(
            self.surfaces
                .iter()
                .fold(0, |sum, surface| sum ^ texel(surface, 0) ^ texel(surface, 6)),
        );
        for strip in 0..BLOCKS / STRIP {
            let blocks = strip * STRIP..(strip + 1) * STRIP;
            let (low, high) = self.place_pixels(blocks.clone());
            let within = |point: Vec3, range: f32| {
                point.max(low).min(high).distance_squared(point) < range * range
            };
            for light in &lighting.lights {
                if within(light.position, light.range) {
                    self.add_light(blocks.clone(), light, lighting.air.wrap);
                }
            }
            for shadow in &lighting.shadows {
                if within(shadow.centre, shadow.radius) {
                    self.add_shadow(blocks.clone(), shadow, lighting.up);
                }
            }
            self.add_textures_and_fog(blocks, textures, &lighting.air);
        }
        let middle = Vec2::new(self.origin[0] as f32, self.origin[1] as f32) + TILE as f32 / 2.0;
        for spot in &lighting.spots {
            if (spot.centre - middle).abs().cmplt(spot.radii + TILE as f32 / 2.0).all() {
                self.add_halo(spot);
            }
        }
        self.pack(lighting.air.shoulder);
    }

    /// Finds where each pixel of a strip is in space, and returns a box round them all.
    #[inline(always)]
    fn place_pixels(&mut self, blocks: Range<usize>) -> (Vec3, Vec3) {
        let zero = f32x8::splat(self.simd, 0.0);
        let (mut nearest, mut furthest) = (zero + f32::MAX, zero);
        let rows = blocks.start / COLUMNS..blocks.end / COLUMNS;
        for row in rows.clone() {
            let y = self.ys[row] * self.ray_step + self.ray[1];
            for column in 0..COLUMNS {
                let block = row * COLUMNS + column;
                let depth = self.nearness[block].recip();
                let x = self.xs[column] * self.ray_step + self.ray[0];
                self.positions[block] = [x * depth, y * depth, depth];
                self.colours[block] = [zero; 3];
                (nearest, furthest) = (nearest.min(depth), furthest.max(depth));
            }
        }
        let ray = |x: usize, row: usize| {
            let pixel = Vec2::new(x as f32, (row * BLOCK_HEIGHT) as f32);
            (Vec2::from(self.ray) + pixel * self.ray_step).extend(1.0)
        };
        let (first, last) = (ray(0, rows.start), ray(TILE, rows.end));
        let (nearest, furthest) = (nearest.reduce_min(), furthest.reduce_max());
        ((first * nearest).min(first * furthest), (last * nearest).max(last * furthest))
    }

    /// Two loops, since the roots and divisions of one would leave the CPU waiting.
    #[inline(always)]
    fn add_light(&mut self, blocks: Range<usize>, light: &PointLight, wrap: f32) {
        let (source, colour) = (splat(self.simd, light.position), splat(self.simd, light.colour));
        let range_scale = 1.0 / (light.range * light.range);
        for (block, noted) in blocks.clone().zip(&mut self.scratch) {
            let toward = minus(&source, &self.positions[block]);
            let squared = dot(&toward, &toward) + TINY;
            *noted = [squared, squared.sqrt(), dot(&self.surfaces[block].normal, &toward)];
        }
        for (block, &[squared, distance, facing]) in blocks.zip(&self.scratch) {
            let facing = (facing + distance * wrap).max(0.0);
            let spreading = distance * (squared * light.falloff + 1.0);
            let strength = facing * fade(squared, range_scale) / spreading;
            for (sum, &colour) in self.colours[block].iter_mut().zip(&colour) {
                *sum += colour * strength;
            }
        }
    }

    #[inline(always)]
    fn add_shadow(&mut self, blocks: Range<usize>, shadow: &Shadow, up: Vec3) {
        let (centre, up) = (splat(self.simd, shadow.centre), splat(self.simd, up));
        let scale = 1.0 / (shadow.radius * shadow.radius);
        for block in blocks {
            let (offset, colour) =
                (minus(&self.positions[block], &centre), &mut self.colours[block]);
            let height = dot(&offset, &up);
            let squared = dot(&offset, &offset) + height * height * 8.0;
            let left = fade(squared, scale) * -shadow.darkness + 1.0;
            *colour = [colour[0] * left, colour[1] * left, colour[2] * left];
        }
    }

    #[inline(always)]
    fn add_textures_and_fog(&mut self, blocks: Range<usize>, textures: &Textures, air: &Air) {
        for (surface, corners) in self.surfaces[blocks.clone()].iter().zip(&mut self.texels) {
            *corners = fetch(self.simd, &textures.pairs, &surface.texel);
        }
        for ((block, corners), texel) in blocks.clone().zip(&self.texels).zip(&mut self.scratch) {
            *texel = filter(corners, self.surfaces[block].between);
        }
        // Complete just short of the far distance, whatever the rounding.
        let (fog, scale) = (splat(self.simd, air.fog * FULL), 1.001 / (air.far * air.far));
        for (block, texel) in blocks.zip(&self.scratch) {
            let (surface, colour) = (&self.surfaces[block], &mut self.colours[block]);
            let clearness = fade(dot(&self.positions[block], &self.positions[block]), scale);
            for channel in 0..3 {
                let light = surface.tint[channel] * colour[channel] + surface.glow[channel];
                colour[channel] =
                    (texel[channel] * light - fog[channel]) * clearness + fog[channel];
            }
        }
    }

    #[inline(always)]
    fn add_halo(&mut self, spot: &Spot) {
        let centre = spot.centre - Vec2::new(self.origin[0] as f32, self.origin[1] as f32) - 0.5;
        let (scale, colour) = (spot.radii.recip(), splat(self.simd, spot.colour * FULL));
        let span = |axis: usize, block: usize, count: usize| {
            let block = |pixel: f32| (pixel / block as f32) as usize;
            let (centre, radius) = (centre[axis], spot.radii[axis]);
            block(centre - radius)..block(centre + radius).min(count - 1) + 1
        };
        for row in span(1, BLOCK_HEIGHT, ROWS) {
            let y = (self.ys[row] - centre.y) * scale.y;
            for column in span(0, BLOCK_WIDTH, COLUMNS) {
                let (block, x) = (row * COLUMNS + column, (self.xs[column] - centre.x) * scale.x);
                let behind = (self.positions[block][2] - spot.depth) * (1.0 / spot.thickness);
                let shape = fade(x * x + y * y, 1.0);
                let strength = shape * shape * (behind + 0.8).max(0.0).min(1.0);
                for (sum, &colour) in self.colours[block].iter_mut().zip(&colour) {
                    *sum += colour * strength;
                }
            }
        }
    }

    #[inline(always)]
    fn pack(&mut self, shoulder: f32) {
        let white = FULL * 2.0 / (1.0 + (1.0 - 4.0 * shoulder).sqrt());
        let (slope, bend) = (255.0 / FULL, -255.0 * shoulder / (FULL * FULL));
        let dither = f32x8::simd_from(self.simd, DITHER);
        for (row, colours) in self.colours.as_chunks::<COLUMNS>().0.iter().enumerate() {
            for (column, colour) in colours.iter().enumerate() {
                let mut pixels = u32x8::splat(self.simd, BLACK.word());
                for (&channel, shift) in colour.iter().zip([16, 8, 0]) {
                    let channel = channel.min(white);
                    let level = channel * (channel * bend + slope) + dither;
                    pixels |= level.to_int::<i32x8<S>>().cast_unsigned() << shift;
                }
                let (upper, lower) = pixels.split();
                let (x, y) = (column * BLOCK_WIDTH, row * BLOCK_HEIGHT);
                upper.store_slice(&mut self.pixels[y][x..x + BLOCK_WIDTH]);
                lower.store_slice(&mut self.pixels[y + 1][x..x + BLOCK_WIDTH]);
            }
        }
    }
}
