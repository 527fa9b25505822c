//! Shapes that are swept along a line.

use alloc::vec::Vec;
use core::f32::consts::TAU;

use glam::Vec3;
use sim_kit::math;

use crate::Mesh;
use crate::generate::sheet::add_sheet;

/// Adds a pipe of `POINTS - 1` sides through these middles and radii. The middle of one side
/// faces `front`.
pub(super) fn add_pipe<const POINTS: usize>(
    mesh: &mut Mesh,
    line: &[(Vec3, f32)],
    front: Vec3,
    material: u16,
) {
    let ring = |index: usize| -> [Vec3; POINTS] {
        let (before, after) = (line[index.max(1) - 1].0, line[(index + 1).min(line.len() - 1)].0);
        let (axis, (middle, radius)) = ((after - before).normalize_or(Vec3::Y), line[index]);
        ring(middle, axis, front, radius)
    };
    add_rings(mesh, &(0..line.len()).map(ring).collect::<Vec<_>>(), material);
}

/// Adds a straight shape. Each step of `profile` is a share of the way between the `ends`, and a
/// radius as a share of `girth`.
pub(super) fn add_turned<const POINTS: usize>(
    mesh: &mut Mesh,
    [from, to]: [Vec3; 2],
    profile: &[[f32; 2]],
    girth: f32,
    front: Vec3,
    material: u16,
) {
    let axis = (to - from).normalize();
    let ring = |&[share, radius]: &[f32; 2]| -> [Vec3; POINTS] {
        ring(from + (to - from) * share, axis, front, radius * girth)
    };
    add_rings(mesh, &profile.iter().map(ring).collect::<Vec<_>>(), material);
}

/// Joins rings, without the triangles that have no area where one is a point.
pub(super) fn add_rings<const POINTS: usize>(
    mesh: &mut Mesh,
    rings: &[[Vec3; POINTS]],
    material: u16,
) {
    let first = mesh.triangles.len();
    add_sheet(mesh, rings, material, |_, _| [0.0; 2]);
    let has_area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
        a != b && b != c && c != a
    };
    let added = mesh.triangles.split_off(first);
    mesh.triangles.extend(added.into_iter().filter(has_area));
    mesh.materials.truncate(mesh.triangles.len());
}

/// The last point is on the first.
fn ring<const POINTS: usize>(middle: Vec3, axis: Vec3, front: Vec3, radius: f32) -> [Vec3; POINTS] {
    let first = front.reject_from_normalized(axis).normalize_or(Vec3::X);
    core::array::from_fn(|index| {
        let turn = ((index % (POINTS - 1)) as f32 + 0.5) / (POINTS - 1) as f32;
        let (sin, cos) = math::sin_cos(TAU * turn);
        middle + (first * cos + first.cross(axis) * sin) * radius
    })
}
