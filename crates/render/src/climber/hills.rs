//! Mountains and wooded hills. Their heights count from the horizon.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use raster::Image;
use raster::colour::eight::{self, Tones};
use raster::noise::{fill_smoothly, speckle, speckle_row};
use raster::wide::{self, LANES};
use sim_kit::math::{ease, floor};

use super::camera::Lens;
use super::layer::Opening;
use super::noise::Noise;
use super::site::Site;

/// A line of mountains or hills.
#[derive(Clone, Copy)]
pub(super) struct Hills {
    base: f32,
    relief: f32,
    wavelength: f32,
    /// From 0, lost in the haze, to 1, the colour of the nearest hills.
    nearness: f32,
    /// The height of the trees along its crest. Mountains have none.
    trees: f32,
}

const fn hills(base: f32, relief: f32, wavelength: f32, nearness: f32, trees: f32) -> Hills {
    Hills { base, relief, wavelength, nearness, trees }
}

/// The hills in each layer of the distance, all from the farthest. The first layer is the sky's.
pub(super) const LAYERS: [[Hills; 2]; 3] = [
    [hills(10.0, 115.0, 330.0, 0.26, 0.0), hills(-18.0, 75.0, 390.0, 0.4, 0.0)],
    [hills(-10.0, 44.0, 520.0, 0.54, 5.0), hills(-42.0, 48.0, 470.0, 0.68, 9.0)],
    [hills(-52.0, 48.0, 600.0, 0.84, 17.0), hills(-112.0, 50.0, 560.0, 1.0, 30.0)],
];

impl Hills {
    fn crest(&self, noise: &Noise, x: f32) -> f32 {
        let u = x / self.wavelength;
        if self.trees == 0.0 {
            let peaks = 1.0 - 1.5 * noise.along(u * 0.8).abs();
            let crags = 0.07 * (0.3 - noise.along(u * 5.0).abs());
            return self.base
                + self.relief * (peaks * (0.7 + 0.4 * noise.along(u * 0.4 + 4.0)) + crags);
        }
        // Each tree is a spike, in a stand that thickens and thins.
        let spacing = self.trees * 0.3;
        let tree = |index: i32| {
            let trunk = (index as f32 + 0.5 + 0.7 * speckle(index, 1)) * spacing;
            let stand = ease(0.8 + 1.6 * noise.along(trunk / 130.0));
            self.trees * stand * (0.8 + 0.6 * speckle(index, 2)) - 3.6 * (x - trunk).abs()
        };
        let nearest = floor(x / spacing) as i32;
        let trees = tree(nearest - 1).max(tree(nearest)).max(tree(nearest + 1));
        self.base + self.relief * noise.along(u) + trees.max(0.0)
    }

    fn faces(&self, noise: &Noise, site: &Site, lens: &Lens, width: usize) -> Vec<f32> {
        let mut faces = vec![0.0; width];
        if self.trees == 0.0 {
            fill_smoothly(&mut faces, (lens.scale * 1.5).max(1.0) as usize, |column| {
                let x = lens.x(column);
                ease(
                    0.3 + 0.4
                        * site.open_side
                        * (self.crest(noise, x - 30.0) - self.crest(noise, x + 30.0)),
                )
            });
        }
        faces
    }
}

/// Hills as one view sees them.
pub(super) struct Ridge {
    hills: Hills,
    noise: Noise,
    /// The crest at each column's left edge.
    crests: Vec<f32>,
    /// For each column, how squarely the mountain faces the sun, from 0 to 1.
    faces: Vec<f32>,
    clear_above: f32,
    /// The height below which it hides all that is behind.
    pub solid_below: f32,
}

impl Ridge {
    pub(super) fn new(hills: Hills, site: &Site, lens: &Lens) -> Self {
        let noise = Noise::new(&mut site.dice(2, hills.wavelength as i32, 0));
        let (width, pixel) = (lens.view.width as usize + LANES, 1.0 / lens.scale);
        let crest_at = |column: usize| hills.crest(&noise, lens.x(column) - 0.5 * pixel);
        let crests: Vec<f32> = (0..=width).map(crest_at).collect();
        Self {
            hills,
            noise,
            faces: hills.faces(&noise, site, lens, width),
            clear_above: crests.iter().copied().fold(f32::MIN, f32::max) + 2.0 * pixel,
            solid_below: crests.iter().copied().fold(f32::MAX, f32::min) - 2.0 * pixel,
            crests,
        }
    }

