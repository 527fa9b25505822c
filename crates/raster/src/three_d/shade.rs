//! Turning a tile's surfaces into pixels. Each step is a short loop of its own over the tile,
//! which lets the CPU overlap the slow roots and divisions of several blocks.

use std::hint::black_box;

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use super::projection::Projection;
use super::sample::{FULL, fetch, filter};
use super::tile::{COLUMNS, STRIPS, Surface, TILE, Tile, Triple, fade, splat};
use super::{Air, PointLight, Shadow, Textures};
use crate::colour::BLACK;

/// Keeps divisions finite.
const TINY: f32 = 1e-12;
/// Rounding thresholds that differ within 4x2 pixels, so that dark gradients show no bands.
const DITHER: [f32; 8] = [0.125, 0.625, 0.25, 0.75, 0.875, 0.375, 0.8125, 0.3125];

/// How far above and below the horizon its glow is half as bright, as a slope.
const HORIZON_WIDTH: f32 = 0.26;
/// The share of a light that a shadow takes, and the part of its radius over which its edge is soft.
const SHADOW_DEPTH: f32 = 0.85;
const PENUMBRA: f32 = 0.35;

/// The lights and shadows of a scene, in view space.
#[derive(Default)]
pub(super) struct Lighting {
    pub(super) air: Air,
    pub(super) up: Vec3,
    lights: Vec<PointLight>,
    shadows: Vec<Caster>,
}

/// A shadow's rod, measured from the first light, and the wedge in which the shadow lies.
struct Caster {
    rod: Shadow,
    /// The wedge is near the plane through the light and the rod, and between two planes square to it.
    normal: Vec3,
    sides: [Vec3; 2],
    /// How near, as a share of the distance from the light.
    spread: f32,
}

impl Lighting {
    pub(super) fn reserve(&mut self) {
        self.lights.reserve(32);
        self.shadows.reserve(64);
    }

    pub(super) fn begin(&mut self, air: &Air, projection: &Projection) {
        (self.air, self.up) = (*air, projection.to_view.transform_vector3(Vec3::Y));
        self.lights.clear();
        self.shadows.clear();
    }

    pub(super) fn add_light(&mut self, light: &PointLight, projection: &Projection) {
        if self.lights.is_empty() || projection.may_show(light.position, light.range) {
            let position = projection.to_view.transform_point3(light.position);
            let colour = light.colour / (1.0 + self.air.wrap);
            self.lights.push(PointLight { position, colour, ..*light });
        }
    }

    pub(super) fn add_shadow(&mut self, shadow: &Shadow, projection: &Projection) {
        let Some(light) = self.lights.first() else { return };
        let ends = shadow.ends.map(|end| projection.to_view.transform_point3(end) - light.position);
        if ends[0].length() < light.range && ends[0] != ends[1] {
            let ([from, to], rod) = (ends, ends[1] - ends[0]);
            let nearest = (from - rod * (from.dot(rod) / rod.dot(rod)).clamp(-1.0, 0.0)).length();
            let (normal, spread) = (
                from.cross(to).normalize_or_zero(),
                (1.0 + PENUMBRA) * shadow.radius / (nearest + TINY),
            );
            let sides = [from.cross(normal), normal.cross(to)].map(Vec3::normalize_or_zero);
            self.shadows.push(Caster { rod: Shadow { ends, ..*shadow }, normal, sides, spread });
        }
    }

    /// Whether any light reaches into a box.
    #[inline(always)]
    pub(super) fn reaches(&self, low: Vec3, high: Vec3) -> bool {
        self.lights.iter().any(|light| light.reaches(low, high))
    }
}

impl PointLight {
    #[inline(always)]
    fn reaches(&self, low: Vec3, high: Vec3) -> bool {
        self.position.max(low).min(high).distance_squared(self.position) < self.range * self.range
    }
}

impl Caster {
    /// Whether it may shade a box with this centre and half size, which is so far from the light.
    #[inline(always)]
    fn may_touch(&self, centre: Vec3, half: Vec3, furthest: f32) -> bool {
        let is_within =
            |plane: Vec3, height: f32| height - plane.abs().dot(half) < self.spread * furthest;
        let [first, second] = self.sides;
        is_within(self.normal, self.normal.dot(centre).abs())
            && is_within(first, first.dot(centre))
            && is_within(second, second.dot(centre))
    }
}

