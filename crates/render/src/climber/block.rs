//! The chiselled solids that rock is made of.

use std::f32::consts::{FRAC_PI_4, TAU};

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
            let steepness =
                if dice.chance(0.35) { dice.between(0.6, 1.1) } else { dice.between(1.8, 4.0) };
            side(outward, extent - chipped - 0.5 * top / steepness, steepness, top)
        });
        Self { centre, planes, reach: half.y + half.x * 0.8 + top }
    }

    /// A flake: a thin plate that lifts from the wall on one side and merges with it on the other.
    pub(super) fn flake(centre: Vec2, half: Vec2, site: &Site, dice: &mut Rng) -> Self {
        let mut block = Self::rough(centre, half, 1.6, site, dice);
        let (sin, cos) = sin_cos(dice.between(0.0, TAU));
        let lift = Vec2::new(cos, sin) * (dice.between(3.0, 5.0) / half.max_element());
        block.planes[8] = lift.extend(0.2);
        block.planes[9] = lift.perp().extend(3.0);
        block
    }

    /// An edge with its top at `lip`, and two faces below that slope back into the wall.
    pub(super) fn edge(lip: Vec2, half_width: f32, thickness: f32, dice: &mut Rng) -> Self {
        let top = 1.3 + thickness * 0.6;
        let tilt = dice.between(-1.0, 1.0) * (2.2 / half_width).min(0.3);
        let root = Vec2::new(
            half_width * dice.between(-0.6, 0.6),
            -thickness * dice.between(1.6, 2.8) - 2.5,
        );
        let turned =
            |plane: Vec3| Vec3::new(plane.x - plane.y * tilt, plane.y + plane.x * tilt, plane.z);
        // Each lower face runs from the keel, at the lip, to one end of the lip and to the root.
        let face = |end: f32| {
            let keel = Vec3::new(root.x * 0.5, -1.0, top);
            let normal = (Vec3::new(end, 0.0, 0.8) - keel).cross(root.extend(0.0) - keel);
            (-normal.truncate() / normal.z).extend(normal.dot(keel) / normal.z)
        };
        let mut rim = |x: f32, y: f32, distance: f32| {
            side(Vec2::new(x, y), distance, dice.between(1.1, 1.8), top)
        };
        let planes = [
            rim(0.0, 1.0, -1.8),
            rim(-1.0, 0.0, half_width),
            rim(1.0, 0.0, half_width),
            rim(-0.3, 0.95, half_width * 0.2 - 1.8),
            rim(0.3, 0.95, half_width * 0.2 - 1.8),
            face(-half_width * 1.4),
            face(half_width * 1.4),
            Vec3::new(0.0, 0.1, top * 0.9),
            rim(0.0, -1.0, thickness * 1.3 + 1.0),
            Vec3::Z * top,
        ];
        Self {
            centre: lip,
            planes: planes.map(turned),
            reach: 3.0 * thickness + 0.3 * half_width + 6.0,
        }
    }

    /// A low swelling, whose many faces all slope gently.
    pub(super) fn boss(centre: Vec2, half: Vec2, dice: &mut Rng) -> Self {
        let top = 0.55 * half.y;
        let planes = std::array::from_fn(|index| {
            if index >= 8 {
                return Vec3::new([-0.1, 0.12][index - 8], -0.3, 0.8 * top);
            }
            let (sin, cos) = sin_cos(index as f32 * FRAC_PI_4 + dice.between(-0.25, 0.25));
            (-Vec2::new(cos, sin) / half * (2.0 * top)).extend(2.0 * top * dice.between(0.9, 1.1))
        });
        Self { centre, planes, reach: 1.6 * half.y + 0.5 * half.x }
    }

    /// The same, turned about its centre so that what was its down points along `pull`.
    pub(super) fn hung(self, pull: Vec2, half_width: f32) -> Self {
        let turn = pull.perp();
        let planes = self.planes.map(|plane| turn.rotate(plane.truncate()).extend(plane.z));
        Self { planes, reach: self.reach + 1.5 * half_width * pull.x.abs(), ..self }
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
