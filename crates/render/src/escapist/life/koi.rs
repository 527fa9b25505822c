//! A koi from above, as one shape. Lengths are in radii of its runner, whose disc is its shoulders.
//!
//! Each pixel is measured along a spine and across it. The spine is an arc, with a wave that runs
//! down it, so the rest can be worked out as if for a straight fish.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use glam::Vec2;
use raster::colour::Tone;
use raster::colour::eight::Tones;
use raster::two_d::{Shape, Streak};
use raster::wide::{hump, sine, unit};
use sim_kit::math;

/// From the nose to the runner's centre, to the root of the tail, and to its tips.
const SHOULDERS: f32 = 1.1;
const BODY: f32 = 5.6;
const LENGTH: f32 = 7.6;
/// The length of the wave that drives it.
const WAVE: f32 = 6.0;
/// The tightest arc, in radians to a radius.
pub(super) const MOST_BEND: f32 = 0.24;
/// The light that comes from the water all round.
const AMBIENT: Tone = Tone::new(0.16, 0.27, 0.42);

#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) heading: Vec2,
    pub(super) bend: f32,
    /// How far the tail is through its beat, in turns, and how hard it beats, from 0 to 1.
    pub(super) beat: f32,
    pub(super) effort: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Markings {
    pub(super) ground: Tone,
    pub(super) patches: Tone,
    /// Any number, which places the patches; and from -1 to 1, how little they cover.
    pub(super) pattern: f32,
    pub(super) plainness: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Koi {
    outline: Streak,
    centre: Vec2,
    /// In pixels.
    radius: f32,
    per_pixel: f32,
    pose: Pose,
    /// The way that the front fins point: backwards, and outwards.
    fins: Vec2,
    markings: Markings,
}

impl Koi {
    pub(super) fn new(centre: Vec2, radius: f32, pose: Pose, markings: Markings) -> Self {
        let Pose { beat, effort, .. } = pose;
        // Fins are spread to hover, and folded for speed.
        let spread = math::lerp(0.85, 0.38, effort) + 0.16 * raster::curves::sine(beat);
        let (sin, cos) = math::sin_cos(spread);
        let outline = Self::outline(centre, radius, pose, [LENGTH - 1.0, 1.7]);
        Self {
            outline,
            centre,
            radius,
            per_pixel: radius.recip(),
            pose,
            fins: Vec2::new(cos, sin),
            markings,
        }
    }

    /// What holds a band along the spine, as far back as `length` and so wide to either side.
    fn outline(
        centre: Vec2,
        radius: f32,
        Pose { heading, bend, .. }: Pose,
        [length, width]: [f32; 2],
    ) -> Streak {
        let reach = length - SHOULDERS;
        let (turned_sin, turned_cos) = math::sin_cos(0.5 * bend * reach);
        let chord = reach * (1.0 - (bend * reach) * (bend * reach) / 24.0);
        let tail = centre + (heading.perp() * turned_sin - heading * turned_cos) * chord * radius;
        Streak::even(centre - heading * 0.4 * radius, tail, (width + 2.4 * bend.abs()) * radius)
    }

    /// How far pixels are behind the nose, and to one side of the spine.
    #[inline(always)]
    fn measure<S: Simd>(&self, x: f32x8<S>, y: f32) -> (f32x8<S>, f32x8<S>) {
        let Pose { heading, bend, beat, effort } = self.pose;
        let (back, side) = (-heading * self.per_pixel, heading.perp() * self.per_pixel);
        let (dx, dy) = (x - self.centre.x, y - self.centre.y);
        let (x, y) = (dx * back.x + dy * back.y, dx * side.x + dy * side.y);
        // Polar about the arc's centre, in a form that holds for a straight line too.
        let (bent_x, bent_y) = (x * bend, y * -bend + 1.0);
        let outward = (bent_x * bent_x + bent_y * bent_y).sqrt();
        let across = (y * 2.0 - (x * x + y * y) * bend) / (outward + 1.0);
        let base = outward + bent_y;
        let along = x * 2.0 / (base * base + bent_x * bent_x * 0.6 + 1e-6).sqrt() + SHOULDERS;
        let swing = (along * along * 0.016 + 0.05) * (0.55 + 0.45 * effort);
        (along, across - swing * sine(along * (1.0 / WAVE) - beat))
    }

    /// The square of half its body's width, and how far pixels are inside that body.
    #[inline(always)]
    fn body<S: Simd>(along: f32x8<S>, across: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        let share = (along * (1.0 / BODY)).min(1.0);
        let taper = (-share + 1.0) * (share * -0.2 + 1.0) * 1.85 + 0.14;
        let squared = share * taper * taper;
        let blunt = (share * -4.0 + 1.0).max(0.0);
        let slope = (across * across * 4.0 + blunt * blunt + 0.02).sqrt();
        (squared, (squared - across * across) / slope)
    }

    /// How much of pixels is a fin of some length, which starts at a place along and across.
    #[inline(always)]
    fn fin<S: Simd>(&self, along: f32x8<S>, out: f32x8<S>, root: Vec2, length: f32) -> f32x8<S> {
        let (way, x, y) = (self.fins * length.recip(), along - root.x, out - root.y);
        let (share, aside) = (x * way.x + y * way.y, x * way.y - y * way.x);
        // It is swept back, and ends in a point.
        let (aside, width) =
            (aside + share * (-share + 1.0) * 0.3, share * (-share + 1.0).max(0.0));
        let inside = width * width.abs() * 0.62 - aside * aside;
        unit(inside * (3.0 * self.radius * length).min(120.0)) * (share * -0.45 + 0.85)
    }

    #[inline(always)]
    fn tail<S: Simd>(&self, along: f32x8<S>, out: f32x8<S>) -> f32x8<S> {
        let share = (along - (BODY - 0.7)) * (1.0 / (LENGTH - BODY + 0.7));
        let width = unit(share) * 0.92 + 0.1;
        let ray = out / width;
        // Two round lobes, with a fork between.
        let end = ray * (ray * -1.05 + 1.25) + 0.62;
        let edges = unit((width - out) * self.radius + 0.5) * unit((end - share) * 9.0);
        edges * unit(share * 6.0) * (share * -0.55 + 0.92) * (sine(ray * 2.5) * 0.1 + 0.9)
    }

    /// Its shadow on the bed.
    pub(super) fn shadow(self, offset: Vec2) -> impl Shape {
        let centre = self.centre + offset;
        Shadow(Self {
            centre,
            outline: Self::outline(centre, self.radius, self.pose, [BODY - 0.4, 1.1]),
            ..self
        })
    }
}

impl Shape for Koi {
    #[inline(always)]
    fn heights(&self) -> [f32; 2] {
        self.outline.heights()
    }

    #[inline(always)]
    fn span(&self, heights: [f32; 2]) -> [f32; 2] {
        self.outline.span(heights)
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32) -> f32x8<S> {
        self.sample(x, y, u32x8::splat(x.simd, 0)).0
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, x: f32x8<S>, y: f32, colour: u32x8<S>) -> (f32x8<S>, u32x8<S>) {
        let (simd, (along, across)) = (x.simd, self.measure(x, y));
        let out = across.abs();
        // Most of its outline is empty: all but the front fins and the tail are near the spine.
        let reach = (-(along - 2.3).abs() * 0.5 + 1.9).max(along * 0.5 - 2.45).max(0.55);
        if (out - reach).max(-along - 0.2).simd_gt(0.0).all_true() {
            return (f32x8::splat(simd, 0.0), colour);
        }
        let (width_squared, inside) = Self::body(along, across);
        let body = unit(inside * self.radius + 0.5) * unit((-along + BODY + 0.3) * 1.4);
        let fins = if along.simd_gt(BODY - 0.7).any_true() {
            self.tail(along, out)
        } else {
            f32x8::splat(simd, 0.0)
        };
        let fins = match along.simd_lt(4.4).any_true() {
            true => fins.max(self.fin(along, out, Vec2::new(1.3, 0.38), 2.0)).max(self.fin(
                along,
                out,
                Vec2::new(3.1, 0.3),
                1.2,
            )),
            false => fins,
        };
        let coverage = body + fins * (-body + 1.0);
        if coverage.simd_le(0.0).all_true() {
            return (coverage, colour);
        }

        let Markings { ground, patches, pattern, plainness } = self.markings;
        let meander = sine(across * 0.55 + along * 0.13 + 3.0 * pattern)
            + sine(across * 1.5 - along * 0.7) * 0.3;
        let blotch = sine(along * 0.27 + meander * 0.22 + pattern) * 0.8
            + sine(across * 0.45 - along * 0.57 + 7.0 * pattern) * 0.75;
        let patched =
            unit((blotch - plainness) * (0.22 * self.radius)) * body * unit(along * 3.0 - 0.9);
        let rim = unit(across * across / width_squared.max(0.01));
        let behind_gills = unit(along * 2.0 - 2.6);
        let fine = (0.012 * self.radius - 0.08).clamp(0.0, 0.09);
        let scales = sine(along * 1.7 + across * 2.0) * sine(along * 1.7 - across * 2.0) * fine;
        let (to_eye, to_ridge) = ((along - 0.55, out - 0.43), along * 0.8 - 2.4);
        let eye = hump((to_eye.0 * to_eye.0 + to_eye.1 * to_eye.1) * 60.0);
        let ridge = hump(across * across * 70.0 + to_ridge * to_ridge);
        let light = (rim * -0.62 + 0.86) * (scales * behind_gills - ridge * 0.3 - eye * 0.6 + 1.0);
        let light = (light - 0.62) * body + 0.62;
        let tones = Tones::splat(simd, ground).mix(Tones::splat(simd, patches), patched);
        let (one, none) = (f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0));
        (coverage, tones.lit((Tone::ONE, light), (AMBIENT, one)).pixels(none))
    }
}

#[derive(Clone, Copy)]
struct Shadow(Koi);

impl Shape for Shadow {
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
        let (along, across) = self.0.measure(x, y);
        let length = (along - 2.6) * 0.32;
        hump(length * length * 0.9 + across * across * (along * 0.45 + 0.25).max(0.5)) * 1.7
    }
}
