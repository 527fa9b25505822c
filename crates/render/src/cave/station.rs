//! Places along a tunnel, and the room round them.

use cave_walk::Tunnel;
use glam::Vec3;

/// A place on the middle of the tunnel's floor, with level unit vectors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub(super) floor: Vec3,
    pub(super) ahead: Vec3,
    pub(super) left: Vec3,
}

impl Station {
    pub(super) fn new(tunnel: &Tunnel, at: f32) -> Self {
        let middle = |offset: f32| Vec3::from(tunnel.middle(at + offset));
        let ahead = (middle(0.7) - middle(-0.7)).with_y(0.0).normalize_or(Vec3::Z);
        Self { floor: middle(0.0), ahead, left: Vec3::Y.cross(ahead) }
    }
}

/// How far it is from a point to rock along a unit `direction`, up to `limit`.
pub(super) fn room(tunnel: &Tunnel, from: Vec3, direction: Vec3, limit: f32) -> f32 {
    tunnel.ray(from.into(), (from + direction * limit).into()).unwrap_or(1.0) * limit
}

/// The floor within two metres under a point.
pub(super) fn floor_under(tunnel: &Tunnel, over: Vec3) -> Option<Vec3> {
    let share = tunnel.ray(over.into(), (over - Vec3::Y * 2.0).into())?;
    Some(over - Vec3::Y * (2.0 * share))
}
