//! Water is a hole in the floor, with the chamber upside down beneath it.

use cave_walk::SetPiece;
use glam::Vec3;
use raster::three_d::{Mesh, Vertex};

/// So far along z from its middle, a flooded chamber has water, and has nothing lower than that.
const WET_REACH: f32 = 17.0;
const MIRRORED_REACH: f32 = 22.0;
/// From within this of its middle, nothing that is lower can be seen, and so more can be mirrored.
const NEARBY: f32 = 26.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Water {
    pub(super) height: f32,
    z: f32,
}

impl Water {
    pub(super) fn of(piece: &SetPiece, middle: Vec3) -> Option<Self> {
        piece.water.map(|height| Self { height, z: middle.z })
    }

    pub(super) fn reflects(&self, place: Vec3, eye: Vec3) -> bool {
        let is_nearby = (eye.z - self.z).abs() < NEARBY && place.y > self.height + 1.0;
        (place.z - self.z).abs() < if is_nearby { 36.0 } else { MIRRORED_REACH }
    }

    /// 1 over the middle of the water, and 0 beyond its ends.
    pub(super) fn nearness(&self, place: Vec3) -> f32 {
        sim_kit::math::ease((WET_REACH - 4.0 - (place.z - self.z).abs()) / 3.0)
    }

    pub(super) fn covers(&self, place: Vec3) -> bool {
        (place.z - self.z).abs() < WET_REACH && place.y < self.height + 0.01
    }

    /// A mesh without what is under water.
    pub(super) fn drained(&self, whole: Mesh) -> Mesh {
        let is_wet = |vertex: &Vertex| self.covers(vertex.position + Vec3::Y * 0.01);
        if !whole.vertices.iter().any(is_wet) {
            return whole;
        }
        let mut dry = Mesh::default();
        for triangle in &whole.triangles {
            let (first, [a, b, c]) =
                (dry.vertices.len() as u32, triangle.map(|it| whole.vertices[it as usize]));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                dry.vertices.extend((!is_wet(&from)).then_some(from));
                dry.vertices.extend((is_wet(&from) != is_wet(&to)).then(|| self.shore(from, to)));
            }
            let last = dry.vertices.len() as u32;
            dry.triangles.extend((first + 2..last).map(|corner| [first, corner - 1, corner]));
        }
        dry
    }

    /// Where an edge meets the water. Wet rock shines a little.
    fn shore(&self, from: Vertex, to: Vertex) -> Vertex {
        let share =
            ((self.height - from.position.y) / (to.position.y - from.position.y)).clamp(0.0, 1.0);
        let (position, glow) =
            (from.position.lerp(to.position, share), from.glow.lerp(to.glow, share));
        Vertex { position, glow: glow * 1.15, ..from }
    }
}
