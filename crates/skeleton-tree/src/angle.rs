//! Angles in 256ths of a turn.

use core::f32::consts::TAU;

use glam::Vec2;
use sim_kit::math;

pub(crate) const TURN: f32 = 256.0;
pub(crate) const HALF_TURN: f32 = 128.0;
pub(crate) const DOWN: f32 = 64.0;

/// The same direction, from -128 up to but not including 128.
pub(crate) fn wrap(angle: f32) -> f32 {
    angle - TURN * math::floor(angle / TURN + 0.5)
}

/// The unit vector of an angle, exact at every quarter turn.
pub(crate) fn direction(angle: f32) -> Vec2 {
    let quarters = math::round(angle / DOWN);
    let (sin, cos) = math::sin_cos((angle - quarters * DOWN) * (TAU / TURN));
    match quarters as i32 & 3 {
        0 => Vec2::new(cos, sin),
        1 => Vec2::new(-sin, cos),
        2 => Vec2::new(-cos, -sin),
        _ => Vec2::new(sin, -cos),
    }
}

/// The angle of a vector.
pub(crate) fn heading(vector: Vec2) -> f32 {
    math::atan2(vector.y, vector.x) * (TURN / TAU)
}