    pub(super) fn paint(&self, site: &Site, lens: &Lens, image: &mut Image, opening: &Opening) {
        let rows = lens.rows_above(self.clear_above, image, opening.top_row)..opening.rows;
        if !rows.is_empty() {
            dispatch!(Level::new(), simd => self.paint_rows(simd, site, lens, image, opening, rows));
        }
    }

    #[inline(always)]
    fn paint_rows<S: Simd>(
        &self,
        simd: S,
        site: &Site,
        lens: &Lens,
        image: &mut Image,
        opening: &Opening,
        rows: Range<usize>,
    ) {
        let (Self { hills, noise, crests, faces, .. }, light) = (self, &site.light);
        let air = light.horizon.lerp(light.mid_sky, 0.55);
        let near = light.hills.lerp(light.zenith, 0.6 * (1.0 - hills.nearness));
        let shade = air.lerp(near, hills.nearness + 0.08);
        let sunlit = Tones::splat(simd, shade.lerp(light.cloud, 0.27 * (1.0 - hills.nearness)));
        let snow_shade =
            Tones::splat(simd, shade.lerp(light.cloud_shade.lerp(light.cloud, 0.5), 0.5));
        let haze = light.horizon.lerp(air, hills.nearness);
        let mist = Tones::splat(simd, shade.lerp(haze, 0.75 - 0.55 * hills.nearness));
        let shade = Tones::splat(simd, shade);

        let width = faces.len();
        let (mut lit, mut rough) = (vec![0.0; width], vec![0.0; width]);

        for y in rows {
            let row = opening.top_row + y as i32;
            let height = lens.y(row);
            let mistiness =
                ease((hills.base + 0.55 * hills.relief - height) / (hills.relief + 35.0));
            let has_faces = hills.trees == 0.0 && mistiness < 1.0;
            if has_faces {
                // Spurs wander down from the peaks, and carry each face's light with them.
                let stride = (lens.scale * 3.0).max(1.0) as usize;
                fill_smoothly(&mut rough, stride, |column| {
                    noise.at(lens.x(column) / 110.0, height / 90.0)
                });
                for (column, lit) in
                    lit.iter_mut().enumerate().filter(|lit| opening.shows(lit.0, 1))
                {
                    let below = (crests[column] - height).clamp(0.0, 110.0) * lens.scale;
                    let spur = column as u32 as f32
                        + below * (0.45 * rough[column] - 0.35 * site.open_side);
                    let fading = ease(1.15 - below / (75.0 * lens.scale));
                    *lit = faces[(spur as u32 as usize).min(width - 1)] * fading;
                }
            }
            for (index, pixels) in image.row_mut(y).chunks_mut(LANES).enumerate() {
                let x = index * LANES;
                if !opening.shows(x, LANES) {
                    continue;
                }
                let (left, right) = (wide::load(simd, crests, x), wide::load(simd, crests, x + 1));
                let edge = (right - left).abs() + 1.0 / lens.scale;
                let coverage = wide::unit(((left + right) * 0.5 - height) / edge + 0.5);
                if coverage.simd_eq(0.0).all_true() {
                    continue;
                }
                let mut tones = shade;
                if has_faces {
                    let lit = wide::load(simd, &lit, x);
                    let snowy =
                        wide::ease((wide::load(simd, &rough, x) * 34.0 + (height - 72.0)) * 0.2);
                    let snow = snow_shade.mix(Tones::splat(simd, light.cloud), lit);
                    tones = shade.mix(sunlit, lit).mix(snow, snowy * 0.7);
                }
                let dither = speckle_row(simd, x, row) * lens.dither();
                let colour = tones.mix(mist, f32x8::splat(simd, mistiness)).pixels(dither);
                let old = eight::read(simd, pixels);
                eight::write(eight::blend(old, colour, eight::weights(coverage)), pixels);
            }
        }
    }
}
