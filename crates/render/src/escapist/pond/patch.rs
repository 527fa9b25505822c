//! Turns a plan into pixels, a patch at a time. A patch fits in the CPU's nearer caches.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use glam::Vec2;
use raster::colour::{BLACK, Colour, Tone, from_tone, mix_tones};
use raster::noise::speckle_at;
use raster::wide::LANES;
use raster::{Damage, Rect};
use sim_kit::math::ease;

use super::plan::Plan;
use super::surface::{PackedSurface, Surface};
use super::things::{Form, Layer, Spot, Thing};
use super::water::Water;

/// The rows of pixels in a strip, which is a row of patches.
pub(super) const STRIP: usize = Damage::TILE;
const WIDTH: usize = 256;

/// A row of a patch, with an array for each number so that neighbours share a vector.
#[derive(Clone)]
struct Row {
    colour: [[f32; WIDTH]; 3],
    slope: [[f32; WIDTH]; 2],
    afloat: [f32; WIDTH],
    /// How much of the moon's light arrives.
    open: [f32; WIDTH],
    grain: [f32; WIDTH],
}

impl Row {
    #[inline(always)]
    fn get(&self, x: usize) -> Surface {
        let ([red, green, blue], [across, down]) = (&self.colour, &self.slope);
        let (colour, slope) = (Tone::new(red[x], green[x], blue[x]), Vec2::new(across[x], down[x]));
        Surface { colour, slope, afloat: self.afloat[x] }
    }

    #[inline(always)]
    fn set(&mut self, x: usize, surface: Surface) {
        let ([red, green, blue], [across, down]) = (&mut self.colour, &mut self.slope);
        (red[x], green[x], blue[x]) = surface.colour.into();
        (across[x], down[x]) = surface.slope.into();
        self.afloat[x] = surface.afloat;
    }
}

pub(super) struct Patch {
    rows: Vec<Row>,
    /// Pixels to a unit of the pond.
    scale: f32,
    /// The first pixel's centre, in the frame.
    corner: Vec2,
    /// A multiple of `LANES`, which leaves no pixel over from the vectors.
    width: usize,
}

impl Patch {
    pub(super) fn new(scale: f32) -> Self {
        let none = [0.0; WIDTH];
        let row =
            Row { colour: [none; 3], slope: [none; 2], afloat: none, open: none, grain: none };
        Self { rows: vec![row; STRIP], scale, corner: Vec2::ZERO, width: 0 }
    }

    /// Draws the strip from row `top` of a frame of some size. `take` gets each run of it: its first
    /// pixel's place, its colours as the moon lights it, and its surfaces for other lights.
    pub(super) fn draw_strip(
        &mut self,
        plan: &Plan,
        top: usize,
        [width, height]: [u32; 2],
        mut take: impl FnMut([usize; 2], &[Colour], &[PackedSurface]),
    ) {
        let (strip, width) = (Rect::new(0, top as i32, width, STRIP as u32), width as usize);
        let things: Vec<_> =
            plan.things.iter().filter(|(area, _)| !area.intersect(strip).is_empty()).collect();
        for left in (0..width).step_by(WIDTH) {
            let count = WIDTH.min(width - left);
            self.corner = Vec2::new(left as f32, top as f32) + 0.5;
            self.width = count.next_multiple_of(LANES);
            let area = Rect::new(left as i32, top as i32, count as u32, STRIP as u32);
            let near = things.iter().filter(|(reach, _)| !reach.intersect(area).is_empty());
            dispatch!(Level::new(), _simd => {
                self.spread_sand(plan.water);
                for (_, thing) in near {
                    self.add(*thing);
                }
                for y in top..(top + STRIP).min(height as usize) {
                    let (pixels, packed) = self.finish(plan.water, y - top);
                    take([left, y], &pixels[..count], &packed[..count]);
                }
            });
        }
    }

    #[inline(always)]
    fn spread_sand(&mut self, water: Water) {
        let (corner, per_pixel) = (self.corner, 1.0 / self.scale);
        for (y, row) in self.rows.iter_mut().enumerate() {
            for x in 0..self.width.min(WIDTH) {
                let at = (corner + place(x, y)) * per_pixel;
                let grain = water.grain(at);
                row.set(x, water.sand(at, grain));
                (row.grain[x], row.open[x]) = (grain, 1.0);
            }
        }
    }

