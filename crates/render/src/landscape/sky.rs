//! The sky, and its reflection in the floor.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::Vec2;
use raster::Image;
use raster::colour::eight::{self, Tones};
use raster::colour::{self, mix_tones};
use raster::noise::{Smoothed, fill_smoothly, mottle, speckle_row};
use raster::wide::{self, LANES};
use sim_kit::math;

use super::scenery::Scenery;

/// Paints these rows, which are above the horizon: a gradient, the sun's glow, and long thin cloud.
pub(super) fn paint_sky(scenery: &Scenery, rows: Range<usize>, image: &mut Image) {
    let Scenery { light, sun, horizon, unit, seed, .. } = *scenery;
    let strides = [(unit / 90.0) as usize + 1, (unit / 500.0) as usize + 1];
    let mut cloud = Smoothed::new(image.width() as usize + LANES, strides);
    let cloud_at = |x: usize, y: usize| {
        // As on a flat ceiling, cloud is finer towards the horizon.
        let up = (horizon - y as f32).max(0.0) / unit;
        let at = Vec2::new((x as f32 - sun.centre.x) / unit / (up + 0.35), 2.2 / (up + 0.3)) + seed;
        let noise = mottle(at * Vec2::new(0.9, 2.2))
            + 0.45 * mottle(at * Vec2::new(2.6, 6.0))
            + 0.2 * mottle(at * Vec2::new(7.0, 17.0));
        noise - 0.35 * math::ease(1.0 - up / 0.2)
    };
    dispatch!(Level::new(), simd => for y in rows {
        let up = (horizon - y as f32) / horizon.min(0.8 * unit).max(0.6 * horizon);
        let low = mix_tones(light.horizon, light.mid_sky, math::ease(0.2 + up * 1.5));
        let base = mix_tones(low, light.zenith * 0.82, math::ease((up - 0.2) / 0.85));
        let rise = (y as f32 - sun.centre.y) / unit;
        cloud.move_to(y, cloud_at);
        for (index, pixels) in image.row_mut(y).chunks_mut(LANES).enumerate() {
            let first = index * LANES;
            let across = (wide::count(simd, first) - sun.centre.x) * (1.0 / unit);
            let near = f32x8::splat(simd, 1.0) / (across * across * 2.2 + (9.0 * rise * rise + 1.0));
            let sky = Tones::splat(simd, base).mix(Tones::splat(simd, light.glow), near * near * near * 0.8);
            let lit = Tones::splat(simd, light.cloud_shade).mix(Tones::splat(simd, light.cloud), near);
            let cover = wide::ease((cloud.load(simd, first) - 0.1) * 3.2) * 0.6;
            eight::write(sky.mix(lit, cover).pixels(speckle_row(simd, first, y as i32)), pixels);
        }
    });
}

/// Paints these rows, which are below the horizon, from those above it.
pub(super) fn paint_floor(scenery: &Scenery, rows: Range<usize>, image: &mut Image) {
    let Scenery { light, horizon, unit, seed, ripple, sun, .. } = *scenery;
    let (width, depth) = (image.width() as usize, image.height() as f32 - horizon);
    let (mut waver, mut mirrored) = (vec![0.0; width], image.row(0).to_vec());
    dispatch!(Level::new(), simd => for y in rows {
        let below = y as f32 - horizon;
        let (near, far) = (below / unit, 1.0 / (below / unit + 0.035));
        fill_smoothly(&mut waver, 8, |x| {
            let at = Vec2::new((x as f32 - sun.centre.x) / unit * far * 0.55, far * 9.0) + seed;
            (mottle(at) + 0.5 * mottle(at * 3.1)) * ripple * (0.004 + 0.16 * near) * unit
        });
        // Three rows, further apart towards the viewer, blur it as a floor does.
        let spread = 0.035 * below + 0.5;
        for (x, (pixel, waver)) in mirrored.iter_mut().zip(&waver).enumerate() {
            let from = |offset: f32| image.row((horizon - 1.0 - below + waver + offset).clamp(0.0, horizon - 1.0) as usize)[x];
            *pixel = colour::mix(colour::mix(from(-spread), from(spread), 0.5), from(0.0), 0.34);
        }
        let deep = Tones::splat(simd, mix_tones(light.hills, light.zenith, 0.3) * 0.5);
        let dimming = f32x8::splat(simd, 0.1 + 0.74 * math::ease(1.1 * below / depth - 0.08));
        for (index, (pixels, mirrored)) in image.row_mut(y).chunks_mut(LANES).zip(mirrored.chunks(LANES)).enumerate() {
            let floor = Tones::of_pixels(eight::read(simd, mirrored)).mix(deep, dimming);
            eight::write(floor.pixels(speckle_row(simd, index * LANES, y as i32)), pixels);
        }
    });
}
