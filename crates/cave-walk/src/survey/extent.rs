//! Measuring a model.

use alloc::vec::Vec;

use glam::Vec3;

use crate::Mesh;
use crate::rock::Rock;

/// A box, and the level axis that it is longest in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) low: Vec3,
    pub(super) high: Vec3,
    pub(super) axis: usize,
}

impl Extent {
    pub(super) fn of(mesh: &Mesh) -> Self {
        let used = mesh.triangles.as_flattened().iter().map(|&i| mesh.positions[i as usize]);
        let (low, high) = used
            .map(Vec3::from)
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
        Self { low, high, axis: if high.x - low.x > high.z - low.z { 0 } else { 2 } }
    }

    pub(super) fn size(&self) -> Vec3 {
        self.high - self.low
    }

    /// The other level axis.
    pub(super) fn across(&self) -> usize {
        2 - self.axis
    }

    pub(super) fn sealed_rock(&self, mesh: &Mesh) -> Rock {
        Rock::new(mesh, self.axis, self.low[self.axis])
    }
}

/// The heights of the surfaces over and under `place`, from the top down.
pub(super) fn surfaces(rock: &Rock, extent: &Extent, place: Vec3) -> Vec<f32> {
    const MOST: usize = 32;
    let below = |top: f32| {
        let depth = top - extent.low.y + 1.0;
        rock.floor(place.with_y(top), depth).map(|(height, _)| height)
    };
    let first = below(extent.high.y + 1.0);
    core::iter::successors(first, |height| below(height - 0.005)).take(MOST).collect()
}
