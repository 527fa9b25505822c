//! Rounded, shaded strokes: the one shape that everything in front of the scenery is made of.
//!
//! A pixel's colour depends only on the stroke, never on the area being repainted, so any part
//! of a frame can be redrawn exactly. A whole figure costs less than a few filled paths would.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};
use glam::Vec2;

use super::wide::{self, LANES};
use crate::colour::OPAQUE;
use crate::{Image, Rect};

/// A shape around a line, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stroke {
    pub from: Vec2,
    pub to: Vec2,
    /// Half its width, at even steps along the line.
    pub radii: [f32; 5],
    /// How far its rounded ends reach beyond the line's.
    pub caps: [f32; 2],
    /// The colours of the side away from the light and of the side towards it.
    pub colours: [u32; 2],
    /// The direction towards the light.
    pub light: Vec2,
    pub opacity: f32,
    /// The width of its edge: 1 is sharp.
    pub blur: f32,
}

impl Stroke {
    fn half_width(&self) -> f32 {
        self.radii.iter().fold(0.0_f32, |a, &b| a.max(b)) + self.blur * 0.5
    }

    pub(super) fn bounds(&self) -> Rect {
        let axis = (self.to - self.from).normalize_or(Vec2::Y);
        let [back, ahead] = self.caps.map(|cap| axis * (cap + self.blur * 0.5));
        let (first, last) = (self.from - back, self.to + ahead);
        let aside = axis.perp().abs() * self.half_width();
        let (low, high) = (first.min(last) - aside, first.max(last) + aside);
        Rect::around(low.x, low.y, high.x, high.y)
    }
}

/// A stroke, made ready to be scanned.
struct Scanner<'a> {
    stroke: &'a Stroke,
    area: Rect,
    axis: Vec2,
    length: f32,
    half_width: f32,
    /// The radius is a sum of ramps, one starting at each step along the line.
    ramps: [f32; 4],
    to_steps: f32,
    per_cap: [f32; 2],
    /// Whether it has one radius all round, which is much quicker to draw.
    is_even: bool,
    /// The light's direction across the stroke, and along it.
    light: Vec2,
}

impl<'a> Scanner<'a> {
    fn new(stroke: &'a Stroke, clip: Rect) -> Option<Self> {
        let area = stroke.bounds().intersect(clip);
        if area.is_empty() || stroke.opacity == 0.0 {
            return None;
        }
        let length = stroke.from.distance(stroke.to);
        let axis = (stroke.to - stroke.from).normalize_or(Vec2::Y);
        let half_width = stroke.half_width();
        let slope = |step: usize| stroke.radii[step + 1] - stroke.radii[step];
        // A short stroke is a ball. A long one's ends are joints, which must not look like balls.
        let roundness = if length < half_width { 1.0 } else { 0.25 };
        Some(Self {
            stroke,
            area,
            axis,
            length,
            half_width,
            ramps: [slope(0), slope(1) - slope(0), slope(2) - slope(1), slope(3) - slope(2)],
            to_steps: 4.0 / length.max(1e-3),
            is_even: stroke.radii.iter().chain(&stroke.caps).all(|&size| size == stroke.radii[0]),
            per_cap: stroke.caps.map(f32::recip),
            light: Vec2::new(stroke.light.dot(axis.perp()), stroke.light.dot(axis) * roundness),
        })
    }

    /// The columns of a row that the stroke may touch.
    #[inline(always)]
    fn columns(&self, y: usize) -> Range<usize> {
        let Range { start, end } = self.area.columns();
        if self.axis.y.abs() < 0.05 {
            return start..end;
        }
        let from = self.stroke.from;
        let middle = from.x + (y as u32 as f32 + 0.5 - from.y) * (self.axis.x / self.axis.y);
        let reach = self.half_width / self.axis.y.abs();
        start.max((middle - reach) as u32 as usize)..end.min((middle + reach + 1.0) as u32 as usize)
    }

