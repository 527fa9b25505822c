//! The shapes. Their methods are inlined, to take on the instruction set of the caller.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::Shape;
use super::line::Line;

/// A filled circle.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    /// Its centre.
    pub centre: Vec2,
    /// Its radius.
    pub radius: f32,
}

impl Disc {
    /// As its [`Shape::span`], but as narrow as can be: for shapes whose every pixel is costly.
    #[inline(always)]
    pub fn chord(self, [top, bottom]: [f32; 2]) -> [f32; 2] {
        let down = self.centre.y - self.centre.y.max(top).min(bottom);
        around(self.centre.x, (self.radius * self.radius - down * down).max(0.0).sqrt() + 0.5)
    }
}

impl Shape for Disc {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        around(self.centre.y, self.radius + 0.5)
    }

    #[inline(always)]
    fn span(&self, _: [f32; 2]) -> [f32; 2] {
        around(self.centre.x, self.radius + 0.5)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        -squared_distance(self.centre, x, y).sqrt() + (self.radius + 0.5)
    }
}

/// A round haze that is full at its centre and gone at its radius.
#[derive(Clone, Copy, Debug)]
pub struct Glow(pub Disc);

impl Shape for Glow {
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
        let Disc { centre, radius } = self.0;
        let inside = squared_distance(centre, x, y) * (-1.0 / (radius * radius)) + 1.0;
        inside * inside * inside
    }
}

/// A line along a circle.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    /// Its centre.
    pub centre: Vec2,
    /// The radius of the middle of the line.
    pub radius: f32,
    /// The width of the line.
    pub width: f32,
}

impl Ring {
    #[inline(always)]
    fn outline(&self) -> Disc {
        Disc { centre: self.centre, radius: self.radius + self.width / 2.0 }
    }
}

impl Shape for Ring {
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
        band(squared_distance(self.centre, x, y).sqrt() - self.radius, self.width)
    }
}

/// A straight line with square ends. See-through threads join end to end without a knot.
#[derive(Clone, Copy, Debug)]
pub struct Thread {
    line: Line,
    width: f32,
}

impl Thread {
    /// From one place to another.
    #[inline(always)]
    pub fn new(from: Vec2, to: Vec2, width: f32) -> Self {
        Self { line: Line::new(from, to, width / 2.0 + 1.0), width }
    }
}

impl Shape for Thread {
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
        let (along, across) = self.line.local(x, y);
        band(along - self.line.length / 2.0, self.line.length) * band(across, self.width)
    }
}

/// A disc dragged along a straight line, while its radius changes.
#[derive(Clone, Copy, Debug)]
pub struct Streak {
    line: Line,
    radius: f32,
    /// How much the radius grows with each pixel along.
    taper: f32,
    /// For each pixel to the side, how much farther along lies the disc that comes nearest.
    lean: f32,
}

impl Streak {
    /// From one disc to another.
    #[inline(always)]
    pub fn new(from: Disc, to: Disc) -> Self {
        let (growth, largest) = (to.radius - from.radius, from.radius.max(to.radius));
        // The square of the length of a straight side. There is none if one disc holds the other.
        let side = from.centre.distance_squared(to.centre) - growth * growth;
        if side < 1e-5 {
            let centre = if growth > 0.0 { to.centre } else { from.centre };
            let line = Line::new(centre, centre, largest + 0.5);
            return Self { line, radius: largest, taper: 0.0, lean: 0.0 };
        }
        let line = Line::new(from.centre, to.centre, largest + 0.5);
        Self { line, radius: from.radius, taper: growth / line.length, lean: growth / side.sqrt() }
    }

    /// From one place to another, at one radius.
    #[inline(always)]
    pub fn even(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self::new(Disc { centre: from, radius }, Disc { centre: to, radius })
    }
}

impl Shape for Streak {
    const IS_PLAIN: bool = true;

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
        let (along, across) = self.line.local(x, y);
        let nearest = (along + across.abs() * self.lean).max(0.0).min(self.line.length);
        let beyond = along - nearest;
        nearest * self.taper + (self.radius + 0.5) - (beyond * beyond + across * across).sqrt()
    }
}

/// A filled triangle.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// For each side, a place on it and the direction into the triangle.
    sides: [(Vec2, Vec2); 3],
    low: Vec2,
    high: Vec2,
    inset: f32,
}

impl Triangle {
    /// With these corners, and each side moved inward by `inset`. At -0.5, triangles that share a
    /// side show no seam.
    pub fn new([a, b, c]: [Vec2; 3], inset: f32) -> Self {
        let turn = (b - a).perp_dot(c - a).signum();
        let side = |(from, to): (Vec2, Vec2)| (from, (to - from).perp().normalize_or_zero() * turn);
        let (low, high) = (a.min(b).min(c) - 0.5, a.max(b).max(c) + 0.5);
        Self { sides: [(a, b), (b, c), (c, a)].map(side), low, high, inset }
    }
}

impl Shape for Triangle {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        [self.low.y, self.high.y]
    }

    #[inline(always)]
    fn span(&self, _: [f32; 2]) -> [f32; 2] {
        [self.low.x, self.high.x]
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        let mut depth = f32x8::splat(x.simd, f32::MAX);
        for (on, inward) in self.sides {
            depth = depth.min((x - on.x) * inward.x + (y - on.y) * inward.y);
        }
        depth + (0.5 - self.inset)
    }
}

#[inline(always)]
fn around(middle: f32, reach: f32) -> [f32; 2] {
    [middle - reach, middle + reach]
}

#[inline(always)]
fn squared_distance<S: Simd>(centre: Vec2, x: f32x8<S>, y: f32) -> f32x8<S> {
    let (dx, dy) = (x - centre.x, y - centre.y);
    dx * dx + dy * dy
}

/// How much of a pixel lies in a straight band, whose middle is `offset` away.
#[inline(always)]
fn band<S: Simd>(offset: f32x8<S>, width: f32) -> f32x8<S> {
    (-offset.abs() + (width / 2.0 + 0.5)).min(width.min(1.0)).max(0.0)
}
