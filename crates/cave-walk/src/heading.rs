//! Headings, and vectors on the level.

use core::f32::consts::TAU;

use glam::Vec3;
use sim_kit::math;

/// The level unit vector that a heading faces.
pub(crate) fn facing(heading: f32) -> Vec3 {
    let (sin, cos) = math::sin_cos(heading);
    Vec3::new(sin, 0.0, cos)
}

/// The heading that faces along `direction`.
pub(crate) fn heading_of(direction: Vec3) -> f32 {
    math::atan2(direction.x, direction.z)
}

/// The same angle, from -π to π.
pub(crate) fn wrap(angle: f32) -> f32 {
    angle - TAU * math::round(angle / TAU)
}

/// `heading` turned toward `goal` by at most `limit`.
pub(crate) fn turn_toward(heading: f32, goal: f32, limit: f32) -> f32 {
    wrap(heading + wrap(goal - heading).clamp(-limit, limit))
}

/// A vector without its height.
pub(crate) fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// A level direction turned a quarter to the left.
pub(crate) fn left_of(direction: Vec3) -> Vec3 {
    Vec3::new(direction.z, 0.0, -direction.x)
}

/// The point `height` above another.
pub(crate) fn above(point: Vec3, height: f32) -> Vec3 {
    point.with_y(point.y + height)
}
