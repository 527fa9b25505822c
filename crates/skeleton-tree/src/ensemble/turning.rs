//! Rotations, made with portable maths. They are plain matrices, since glam's quaternions use
//! vector instructions that round differently on each platform.

use glam::{Mat3, Vec2, Vec3};
use sim_kit::math;

/// About the vertical, so that the front comes round to the right.
pub(super) fn yaw(degrees: f32) -> Mat3 {
    let (sin, cos) = math::sin_cos(degrees.to_radians());
    Mat3::from_cols(Vec3::new(cos, 0.0, -sin), Vec3::Y, Vec3::new(sin, 0.0, cos))
}

/// So that the top tips to the right, and then to the front.
pub(super) fn tip([right, forward]: [f32; 2]) -> Mat3 {
    let (sin, cos) = math::sin_cos(right.to_radians());
    let sideways = Mat3::from_cols(Vec3::new(cos, -sin, 0.0), Vec3::new(sin, cos, 0.0), Vec3::Z);
    if forward == 0.0 {
        return sideways;
    }
    let (sin, cos) = math::sin_cos(forward.to_radians());
    sideways * Mat3::from_cols(Vec3::X, Vec3::new(0.0, cos, sin), Vec3::new(0.0, -sin, cos))
}

/// The least turn that takes one direction to another, by Rodrigues' formula.
pub(super) fn between(from: Vec3, to: Vec3) -> Mat3 {
    let (Some(from), Some(to)) = (from.try_normalize(), to.try_normalize()) else {
        return Mat3::IDENTITY;
    };
    let (axis, cos) = (from.cross(to), from.dot(to));
    if cos < -0.999 {
        let halfway = from.any_orthonormal_vector();
        return between(halfway, to) * between(from, halfway);
    }
    let turned = |v: Vec3| v * cos + axis.cross(v) + axis * (axis.dot(v) / (1.0 + cos));
    Mat3::from_cols(turned(Vec3::X), turned(Vec3::Y), turned(Vec3::Z))
}

pub(super) fn turned_flat(vector: Vec2, radians: f32) -> Vec2 {
    let (sin, cos) = math::sin_cos(radians);
    Vec2::new(cos, sin).rotate(vector)
}

/// The same angle in degrees, from -180 to 180.
pub(super) fn wrapped(degrees: f32) -> f32 {
    degrees - 360.0 * math::round(degrees / 360.0)
}
