//! The part of the water that never rests: the moon's image, and the light that plays around it.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;
use raster::colour::{Colour, hex};
use raster::two_d::{Coat, Disc, Shape};
use raster::wide::{ease, hump, sine, unit};
use raster::{Canvas, Damage, Image, Quality, Rect, View};

use super::lights::PondLight;
use super::shimmer::Shimmer;
use super::surface::PackedSurface;
use super::under::Cover;
use super::water::{MOON_RADIUS, Water};

const MOON: Colour = hex(0xf0_e4c4);
const LIGHT: Colour = hex(0x88_b8e8);
/// The waves repeat after this many ticks.
const CYCLE: u64 = 3600;

/// It works on a square of its own, and copies that into the pond.
pub(super) struct Moonlight {
    area: Rect,
    still: Image,
    surfaces: Vec<PackedSurface>,
    lit: Image,
    light: PondLight,
    moon: Moon,
    /// The ticks from one picture to the next, and the tick of the last.
    interval: u64,
    shown: Option<u64>,
}

impl Moonlight {
    pub(super) fn new(water: &Water, view: View, scale: f32) -> Self {
        let (reach, interval) = match view.quality {
            Quality::Coarse | Quality::Low => (135.0, u64::MAX),
            Quality::Medium => (115.0, 6),
            Quality::High | Quality::Full => (300.0, 3),
        };
        let (centre, reach) = (water.moon * scale, reach * scale);
        let (low, high) = (centre - reach, centre + reach);
        let frame = Rect::new(0, 0, view.width, view.height);
        let area = Rect::around(low.x, low.y, high.x, high.y).intersect(frame);
        let still = Image::new(area.width(), area.height());
        let centre = centre - Vec2::new(area.left as f32, area.top as f32);
        Self {
            area,
            surfaces: vec![PackedSurface::NONE; still.pixels().len()],
            lit: still.clone(),
            still,
            light: PondLight { centre, reach, colour: LIGHT, strength: 0.3 },
            moon: Moon { centre, scale, phase: water.phase, detail: water.detail, time: 0.0 },
            interval,
            shown: None,
        }
    }

    /// Takes its part of a run of the pond's pixels.
    pub(super) fn keep(
        &mut self,
        [x, y]: [usize; 2],
        pixels: &[Colour],
        surfaces: &[PackedSurface],
    ) {
        let part = Rect::new(x as i32, y as i32, pixels.len() as u32, 1).intersect(self.area);
        if !part.is_empty() {
            let (row, column) = (part.top - self.area.top, part.left - self.area.left);
            let own = row as usize * self.area.width() as usize + column as usize;
            let (own, given) = (own..own + part.width() as usize, part.left as usize - x..);
            let count = own.len();
            self.still.pixels_mut()[own.clone()].copy_from_slice(&pixels[given.clone()][..count]);
            self.surfaces[own].copy_from_slice(&surfaces[given][..count]);
        }
    }

    pub(super) fn shine(
        &mut self,
        tick: u64,
        shimmer: &mut Shimmer,
        pond: &mut Image,
        changed: &mut Damage,
    ) {
        let tick = tick - tick % self.interval;
        if self.shown.replace(tick) == Some(tick) || self.area.is_empty() {
            return;
        }
        // Slowly, so that it moves by about a pixel at a time.
        shimmer.slide_to(tick / 2);
        self.lit.copy_from(&self.still, self.still.bounds());
        let mut canvas = Canvas::new(&mut self.lit);
        self.light.shine(&self.surfaces, shimmer, &mut canvas);
        let moon = Moon { time: (tick % CYCLE) as f32 / CYCLE as f32, ..self.moon };
        let cover = Cover::new(&self.surfaces, self.area.width(), 1.0);
        canvas.draw(cover.over(moon, 1.0), Coat::light(MOON, 1.0));
        for (row, y) in self.area.rows().enumerate() {
            let lit = self.light.in_row(row as i32).intersect(self.lit.bounds());
            if !lit.is_empty() {
                let part = Rect::new(self.area.left + lit.left, y as i32, lit.width(), 1);
                pond.row_mut(y)[part.columns()].copy_from_slice(&self.lit.row(row)[lit.columns()]);
                changed.add(part);
            }
        }
    }
}

/// Its image, which waves bend, and break into glints around it.
#[derive(Clone, Copy)]
struct Moon {
    centre: Vec2,
    scale: f32,
    /// From it to the disc that hides a part of it.
    phase: Vec2,
    detail: f32,
    /// From 0 to 1.
    time: f32,
}

impl Moon {
    /// How far its glints reach, in units of the pond.
    const REACH: f32 = 2.4 * MOON_RADIUS;

    fn outline(&self) -> Disc {
        Disc { centre: self.centre, radius: Self::REACH * self.scale }
    }
}

impl Shape for Moon {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        self.outline().heights()
    }

    #[inline(always)]
    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        self.outline().span(heights)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        let Self { centre, scale, phase, detail, time } = *self;
        let y = f32x8::splat(x.simd, (y - centre.y) / scale);
        let x = (x - centre.x) * (1.0 / scale);
        let swell = sine(y * 0.027 + x * 0.006 - 11.0 * time);
        let meander = sine(x * 0.013 - y * 0.011 + 7.0 * time);
        let ripple = sine(y * 0.095 + meander * 0.3 + swell * 0.22 + 19.0 * time) * detail;
        let (across, down) = (x + swell * 2.6 + ripple * 1.2, y + ripple * 1.3 + meander * 1.2);
        let distance = (across * across + down * down).sqrt();
        let (dark_x, dark_y) = (across - phase.x, down - phase.y);
        let lit = ease(((dark_x * dark_x + dark_y * dark_y).sqrt() - 0.86 * MOON_RADIUS) * 0.12);
        let disc = ease((-distance + MOON_RADIUS) * 0.28)
            * (lit * 0.85 + 0.15)
            * (unit(ripple * swell + 1.0) * 0.12 + 0.3);
        let crest = unit((ripple * sine(x * 0.031 + swell * 0.4 - 5.0 * time) - 0.7) * 3.0);
        let near = hump((x * x + y * y) * (1.0 / (Self::REACH * Self::REACH)));
        disc + crest * crest * near * 0.3
    }
}