    /// Each form gets loops of its own, with no choice left in them.
    #[inline(always)]
    #[rustfmt::skip]
    fn add(&mut self, it: Thing) {
        match it.form {
            Form::Stone { lumps, vein } =>
                self.lay(&it, #[inline(always)] |at, grain| it.on_stone(at, grain, lumps, vein)),
            Form::Pad { notch, veins } =>
                self.lay(&it, #[inline(always)] |at, grain| it.on_pad(at, grain, notch, veins)),
            Form::Blade { bend, belly } =>
                self.lay(&it, #[inline(always)] |at, grain| it.on_blade(at, grain, bend, belly)),
        }
    }

    #[inline(always)]
    fn lay(&mut self, thing: &Thing, spot: impl Fn(Vec2, f32) -> Spot) {
        let (centre, extent) = (thing.centre * self.scale - self.corner, thing.extent(self.scale));
        let (axis, reach) = (thing.axis, thing.reach() * self.scale + 1.0);
        let (back, per_pixel) = (Vec2::new(axis.x, -axis.y), 1.0 / (thing.half * self.scale));
        let sharpness = 1.0 / (thing.blur + 1.3 / self.scale);
        let afloat = if thing.layer == Layer::Afloat { 1.0 } else { 0.0 };
        for (y, row) in self.rows.iter_mut().enumerate() {
            let down = y as f32 - centre.y;
            if down.abs() > extent.y {
                continue;
            }
            let columns = columns(crossing(axis, reach, down), centre.x, self.width);
            let local = |x| back.rotate(place(x, y) - centre) * per_pixel;
            if let Layer::Shadow(strength) = thing.layer {
                for x in columns {
                    row.open[x] *=
                        1.0 - strength * ease(0.5 + spot(local(x), 0.0).inside * sharpness);
                }
                continue;
            }
            for x in columns {
                let (old, new) = (row.get(x), spot(local(x), row.grain[x]));
                let share = ease(0.5 + new.inside * sharpness);
                let slope = old.slope + (axis.rotate(new.slope) - old.slope) * share;
                let afloat = old.afloat + (afloat - old.afloat) * share;
                row.set(
                    x,
                    Surface { colour: mix_tones(old.colour, new.colour, share), slope, afloat },
                );
                row.open[x] += (1.0 - row.open[x]) * share;
            }
        }
    }

    /// A row's moonlit pixels, and its packed surfaces.
    #[inline(always)]
    fn finish(&self, water: Water, y: usize) -> ([Colour; WIDTH], [PackedSurface; WIDTH]) {
        let (row, per_pixel) = (&self.rows[y], 1.0 / self.scale);
        let (mut pixels, mut packed) = ([BLACK; WIDTH], [PackedSurface::NONE; WIDTH]);
        for x in 0..self.width.min(WIDTH) {
            let (pixel, surface, open) = (self.corner + place(x, y), row.get(x), row.open[x]);
            let dither = speckle_at(pixel - 0.5) * water.detail;
            pixels[x] = from_tone(water.moonlit(pixel * per_pixel, surface, open) + dither / 255.0);
            // What shades the moon keeps some of any other light off too.
            let colour = surface.colour * (0.4 + 0.6 * open);
            packed[x] = Surface { colour, ..surface }.pack(dither);
        }
        (pixels, packed)
    }
}

#[inline(always)]
fn place(x: usize, y: usize) -> Vec2 {
    Vec2::new(x as i32 as f32, y as i32 as f32)
}

/// Where a row enters and leaves a turned box, both measured from the box's centre.
#[inline(always)]
fn crossing(axis: Vec2, reach: Vec2, down: f32) -> [f32; 2] {
    let between_sides = |normal: Vec2, reach: f32| {
        let per_across = 1.0 / normal.x.abs().max(1e-4).copysign(normal.x);
        let (middle, half) = (-down * normal.y * per_across, reach * per_across.abs());
        [middle - half, middle + half]
    };
    let (ends, sides) = (between_sides(axis, reach.x), between_sides(axis.perp(), reach.y));
    [ends[0].max(sides[0]), ends[1].min(sides[1])]
}

/// Whole vectors of a patch's columns that hold a stretch around `centre`.
#[inline(always)]
fn columns([from, to]: [f32; 2], centre: f32, width: usize) -> Range<usize> {
    let column = |at: f32| (centre + at).clamp(0.0, WIDTH as f32) as u32 as usize;
    column(from) / LANES * LANES..(column(to) / LANES * LANES + LANES).min(width).min(WIDTH)
}
