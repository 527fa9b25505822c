//! Clouds and banks of mist that drift between the ranges. Each is painted once, and moves a pixel
//! at a time, a few times a second.

use std::ops::Range;

use glam::Vec2;
use raster::colour::{CLEAR, Colour, Weight, blend, from_tone};
use raster::{Quality, Rect};
use sim_kit::math::ease;

use super::camera::Lens;
use super::noise::Noise;
use super::site::Site;

/// The layer of the distance that it is in front of, its height above the horizon, its size, its
/// opacity, and the ticks that it takes to go a unit.
const KINDS: [(usize, f32, [f32; 2], f32, f32); 4] = [
    (0, 205.0, [250.0, 44.0], 0.9, 30.0),
    (0, 100.0, [190.0, 30.0], 0.8, 40.0),
    (0, 4.0, [340.0, 30.0], 0.6, 36.0),
    (1, -52.0, [380.0, 34.0], 0.42, 26.0),
];
/// No cloud moves more often than this.
const FEWEST_TICKS: u64 = 8;

struct Cloud {
    layer: usize,
    /// In rows as wide as `area`, and how much each covers, in parts of 256.
    pixels: Vec<Colour>,
    covers: Vec<u8>,
    /// Its top row in its layer, and the column where it began.
    row: i32,
    start: i32,
    pixels_a_tick: f64,
    /// Where it is in the frame.
    area: Rect,
}

pub(super) struct Clouds {
    clouds: Vec<Cloud>,
    width: i32,
}

impl Clouds {
    /// `far` is the lens for the distance.
    pub(super) fn new(site: &Site, far: &Lens) -> Self {
        let width = far.view.width as i32;
        // Where each change costs bytes, they keep still.
        let wind = if far.view.quality > Quality::Low { site.open_side } else { 0.0 };
        let cloud = |(index, (layer, height, size, opacity, ticks)): (
            i32,
            (usize, f32, [f32; 2], f32, f32),
        )| {
            let mut dice = site.dice(4, index, 0);
            let size = Vec2::from(size) * dice.between(0.8, 1.2);
            let [wide, high] = (size * far.scale).max(Vec2::ONE).to_array().map(|it| it as u32);
            let (pixels, covers) =
                paint(site, Noise::new(&mut dice), [wide, high], opacity, height < 50.0);
            // They come out from behind the crag, and the first are in the open already.
            let middle = 0.5 + site.open_side * dice.between(0.08, 0.26);
            Cloud {
                layer,
                row: -((height + dice.between(-12.0, 12.0) + size.y) * far.scale) as i32,
                start: (middle * width as f32) as i32 - wide as i32 / 2,
                pixels_a_tick: f64::from(wind * far.scale / ticks),
                area: Rect::new(0, 0, wide, high),
                pixels,
                covers,
            }
        };
        Self { clouds: (0..).zip(KINDS).map(cloud).collect(), width }
    }

    /// Says which row of a layer is at the top of the frame.
    pub(super) fn look(&mut self, layer: usize, top_row: i32) {
        for cloud in self.clouds.iter_mut().filter(|cloud| cloud.layer == layer) {
            cloud.area = Rect::new(
                cloud.area.left,
                cloud.row - top_row,
                cloud.area.width(),
                cloud.area.height(),
            );
        }
    }

    /// `changed` is told where each cloud that moves was, and is.
    pub(super) fn drift(&mut self, tick: u64, mut changed: impl FnMut(Rect)) {
        for cloud in &mut self.clouds {
            let (own, height) = (cloud.area.width(), cloud.area.height());
            let gone = ((tick / FEWEST_TICKS * FEWEST_TICKS) as f64 * cloud.pixels_a_tick) as i64;
            let right = (i64::from(cloud.start + own as i32) + gone)
                .rem_euclid(i64::from(self.width + own as i32));
            let area = Rect::new(right as i32 - own as i32, cloud.area.top, own, height);
            if area != cloud.area {
                changed(std::mem::replace(&mut cloud.area, area));
                changed(area);
            }
        }
    }

    /// Lays those in front of a layer over some columns of the frame's row `y`.
    pub(super) fn lay_over(
        &self,
        layer: usize,
        row: &mut [Colour],
        y: usize,
        columns: Range<usize>,
    ) {
        let strip = Rect::new(columns.start as i32, y as i32, columns.len() as u32, 1);
        for cloud in
            self.clouds.iter().filter(|cloud| cloud.layer == layer && cloud.area.overlaps(strip))
        {
            let shared = cloud.area.intersect(strip);
            let first = ((shared.top - cloud.area.top) * cloud.area.width() as i32 + shared.left
                - cloud.area.left) as usize;
            let source = cloud.pixels[first..].iter().zip(&cloud.covers[first..]);
            for (under, (&colour, &cover)) in row[shared.columns()].iter_mut().zip(source) {
                *under = blend(*under, colour, Weight::new(cover.into()));
            }
        }
    }
}

/// Billows over a level base, lit from the side. Mist has the same form, with no edge to it.
fn paint(
    site: &Site,
    noise: Noise,
    [wide, high]: [u32; 2],
    opacity: f32,
    is_mist: bool,
) -> (Vec<Colour>, Vec<u8>) {
    let (light, pixels) = (&site.light, Vec2::new(wide as f32, high as f32));
    let billows = |x: f32| {
        let body = ease(2.2 * x.min(1.0 - x));
        body * (0.5 + 0.3 * noise.along(x * 1.5) + 0.32 * noise.along(x * 2.6 + 5.0).abs())
    };
    let tops: Vec<f32> = (0..wide).map(|column| billows(column as f32 / pixels.x)).collect();
    let pixel = |index: u32| {
        let (column, row) = (index % wide, index / wide);
        let (x, y) = (column as f32 / pixels.x, 1.0 - (row as f32 + 0.5) / pixels.y);
        let (top, ends) =
            (0.14 + 0.86 * tops[column as usize].min(1.0), ease(7.0 * x.min(1.0 - x)));
        if y > top {
            return (CLEAR, 0);
        }
        let (cover, tone) = if is_mist {
            (ease((top - y) / 0.4) * ease(y / 0.4), light.horizon.lerp(light.cloud, 0.5))
        } else {
            let wisps = noise.at(x * 1.2, y * 1.6);
            let lit = ease(1.15 - 1.5 * (top - y) + 0.3 * wisps + 0.5 * site.open_side * (x - 0.5));
            (
                ease((top - y) / 0.1) * ease(y / 0.24 + 0.25 * wisps.min(0.0)),
                light.cloud_shade.lerp(light.cloud, lit),
            )
        };
        (from_tone(tone), Weight::of(cover * ends * opacity).parts().min(255) as u8)
    };
    (0..wide * high).map(pixel).collect()
}