#[inline(always)]
fn dot<S: Simd>(a: &Triple<S>, b: &Triple<S>) -> S::f32s {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn minus<S: Simd>(a: &Triple<S>, b: &Triple<S>) -> Triple<S> {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

impl<S: Simd, const BLOCKS: usize, const STRIP: usize> Tile<S, BLOCKS, STRIP> {
    #[inline(always)]
    pub(super) fn shade(&mut self, lighting: &Lighting, textures: &Textures) {
        if self.is_textured {
            // Asking for a few texels of every block at once overlaps the waits for memory.
            let texel = |surface: &Surface<S>, lane: usize| {
                textures.pairs[surface.texel[lane % S::i32s::LEN] as usize][0]
            };
            let few = |surface| texel(surface, 0) ^ texel(surface, 6) ^ texel(surface, 9);
            black_box(self.surfaces.iter().fold(0, |sum, surface| sum ^ few(surface)));
        }
        for strip in 0..STRIPS {
            let (low, high) = self.place_pixels(strip);
            let mut is_lit = false;
            for (index, light) in lighting.lights.iter().enumerate() {
                if self.is_lit && light.reaches(low, high) {
                    self.add_light(strip, light, lighting.air.wrap, is_lit);
                    is_lit = true;
                    if index == 0 {
                        self.add_shadows(strip, &lighting.shadows, light, [low, high]);
                    }
                }
            }
            self.add_surfaces(strip, is_lit);
            if self.is_textured {
                self.add_textures(strip, textures);
            }
            self.add_fog(strip, lighting);
        }
    }

    /// Finds where each pixel of a strip is in space, and returns a box round them all.
    #[inline(always)]
    fn place_pixels(&mut self, strip: usize) -> (Vec3, Vec3) {
        let zero = S::f32s::splat(self.simd, 0.0);
        let (mut nearest, mut furthest) = (zero + f32::MAX, zero);
        let rows = Self::rows_of(strip);
        for row in rows.clone() {
            let y = self.ys[row] * self.ray_step + self.ray[1];
            for column in 0..COLUMNS {
                let block = row * COLUMNS + column;
                let depth = self.nearness[block].recip();
                let x = self.xs[column] * self.ray_step + self.ray[0];
                self.positions[block % STRIP] = [x * depth, y * depth, depth];
                self.depths[block] = depth;
                (nearest, furthest) = (nearest.min(depth), furthest.max(depth));
            }
        }
        let ray = |x: usize, row: usize| {
            let pixel = Vec2::new(x as f32, (row * Self::BLOCK_HEIGHT) as f32);
            (Vec2::from(self.ray) + pixel * self.ray_step).extend(1.0)
        };
        let (first, last) = (ray(0, rows.start), ray(TILE, rows.end));
        let (nearest, furthest) = (nearest.reduce_min(), furthest.reduce_max());
        self.furthest = self.furthest.max(furthest);
        ((first * nearest).min(first * furthest), (last * nearest).max(last * furthest))
    }

    /// Two loops, since the roots and divisions of one would leave the CPU waiting.
    #[inline(always)]
    fn add_light(&mut self, strip: usize, light: &PointLight, wrap: f32, adds: bool) {
        let (source, colour) = (splat(self.simd, light.position), splat(self.simd, light.colour));
        let range_scale = 1.0 / (light.range * light.range);
        for (block, noted) in Self::blocks_of(strip).zip(&mut self.scratch) {
            let toward = minus::<S>(&source, &self.positions[block % STRIP]);
            let squared = dot::<S>(&toward, &toward) + TINY;
            *noted = [squared, squared.sqrt(), dot::<S>(&self.surfaces[block].normal, &toward)];
        }
        for (block, &[squared, distance, facing]) in Self::blocks_of(strip).zip(&self.scratch) {
            let facing = (facing + distance * wrap).max(0.0);
            let spreading = distance * (squared * light.falloff + 1.0);
            let strength = facing * fade::<S>(squared, range_scale) / spreading;
            for (sum, &colour) in self.colours[block].iter_mut().zip(&colour) {
                *sum = if adds { *sum + colour * strength } else { colour * strength };
            }
        }
    }

    /// Adds those that may fall in a box round the strip.
    #[inline(always)]
    fn add_shadows(
        &mut self,
        strip: usize,
        shadows: &[Caster],
        light: &PointLight,
        [low, high]: [Vec3; 2],
    ) {
        let (low, high) = (
            (low - light.position).max(Vec3::splat(-light.range)),
            (high - light.position).min(Vec3::splat(light.range)),
        );
        let (centre, half) = (low.midpoint(high), (high - low) / 2.0);
        let furthest = (centre.abs() + half).length().min(light.range);
        for shadow in shadows {
            if shadow.may_touch(centre, half, furthest) {
                self.add_shadow(strip, &shadow.rod, light.position);
            }
        }
    }

    /// Dims the light by how closely its ray to each pixel passes the shadow's rod.
    #[inline(always)]
    fn add_shadow(&mut self, strip: usize, shadow: &Shadow, light: Vec3) {
        let (start, rod) = (shadow.ends[0], shadow.ends[1] - shadow.ends[0]);
        let (start_start, start_rod, rod_rod) = (start.dot(start), start.dot(rod), rod.dot(rod));
        let [inner, outer] =
            [1.0 - PENUMBRA, 1.0 + PENUMBRA].map(|it| it * it * shadow.radius * shadow.radius);
        let [light, start, rod] =
            [splat(self.simd, light), splat(self.simd, start), splat(self.simd, rod)];
        for block in Self::blocks_of(strip) {
            let ray = minus::<S>(&self.positions[block % STRIP], &light);
            let (ray_ray, ray_start, ray_rod) =
                (dot::<S>(&ray, &ray) + TINY, dot::<S>(&ray, &start), dot::<S>(&ray, &rod));
            let along = (ray_rod * ray_start - ray_ray * start_rod)
                / (ray_ray * rod_rod - ray_rod * ray_rod).max(TINY);
            let along = along.max(0.0).min(1.0);
            let ray_point = ray_rod * along + ray_start;
            let out = (ray_point / ray_ray).max(0.0).min(1.0);
            let apart = (along * rod_rod + 2.0 * start_rod) * along
                + start_start
                + (out * ray_ray - ray_point * 2.0) * out;
            let left = ((apart - outer) * (SHADOW_DEPTH / (outer - inner)) + 1.0)
                .max(1.0 - SHADOW_DEPTH)
                .min(1.0);
            let colour = &mut self.colours[block];
            *colour = [colour[0] * left, colour[1] * left, colour[2] * left];
        }
    }

    /// Turns the light that falls on each pixel into the light that leaves it.
    #[inline(always)]
    fn add_surfaces(&mut self, strip: usize, is_lit: bool) {
        let blocks = Self::blocks_of(strip);
        for (colour, surface) in self.colours[blocks.clone()].iter_mut().zip(&self.surfaces[blocks])
        {
            for (channel, colour) in colour.iter_mut().enumerate() {
                let glow = surface.glow[channel];
                *colour = if is_lit { surface.tint[channel] * *colour + glow } else { glow };
            }
        }
    }

    #[inline(always)]
    fn add_textures(&mut self, strip: usize, textures: &Textures) {
        for (surface, corners) in self.surfaces[Self::blocks_of(strip)].iter().zip(&mut self.texels)
        {
            fetch::<S>(&textures.pairs, &surface.texel, corners);
        }
        for (block, corners) in Self::blocks_of(strip).zip(&self.texels) {
            let (texel, colour) =
                (filter::<S>(corners, self.surfaces[block].between), &mut self.colours[block]);
            *colour = [colour[0] * texel[0], colour[1] * texel[1], colour[2] * texel[2]];
        }
    }

    #[inline(always)]
    fn add_fog(&mut self, strip: usize, Lighting { air, up, .. }: &Lighting) {
        // Complete just short of the far distance, whatever the rounding.
        let (fog, scale) = (splat(self.simd, air.fog * FULL), 1.001 / (air.far * air.far));
        let white = if self.is_textured { 1.0 } else { FULL };
        for row in Self::rows_of(strip) {
            let rise = ((self.ys[row] * self.ray_step + self.ray[1]) * up.y + up.z) / HORIZON_WIDTH;
            let (band, horizon) = ((rise * rise + 1.0).recip(), air.horizon * FULL);
            let horizon = [band * horizon.x, band * horizon.y, band * horizon.z];
            for block in row * COLUMNS..(row + 1) * COLUMNS {
                let position = &self.positions[block % STRIP];
                let clearness = fade::<S>(dot::<S>(position, position), scale);
                let (kept, lost) = (clearness * white, -clearness + 1.0);
                for (channel, colour) in self.colours[block].iter_mut().enumerate() {
                    *colour = *colour * kept + (horizon[channel] * lost + fog[channel]) * lost;
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn pack(&self, shoulder: f32, packed: &mut [S::u32s; BLOCKS]) {
        let white = FULL * 2.0 / (1.0 + (1.0 - 4.0 * shoulder).sqrt());
        let (slope, bend) = (255.0 / FULL, -255.0 * shoulder / (FULL * FULL));
        let (colours, packed) = (self.colours.chunks(COLUMNS), packed.chunks_mut(COLUMNS));
        for (row, (colours, packed)) in colours.zip(packed).enumerate() {
            let first = row * S::f32s::LEN;
            let dither = S::f32s::from_fn(self.simd, |lane| DITHER[(first + lane) % DITHER.len()]);
            for (colour, packed) in colours.iter().zip(packed) {
                let mut pixels = S::u32s::splat(self.simd, BLACK.word());
                for (&channel, shift) in colour.iter().zip([16, 8, 0]) {
                    let channel = channel.min(white);
                    let level = channel * (channel * bend + slope) + dither;
                    pixels |= level.to_int::<S::i32s>().cast_unsigned() << shift;
                }
                *packed = pixels;
            }
        }
    }
}
