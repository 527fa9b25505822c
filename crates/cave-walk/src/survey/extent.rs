//! Measuring a model.

use alloc::vec::Vec;

use glam::Vec3;

use crate::Mesh;
use crate::rock::Rock;

/// The part of a model that the way is looked for in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Whole,
    UnderRoof,
}

impl Scope {
    pub(super) fn extent(self, mesh: &Mesh) -> Extent {
        match self {
            Self::Whole => Extent::of(mesh),
            Self::UnderRoof => Extent::under_roof(mesh),
        }
    }
}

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
        Self::round(used.map(Vec3::from))
    }

    fn round(points: impl Iterator<Item = Vec3>) -> Self {
        let (low, high) = points
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
        Self { low, high, axis: if high.x - low.x > high.z - low.z { 0 } else { 2 } }
    }

    /// That of the part with a roof well above it, which leaves out any ground round a tunnel.
    fn under_roof(mesh: &Mesh) -> Self {
        let whole = Self::of(mesh);
        let (rock, height) = (whole.sealed_rock(mesh), whole.size().y);
        let corners =
            |triangle: &[u32; 3]| triangle.map(|i| Vec3::from(mesh.positions[i as usize]));
        let headroom = |&[a, b, c]: &[Vec3; 3]| {
            let (middle, normal) = ((a + b + c) / 3.0, (b - a).cross(c - a));
            let below = middle - Vec3::Y * 0.01 * height;
            let floor =
                rock.floor(below, height).filter(|_| normal.y.abs() > 0.3 * normal.length());
            floor.map_or(0.0, |floor| middle.y - floor.0)
        };
        let faces: Vec<_> =
            mesh.triangles.iter().map(corners).map(|it| (headroom(&it), it)).collect();
        let most = faces.iter().map(|face| face.0).fold(0.0, f32::max);
        let roof = Self::round(faces.iter().filter(|it| it.0 >= most / 3.0).flat_map(|it| it.1));
        Self { low: roof.low.with_y(whole.low.y), high: roof.high.with_y(whole.high.y), ..roof }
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
