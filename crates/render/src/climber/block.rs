//! The chiselled solids that rock is made of.

use std::f32::consts::FRAC_PI_4;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};
use sim_kit::Rng;
use sim_kit::math::sin_cos;

use super::site::Site;

/// A convex solid. Each plane is a slope in x, a slope in y and a depth at the centre.
pub(super) struct Block {
    pub centre: Vec2,
    planes: [Vec3; 10],
    /// How far above and below the centre it can reach.
    pub reach: f32,
}

/// A side that drops away at `steepness` from depth `top`, `distance` from the centre.
fn side(outward: Vec2, distance: f32, steepness: f32, top: f32) -> Vec3 {
    (-outward * steepness).extend(top + distance * steepness)
}

impl Block {
    /// A block with eight sides and two front faces, which stands out as far as `top`.
    pub(super) fn rough(centre: Vec2, half: Vec2, top: f32, site: &Site, dice: &mut Rng) -> Self {
        let planes = std::array::from_fn(|index| {
            if index >= 8 {
                let tilt = Vec2::new(dice.between(-1.1, 1.1), dice.between(-0.9, 0.6)) * top / half;
                return tilt.clamp_length_max(0.5).extend(top);
            }
            let stray = site.stone.irregularity * dice.between(-1.0, 1.0);
            let (sin, cos) = sin_cos(index as f32 * FRAC_PI_4 + site.dip + stray);
            let outward = Vec2::new(cos, sin);
            let is_corner = index % 2 == 1;
            let extent =
                if is_corner { (half.x + half.y) * 0.707 } else { [half.x, half.y][index / 2 % 2] };
            let chipped = if is_corner { dice.between(0.1, 0.7) * half.min_element() } else { 0.0 };
            // Only its underside is steep. Any other steep side would catch the sun as a thin line.
            let steepness =
                if index == 6 { dice.between(0.7, 1.5) } else { dice.between(0.26, 0.56) };
            side(outward, extent - chipped - 0.4 * top / steepness, steepness, top)
        });
        Self { centre, planes, reach: half.y + half.x * 0.8 + 3.0 * top }
    }

    /// From the centre, the least and greatest x where it can be deeper than -1, within `slack`
    /// of a height.
    #[inline(always)]
    pub(super) fn span(&self, y: f32, slack: f32) -> [f32; 2] {
        let (mut left, mut right) = (f32::MIN, f32::MAX);
        for plane in &self.planes {
            let root = -(plane.z + plane.y * y + slack * plane.y.abs() + 1.0) / plane.x;
            if plane.x.is_sign_positive() { left = left.max(root) } else { right = right.min(root) }
        }
        [left, right]
    }

    /// The depths at eight places, measured from the centre.
    #[inline(always)]
    pub(super) fn depths<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
        let mut least = f32x8::splat(x.simd, f32::MAX);
        for plane in &self.planes {
            least = least.min(x * plane.x + y * plane.y + plane.z);
        }
        least
    }
}
