//! The sky. Its heights count from the horizon.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::Vec2;
use raster::colour::eight::{self, Tones};
use raster::colour::{Tone, from_tone, hex};
use raster::noise::{fill_smoothly, speckle_row};
use raster::two_d::{Coat, Disc};
use raster::wide::LANES;
use raster::{Canvas, Image};
use sim_kit::math::ease;

use super::camera::Lens;
use super::layer::Opening;
use super::noise::Noise;
use super::site::Site;

/// The distant view has one size on the screen, however close the camera is to the climber.
pub(super) fn distant_lens(lens: &Lens) -> Lens {
    let (width, height) = (lens.view.width as f32, lens.view.height as f32);
    lens.centred((height / 530.0).min(width / 400.0))
}

/// The air, with its glow and clouds.
struct Sky<'a> {
    site: &'a Site,
    lens: &'a Lens,
    opening: &'a Opening,
    clouds: Noise,
    /// The density at which a cloud begins to show.
    clearness: f32,
    sun: Vec2,
}

pub(super) fn paint(site: &Site, lens: &Lens, image: &mut Image, opening: &Opening) {
    if opening.rows == 0 {
        return;
    }
    let mut dice = site.dice(0, 0, 0);
    let half_width = lens.origin / lens.scale;
    let sun =
        Vec2::new(site.open_side * half_width * dice.between(0.55, 0.8), site.light.sun_height);
    let sky = Sky {
        site,
        lens,
        opening,
        clouds: Noise::new(&mut dice),
        clearness: dice.between(0.26, 0.44),
        sun,
    };
    dispatch!(Level::new(), simd => sky.paint(simd, image));
    paint_lights(site, lens, image, opening.top_row, sun);
}

impl Sky<'_> {
    /// The sky is soft, so it is worked out every few pixels and filled in between.
    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, image: &mut Image) {
        let (&Opening { top_row, rows, .. }, width) = (self.opening, image.width() as usize);
        let step = (self.lens.scale * 1.6).max(1.0) as usize;
        let mut above = self.row(top_row, width);
        for first in (0..rows).step_by(step) {
            let below = self.row(top_row + (first + step) as i32, width);
            for y in first..rows.min(first + step) {
                let between = f32x8::splat(simd, (y - first) as f32 / step as f32);
                for (index, pixels) in image.row_mut(y).chunks_mut(LANES).enumerate() {
                    let x = index * LANES;
                    if !self.opening.shows(x, LANES) {
                        continue;
                    }
                    let tones =
                        Tones::load(simd, &above, x).mix(Tones::load(simd, &below, x), between);
                    let dither = speckle_row(simd, x, top_row + y as i32) * self.lens.dither();
                    eight::write(tones.pixels(dither), pixels);
                }
            }
            above = below;
        }
    }

    /// The red, green and blue of a row.
    fn row(&self, row: i32, width: usize) -> [Vec<f32>; 3] {
        let (light, height) = (&self.site.light, self.lens.y(row));
        let low = light.horizon.lerp(light.mid_sky, ease((height + 10.0) / 240.0));
        let clear = low.lerp(light.zenith, ease((height - 110.0) / 400.0));
        // Clouds flatten and crowd towards the horizon.
        let depth = 1500.0 / (height.max(0.0) + 190.0);
        let cloudiness = ease((height - 50.0) / 90.0);
        let stride = (self.lens.scale * 3.0).max(1.0) as usize;
        let sample = |column: usize| {
            if !self.opening.shows(column.saturating_sub(stride), 2 * stride) {
                return clear;
            }
            let x = self.lens.x(column);
            let from_sun = (Vec2::new(x, height) - self.sun).length_squared();
            let glow = 0.5 / (1.0 + from_sun / 2200.0) + 0.34 / (1.0 + from_sun / 45_000.0);
            let sky = clear.lerp(light.glow, if light.is_night { glow * glow } else { glow });
            let (u, v) = (x * (depth + 3.0) / 3600.0, depth * 1.9);
            let body = self.clouds.at(u, v);
            if cloudiness == 0.0 || body + 0.2 < self.clearness {
                return sky;
            }
            let density = body + 0.2 * self.clouds.at(u * 4.3, v * 3.1) - self.clearness;
            let lit = ease(0.7 + 2.6 * (body - self.clouds.at(u, v - 0.09)) - 0.5 * density);
            let cloud = light.cloud_shade.lerp(light.cloud, lit).lerp(light.glow, glow);
            sky.lerp(cloud, 0.42 * cloudiness * ease(density / 0.32))
        };
        let samples: Vec<Tone> =
            (0..(width + LANES) / stride + 2).map(|index| sample(index * stride)).collect();
        [0, 1, 2].map(|channel| {
            let mut values = vec![0.0; width + LANES];
            let mut samples = samples.iter().map(|tone| tone[channel]);
            fill_smoothly(&mut values, stride, |_| samples.next().unwrap_or_default());
            values
        })
    }
}

/// The sun, or the moon and the stars.
fn paint_lights(site: &Site, lens: &Lens, image: &mut Image, top_row: i32, sun: Vec2) {
    let width = image.width() as f32;
    let mut disc = |centre, radius, colour, opacity| {
        Canvas::new(image).draw(Disc { centre, radius }, Coat::paint(colour, opacity));
    };
    let centre = lens.project(sun, top_row);
    let radius = 15.0 * lens.scale;
    if !site.light.is_night {
        return disc(centre, radius, from_tone(site.light.glow.lerp(Tone::ONE, 0.65)), 0.95);
    }
    let mut dice = site.dice(1, 0, 0);
    for _ in 0..if lens.view.is_coarse() { 50 } else { 420 } {
        let (column, height) = (dice.unit() * width, dice.between(70.0, 640.0));
        let (size, glint) = (dice.unit(), dice.between(0.3, 1.0) * ease(height / 300.0));
        let row = lens.project(Vec2::Y * height, top_row).y;
        let radius = ((0.3 + 0.55 * size * size * size) * lens.scale).max(0.5);
        disc(Vec2::new(column, row), radius, hex(0xe8eeff), glint);
    }
    disc(centre, radius, hex(0xeef0ea), 1.0);
    for (x, y, size) in
        [(-0.3, -0.3, 0.3), (0.25, -0.1, 0.22), (-0.05, 0.4, 0.25), (0.45, 0.35, 0.12)]
    {
        disc(centre + Vec2::new(x, y) * radius, size * radius, hex(0x9aa6c4), 0.3);
    }
}