    /// The coverage and the lightness of eight pixels. Those from column `end` on are not covered.
    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, x: usize, y: usize, end: usize) -> [f32x8<S>; 2] {
        let (stroke, axis) = (self.stroke, self.axis);
        let columns = wide::count(simd, x);
        let (right, down) =
            (columns + (0.5 - stroke.from.x), y as u32 as f32 + 0.5 - stroke.from.y);
        let along = right * axis.x + down * axis.y;
        let aside = right * -axis.y + down * axis.x;
        let on_line = along.max(0.0).min(self.length);
        let (inside, [u, v]) = if self.is_even {
            let (beyond, radius) = (along - on_line, stroke.radii[0]);
            let distance = (aside * aside + beyond * beyond).sqrt();
            (-distance + radius, [aside * radius.recip(), beyond * radius.recip()])
        } else {
            self.within_outline(simd, aside, along, on_line)
        };
        let coverage = wide::unit(inside * stroke.blur.recip() + 0.5);

        // A darker rim parts a limb from rock of its own colour.
        let (facing, out_squared) = (u * self.light.x + v * self.light.y, u * u + v * v);
        let lightness = facing * 0.75 - out_squared * out_squared * 0.4 + 0.74;
        let coverage = columns.simd_lt(end as u32 as f32).select(coverage, f32x8::splat(simd, 0.0));
        [coverage, wide::unit(lightness)]
    }

    /// How many pixels inside the outline eight points are, and their places in a unit circle.
    #[inline(always)]
    fn within_outline<S: Simd>(
        &self,
        simd: S,
        aside: f32x8<S>,
        along: f32x8<S>,
        on_line: f32x8<S>,
    ) -> (f32x8<S>, [f32x8<S>; 2]) {
        let steps = on_line * self.to_steps;
        let radius = steps * self.ramps[0]
            + (steps - 1.0).max(0.0) * self.ramps[1]
            + (steps - 2.0).max(0.0) * self.ramps[2]
            + (steps - 3.0).max(0.0) * self.ramps[3]
            + self.stroke.radii[0];
        let per_radius = f32x8::splat(simd, 1.0) / radius;
        let per_cap = along
            .simd_lt(0.0)
            .select(f32x8::splat(simd, self.per_cap[0]), f32x8::splat(simd, self.per_cap[1]));
        // Never quite on the line, where the gradient has no direction.
        let (u, v) = ((aside.abs() + 1e-3) * per_radius, (along - on_line) * per_cap);
        let (out_squared, du, dv) = (u * u + v * v, u * per_radius, v * per_cap);
        ((out_squared.sqrt() - out_squared) / (du * du + dv * dv).sqrt(), [aside * per_radius, v])
    }
}

pub(super) fn paint(strokes: &[Stroke], clip: Rect, image: &mut Image) {
    for scanner in strokes.iter().filter_map(|stroke| Scanner::new(stroke, clip)) {
        dispatch!(Level::new(), simd => paint_one(simd, &scanner, image));
    }
}

#[inline(always)]
fn paint_one<S: Simd>(simd: S, scanner: &Scanner<'_>, image: &mut Image) {
    let stroke = scanner.stroke;
    let shade = u32x8::splat(simd, OPAQUE | stroke.colours[0]);
    let lit = u32x8::splat(simd, OPAQUE | stroke.colours[1]);
    let is_flat = stroke.colours[0] == stroke.colours[1];
    for y in scanner.area.rows() {
        let (row, Range { start: mut x, end }) = (image.row_mut(y), scanner.columns(y));
        while x < end {
            let [coverage, lightness] = scanner.sample(simd, x, y, end);
            let coverage = if stroke.blur > 1.0 { coverage * coverage } else { coverage };
            let colour =
                if is_flat { lit } else { wide::blend(simd, shade, lit, wide::weights(lightness)) };
            let (old, weights) =
                (wide::read(simd, &row[x..]), wide::weights(coverage * stroke.opacity));
            wide::write(wide::blend(simd, old, colour, weights), &mut row[x..]);
            x += LANES;
        }
    }
}

/// Paints strokes as one shadow, which is no darker where they overlap.
pub(super) fn paint_shadow(strokes: &[Stroke], area: Rect, image: &mut Image, mask: &mut Vec<u32>) {
    if !strokes.is_empty() && !area.is_empty() {
        dispatch!(Level::new(), simd => paint_shadow_with(simd, strokes, area, image, mask));
    }
}

#[inline(always)]
fn paint_shadow_with<S: Simd>(
    simd: S,
    strokes: &[Stroke],
    area: Rect,
    image: &mut Image,
    mask: &mut Vec<u32>,
) {
    let (width, left) = (area.width() as usize + LANES, area.left as usize);
    mask.clear();
    mask.resize(width * area.height() as usize, 0);
    for stroke in strokes {
        let Some(scanner) = Scanner::new(stroke, area) else { continue };
        for y in scanner.area.rows() {
            let Range { start: mut x, end } = scanner.columns(y);
            while x < end {
                let cells = &mut mask[(y - area.top as usize) * width + x - left..];
                let weights = wide::weights(scanner.sample(simd, x, y, end)[0] * stroke.opacity);
                wide::write(weights.max(wide::read(simd, cells)), cells);
                x += LANES;
            }
        }
    }
    let colour = u32x8::splat(simd, OPAQUE | strokes[0].colours[0]);
    for (y, weights) in area.rows().zip(mask.chunks(width)) {
        let pixels = image.row_mut(y)[area.columns()].chunks_mut(LANES);
        for (pixels, weights) in pixels.zip(weights.chunks(LANES)) {
            let old = wide::read(simd, pixels);
            wide::write(wide::blend(simd, old, colour, wide::read(simd, weights)), pixels);
        }
    }
}
