//! A rounded shape that swells and narrows along a line, and the ways to finish it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use glam::Vec2;

use super::Shape;
use super::line::Line;
use crate::colour::{Colour, eight};
use crate::{Rect, wide};

/// A shape around a line, with half an ellipse at each end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limb {
    line: Line,
    /// The radius at the start. Further on it gains a ramp at each quarter of the length.
    radius: f32,
    ramps: [f32; 4],
    quarters_per_pixel: f32,
    per_cap: [f32; 2],
    /// The largest of its radii and caps.
    largest: f32,
    per_blur: f32,
    /// Whether it has one radius all round, which is much quicker to draw.
    is_even: bool,
    is_ball: bool,
}

impl Limb {
    /// `radii` are half its width at even steps along the line, `caps` how far it reaches beyond
    /// the line's ends, and `blur` the width of its edge, where 1 is sharp. All are above 0.
    /// A line with no length counts as upright.
    pub fn new([from, to]: [Vec2; 2], radii: [f32; 5], caps: [f32; 2], blur: f32) -> Self {
        let to = if from.distance_squared(to) < 1e-4 { from + Vec2::Y * 0.01 } else { to };
        let widest = radii.into_iter().fold(0.0, f32::max);
        let largest = caps.into_iter().fold(widest, f32::max);
        let line = Line::new(from, to, largest + 0.5 * blur);
        let slope = |step: usize| radii[step + 1] - radii[step];
        Self {
            line,
            radius: radii[0],
            ramps: [slope(0), slope(1) - slope(0), slope(2) - slope(1), slope(3) - slope(2)],
            quarters_per_pixel: 4.0 / line.length,
            per_cap: caps.map(f32::recip),
            largest,
            per_blur: blur.recip(),
            is_even: radii.iter().chain(&caps).all(|&size| size == radii[0]),
            is_ball: line.length < widest + 0.5 * blur,
        }
    }

    /// Every pixel that it can touch.
    pub fn bounds(&self) -> Rect {
        let Line { widths: [left, right], heights: [top, bottom], .. } = self.line;
        Rect::around(left, top, right, bottom)
    }

    /// The coverage of eight pixels, and their places across and along in a unit circle.
    #[inline(always)]
    fn measure<S: Simd>(&self, x: f32x8<S>, y: f32) -> (f32x8<S>, [f32x8<S>; 2]) {
        let (along, across) = self.line.local(x, y);
        let on_line = along.max(0.0).min(self.line.length);
        let beyond = along - on_line;
        let off_line = (across * across + beyond * beyond).sqrt();
        if self.is_even {
            let inside = -off_line + self.radius;
            let per_radius = self.per_cap[0];
            return (inside * self.per_blur + 0.5, [across * per_radius, beyond * per_radius]);
        }
        let quarters = on_line * self.quarters_per_pixel;
        let radius = quarters * self.ramps[0]
            + (quarters - 1.0).max(0.0) * self.ramps[1]
            + (quarters - 2.0).max(0.0) * self.ramps[2]
            + (quarters - 3.0).max(0.0) * self.ramps[3]
            + self.radius;
        let per_radius = f32x8::splat(x.simd, 1.0) / radius;
        let per_cap = along
            .simd_lt(0.0)
            .select(f32x8::splat(x.simd, self.per_cap[0]), f32x8::splat(x.simd, self.per_cap[1]));
        // Never quite on the line, where the gradient has no direction.
        let (u, v) = ((across.abs() + 1e-3) * per_radius, beyond * per_cap);
        let (out_squared, du, dv) = (u * u + v * v, u * per_radius, v * per_cap);
        let estimate = (out_squared.sqrt() - out_squared) / (du * du + dv * dv).sqrt();
        // Beside a flat end, the estimate alone would stray beyond the line's reach.
        let inside = estimate.min(-off_line + self.largest);
        (inside * self.per_blur + 0.5, [across * per_radius, v])
    }
}

impl Shape for Limb {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        self.line.heights
    }

    #[inline(always)]
    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        self.line.span(heights)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        self.measure(x, y).0
    }
}

/// A limb that looks round: it has the coat's colour towards the light, and a shade away from it.
#[derive(Clone, Copy, Debug)]
pub struct Lit {
    limb: Limb,
    /// The light's direction across the limb, and along it.
    light: Vec2,
    shade: Colour,
}

impl Lit {
    /// `to_light` is at most 1 long.
    pub fn new(limb: Limb, to_light: Vec2, shade: Colour) -> Self {
        // A long limb's ends are joints, which must not look like balls.
        let roundness = if limb.is_ball { 1.0 } else { 0.25 };
        let axis = limb.line.direction;
        let light = Vec2::new(to_light.perp_dot(axis), to_light.dot(axis) * roundness);
        Self { limb, light, shade }
    }
}

impl Shape for Lit {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        self.limb.heights()
    }

    #[inline(always)]
    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        self.limb.span(heights)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        self.limb.coverage(x, y)
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, x: f32x8<S>, y: f32, colour: u32x8<S>) -> (f32x8<S>, u32x8<S>) {
        let (coverage, [u, v]) = self.limb.measure(x, y);
        // A darker rim parts a limb from a background of its own colour.
        let (facing, out_squared) = (u * self.light.x + v * self.light.y, u * u + v * v);
        let lightness = wide::unit(facing * 0.75 - out_squared * out_squared * 0.4 + 0.74);
        let shade = u32x8::splat(x.simd, self.shade.word());
        (coverage, eight::blend(shade, colour, eight::weights(lightness)))
    }
}

/// A blurred limb whose edge thins out gently, as smoke or a pool of light does.
#[derive(Clone, Copy, Debug)]
pub struct Haze(pub Limb);

impl Shape for Haze {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        self.0.heights()
    }

    #[inline(always)]
    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        self.0.span(heights)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        let coverage = self.0.coverage(x, y).max(0.0);
        coverage * coverage
    }
}
