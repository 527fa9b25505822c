//! Turning a tile's surfaces into pixels. Each step is a short loop of its own over the tile,
//! which lets the CPU overlap the slow roots and divisions of several blocks.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u16x16, u32x4, u32x8};
use glam::{Vec2, Vec3};

use super::geometry::{NEAR, Projection};
use super::tile::{BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS, COLUMNS, ROWS, TILE, Tile, Triple};
use super::{Air, Halo, Light, Shadow, Textures};
use crate::colour::OPAQUE;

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
    lights: Vec<Light>,
    shadows: Vec<Shadow>,
    spots: Vec<Spot>,
}

impl Lighting {
    pub(super) fn begin(&mut self, air: &Air, projection: &Projection) {
        (self.air, self.up) = (*air, projection.to_view.transform_vector3(Vec3::Y));
        self.lights.clear();
        self.shadows.clear();
        self.spots.clear();
    }

    pub(super) fn add_light(&mut self, light: &Light, projection: &Projection) {
        if projection.may_show(light.position, light.range) {
            let position = projection.to_view.transform_point3(light.position);
            let colour = light.colour / (1.0 + self.air.wrap);
            self.lights.push(Light { position, colour, ..*light });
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
        let (low, high) = self.place_pixels();
        let within = |point: Vec3, range: f32| {
            point.max(low).min(high).distance_squared(point) < range * range
        };
        for light in &lighting.lights {
            if within(light.position, light.range) {
                self.add_light(light, lighting.air.wrap);
            }
        }
        self.add_textures(textures);
        for shadow in &lighting.shadows {
            if within(shadow.centre, shadow.radius) {
                self.add_shadow(shadow, lighting.up);
            }
        }
        self.add_fog(&lighting.air);
        let middle = Vec2::new(self.origin[0] as f32, self.origin[1] as f32) + TILE as f32 / 2.0;
        for spot in &lighting.spots {
            if (spot.centre - middle).abs().cmplt(spot.radii + TILE as f32 / 2.0).all() {
                self.add_halo(spot);
            }
        }
        self.pack(lighting.air.shoulder);
    }

    /// Finds where each pixel is in space, and returns a box round them all.
    #[inline(always)]
    fn place_pixels(&mut self) -> (Vec3, Vec3) {
        let zero = f32x8::splat(self.simd, 0.0);
        let (mut nearest, mut furthest) = (zero + f32::MAX, zero);
        for block in 0..BLOCKS {
            let depth = self.nearness[block].recip();
            let x = self.xs[block % COLUMNS] * self.ray_step + self.ray[0];
            let y = self.ys[block / COLUMNS] * self.ray_step + self.ray[1];
            self.positions[block] = [x * depth, y * depth, depth];
            (nearest, furthest) = (nearest.min(depth), furthest.max(depth));
            let normal = &mut self.surfaces[block].normal;
            let scale = (dot(normal, normal) + TINY).sqrt().recip();
            *normal = [normal[0] * scale, normal[1] * scale, normal[2] * scale];
            self.colours[block] = [zero; 3];
        }
        let first = Vec2::from(self.ray).extend(1.0);
        let last = (Vec2::from(self.ray) + self.ray_step * TILE as f32).extend(1.0);
        let (nearest, furthest) = (nearest.reduce_min(), furthest.reduce_max());
        ((first * nearest).min(first * furthest), (last * nearest).max(last * furthest))
    }

    #[inline(always)]
    fn add_light(&mut self, light: &Light, wrap: f32) {
        let (source, colour) = (splat(self.simd, light.position), splat(self.simd, light.colour));
        let range_scale = 1.0 / (light.range * light.range);
        for block in 0..BLOCKS {
            let toward = minus(&source, &self.positions[block]);
            let squared = dot(&toward, &toward) + TINY;
            let distance = squared.sqrt();
            let facing = (dot(&self.surfaces[block].normal, &toward) + distance * wrap).max(0.0);
            let spreading = distance * (squared * light.falloff + 1.0);
            let strength = facing * fade(squared, range_scale) / spreading;
            for (sum, &colour) in self.colours[block].iter_mut().zip(&colour) {
                *sum += colour * strength;
            }
        }
    }

    #[inline(always)]
    fn add_textures(&mut self, textures: &Textures) {
        for (surface, colour) in self.surfaces.iter().zip(&mut self.colours) {
            let texel = sample(self.simd, &textures.pairs, &surface.texel, surface.between);
            for channel in 0..3 {
                let light = surface.tint[channel] * colour[channel] + surface.glow[channel];
                colour[channel] = texel[channel] * light * (1.0 / (255.0 * 256.0));
            }
        }
    }

    #[inline(always)]
    fn add_shadow(&mut self, shadow: &Shadow, up: Vec3) {
        let (centre, up) = (splat(self.simd, shadow.centre), splat(self.simd, up));
        let scale = 1.0 / (shadow.radius * shadow.radius);
        for (position, colour) in self.positions.iter().zip(&mut self.colours) {
            let offset = minus(position, &centre);
            let height = dot(&offset, &up);
            let squared = dot(&offset, &offset) + height * height * 8.0;
            let left = fade(squared, scale) * -shadow.darkness + 1.0;
            *colour = [colour[0] * left, colour[1] * left, colour[2] * left];
        }
    }

    #[inline(always)]
    fn add_fog(&mut self, air: &Air) {
        // Complete just short of the far distance, whatever the rounding.
        let (fog, scale) = (splat(self.simd, air.fog), 1.001 / (air.far * air.far));
        for (position, colour) in self.positions.iter().zip(&mut self.colours) {
            let clearness = fade(dot(position, position), scale);
            for (colour, &fog) in colour.iter_mut().zip(&fog) {
                *colour = (*colour - fog) * clearness + fog;
            }
        }
    }

    #[inline(always)]
    fn add_halo(&mut self, spot: &Spot) {
        let centre = spot.centre - Vec2::new(self.origin[0] as f32, self.origin[1] as f32) - 0.5;
        let (scale, colour) = (spot.radii.recip(), splat(self.simd, spot.colour));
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
        let brightest = if shoulder > 0.0 { 0.5 / shoulder } else { 1.0 };
        let dither = f32x8::simd_from(self.simd, DITHER);
        for (block, colour) in self.colours.iter().enumerate() {
            let mut pixels = i32x8::splat(self.simd, 0);
            for &channel in colour {
                let channel = channel.max(0.0).min(brightest);
                let level = channel * (channel * (-255.0 * shoulder) + 255.0) + dither;
                pixels = pixels << 8 | level.to_int::<i32x8<S>>().min(255);
            }
            let (upper, lower) = (pixels.bitcast::<u32x8<S>>() | OPAQUE).split();
            let (x, y) = (block % COLUMNS * BLOCK_WIDTH, block / COLUMNS * BLOCK_HEIGHT);
            upper.store_slice(&mut self.pixels[y][x..x + BLOCK_WIDTH]);
            lower.store_slice(&mut self.pixels[y + 1][x..x + BLOCK_WIDTH]);
        }
    }
}

/// Red, green and blue between four texels, in 256ths of their own units.
#[inline(always)]
fn sample<S: Simd>(simd: S, pairs: &[[u32; 2]], texel: &[i32; 8], between: i32x8<S>) -> Triple<S> {
    let left = fetch(simd, pairs, [texel[0], texel[1], texel[2], texel[3]]);
    let right = fetch(simd, pairs, [texel[4], texel[5], texel[6], texel[7]]);
    let mut red_blue = [u16x16::splat(simd, 0); 4];
    let mut green = red_blue;
    for corner in 0..4 {
        let texels: u16x16<S> = left[corner].combine(right[corner]).bitcast();
        (red_blue[corner], green[corner]) = (texels & 0xff, texels >> 8);
    }
    let (across, down) = (between & 0xff, between >> 16);
    let shares = [(across | across << 16).bitcast(), (down | down << 16).bitcast()];
    let (red_blue, green) = (blend_four(red_blue, shares), blend_four(green, shares));
    [
        (red_blue >> 16 & 0xffff).to_float(),
        (green & 0xffff).to_float(),
        (red_blue & 0xffff).to_float(),
    ]
}

/// For four pixels: their top left texels, then bottom left, top right and bottom right.
#[inline(always)]
fn fetch<S: Simd>(simd: S, pairs: &[[u32; 2]], texels: [i32; 4]) -> [u32x4<S>; 4] {
    let mut fours = [u32x4::splat(simd, 0); 4];
    for (four, texel) in fours.iter_mut().zip(texels) {
        let first = texel.cast_unsigned() as usize;
        *four = u32x4::from_slice(simd, pairs[first..first + 2].as_flattened());
    }
    let (even, odd) = (fours[0].interleave(fours[2]), fours[1].interleave(fours[3]));
    let (left, right) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
    [left.0, left.1, right.0, right.1]
}

#[inline(always)]
fn blend_four<S: Simd>(corners: [u16x16<S>; 4], [across, down]: [u16x16<S>; 2]) -> i32x8<S> {
    let top = blend(corners[0], corners[2], across) >> 8;
    let bottom = blend(corners[1], corners[3], across) >> 8;
    blend(top, bottom, down).bitcast()
}

/// Bytes moved toward others by `share` 256ths, times 256. The wrapping steps cancel out.
#[inline(always)]
pub(super) fn blend<S: Simd>(from: u16x16<S>, to: u16x16<S>, share: u16x16<S>) -> u16x16<S> {
    (from << 8) + (to - from) * share
}
