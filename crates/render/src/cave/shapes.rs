//! Small meshes: turned shapes, balls, crystals and boulders.

use std::f32::consts::{PI, TAU};

use glam::{Affine3, Vec3};
use raster::colour::{Colour, hex};
use raster::three_d::{Mesh, Vertex};
use sim_kit::{Rng, math};

use super::palette::exposure;
use super::space::scattered;

/// A slice of a turned shape: its height, its half width, its half depth, and how far forward.
pub(super) type Slice = [f32; 4];

/// A smooth shape through oval slices, listed from the bottom up. Its texture wraps once round,
/// with the middle to the front.
pub(super) fn turned(slices: &[Slice], sides: u32, colour: Colour) -> Mesh {
    let point = |row: usize, side: f32| {
        let ([y, wide, deep, forward], turn) = (slices[row], TAU * side / sides as f32);
        let (sin, cos) = math::sin_cos(turn);
        Vec3::new(-sin * wide, y, forward - cos * deep)
    };
    let (last, tint, mut mesh) = (slices.len() - 1, colour.tone(), Mesh::default());
    for row in 0..=last {
        let (below, above) = (row.saturating_sub(1), (row + 1).min(last));
        for side in 0..=sides {
            let at = side as f32;
            let round: Vec3 =
                (below..=above).map(|r| point(r, at + 0.5) - point(r, at - 0.5)).sum();
            let normal = round.cross(point(above, at) - point(below, at)).normalize_or(Vec3::Y);
            let down = (slices[last][0] - slices[row][0]) / (slices[last][0] - slices[0][0]);
            mesh.vertices.push(Vertex {
                position: point(row, (side % sides) as f32),
                normal,
                texture_point: [at / sides as f32, 0.01 + 0.98 * down],
                tint,
                glow: tint * exposure(normal),
            });
            if row > 0 && side > 0 {
                let here = mesh.vertices.len() as u32 - 1;
                let under = here - sides - 1;
                mesh.triangles.extend([[under - 1, under, here], [under - 1, here, here - 1]]);
            }
        }
    }
    mesh
}

/// Like [`turned`], for round slices given as height and radius.
pub(super) fn spindle(profile: &[[f32; 2]], sides: u32, colour: Colour) -> Mesh {
    let slices: Vec<_> = profile.iter().map(|&[y, radius]| [y, radius, radius, 0.0]).collect();
    turned(&slices, sides, colour)
}

pub(super) fn ball(
    centre: [f32; 3],
    [wide, tall, deep]: [f32; 3],
    sides: u32,
    colour: Colour,
) -> Mesh {
    let rows = (sides * 2 / 3).max(3);
    let slice = |row| {
        let (sin, cos) = math::sin_cos(PI * row as f32 / rows as f32);
        [-cos * tall, sin.max(0.0) * wide, sin.max(0.0) * deep, 0.0]
    };
    let mut mesh = turned(&(0..=rows).map(slice).collect::<Vec<_>>(), sides, colour);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.position += Vec3::from(centre));
    mesh
}

/// The same shape with flat faces.
pub(super) fn faceted(smooth: &Mesh) -> Mesh {
    let mut mesh = Mesh::default();
    for triangle in &smooth.triangles {
        let [a, b, c] = triangle.map(|index| smooth.vertices[index as usize]);
        let cross = (b.position - a.position).cross(c.position - a.position);
        if let Some(normal) = cross.try_normalize() {
            let first = mesh.vertices.len() as u32;
            mesh.vertices.extend([a, b, c].map(|vertex| Vertex {
                normal,
                glow: vertex.tint * exposure(normal),
                ..vertex
            }));
            mesh.triangles.push([first, first + 1, first + 2]);
        }
    }
    mesh
}

/// The same shape, shining with its own colour times `strength` of each vertex.
pub(super) fn shining(mut mesh: Mesh, strength: impl Fn(&Vertex) -> f32) -> Mesh {
    mesh.vertices.iter_mut().for_each(|vertex| vertex.glow = vertex.tint * strength(vertex));
    mesh
}

/// An angular stone of about unit radius.
pub(super) fn boulder(sides: u32, rng: &mut Rng) -> Mesh {
    let mut mesh = ball([0.0; 3], [1.15, 1.0, 1.1], sides, hex(0xd4d0d0));
    for _ in 0..14 {
        let face = scattered(rng).normalize_or(Vec3::Y);
        let depth = rng.between(0.7, 0.95);
        for Vertex { position, .. } in &mut mesh.vertices {
            *position -= face * (position.dot(face) - depth).max(0.0);
        }
    }
    for vertex in &mut mesh.vertices {
        let Vec3 { x, y, z } = vertex.position * 0.2;
        vertex.texture_point = [x + 0.7 * z, 0.4 * z - y];
    }
    faceted(&mesh)
}

/// Adds a copy of `part` to `mesh`.
pub(super) fn attach(mesh: &mut Mesh, part: &Mesh, place: Affine3) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(part.vertices.iter().map(|vertex| Vertex {
        position: place.transform_point3(vertex.position),
        normal: place.transform_vector3(vertex.normal).normalize_or_zero(),
        ..*vertex
    }));
    mesh.triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|i| first + i)));
}

/// One mesh of several.
pub(super) fn joined(parts: impl IntoIterator<Item = Mesh>) -> Mesh {
    let mut mesh = Mesh::default();
    parts.into_iter().for_each(|part| attach(&mut mesh, &part, Affine3::IDENTITY));
    mesh
}
