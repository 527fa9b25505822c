//! Places and turns, from trigonometry that is the same on every platform.

use glam::{Affine3, Mat3, Vec3};
use sim_kit::{Rng, math};

/// A turn to the left about y. Figures face +z, with +x on their left.
pub(super) fn yaw(angle: f32) -> Affine3 {
    let (sin, cos) = math::sin_cos(angle);
    axes(Vec3::new(cos, 0.0, -sin), Vec3::Y, Vec3::new(sin, 0.0, cos), Vec3::ZERO)
}

/// A bow forward about x.
pub(super) fn pitch(angle: f32) -> Affine3 {
    let (sin, cos) = math::sin_cos(angle);
    axes(Vec3::X, Vec3::new(0.0, cos, sin), Vec3::new(0.0, -sin, cos), Vec3::ZERO)
}

/// A lean to the right about z.
pub(super) fn roll(angle: f32) -> Affine3 {
    let (sin, cos) = math::sin_cos(angle);
    axes(Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z, Vec3::ZERO)
}

pub(super) fn shift(offset: impl Into<Vec3>) -> Affine3 {
    Affine3::from_translation(offset.into())
}

pub(super) fn scale(factor: f32) -> Affine3 {
    Affine3::from_scale(Vec3::splat(factor))
}

fn axes(x: Vec3, y: Vec3, z: Vec3, origin: Vec3) -> Affine3 {
    Affine3::from_mat3_translation(Mat3::from_cols(x, y, z), origin)
}

/// Places a shape at `from`, with its +y toward `to` and its +z as near to `front` as that allows.
pub(super) fn aim(from: Vec3, to: Vec3, front: Vec3) -> Affine3 {
    let y = (to - from).normalize_or(Vec3::Y);
    let x = y.cross(front).normalize_or(y.any_orthonormal_vector());
    axes(x, y, x.cross(y), from)
}

/// The middle joint and the end of a limb of two equal bones that reaches from `root` for `goal`,
/// and bends toward `bend`.
pub(super) fn reach(root: Vec3, goal: Vec3, bone: f32, bend: Vec3) -> (Vec3, Vec3) {
    let span = (goal - root).clamp_length_max(1.995 * bone);
    let out = bend.reject_from_normalized(span.normalize_or(Vec3::Y)).normalize_or_zero();
    let bulge = math::sqrt(bone * bone - span.length_squared() / 4.0);
    (root + span / 2.0 + out * bulge, root + span)
}

/// A ball round something, for culling.
#[derive(Clone, Copy)]
pub(super) struct Ball {
    pub(super) centre: Vec3,
    pub(super) radius: f32,
}

impl Ball {
    pub(super) fn round(points: impl Iterator<Item = Vec3> + Clone) -> Self {
        let (sum, count) =
            points.clone().fold((Vec3::ZERO, 0), |(sum, count), point| (sum + point, count + 1));
        let centre = sum / count.max(1) as f32;
        let furthest = points.map(|point| point.distance_squared(centre)).fold(0.0, f32::max);
        Self { centre, radius: furthest.sqrt() }
    }
}

/// A point in the cube from -1 to 1.
pub(super) fn scattered(rng: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| rng.between(-1.0, 1.0)))
}
