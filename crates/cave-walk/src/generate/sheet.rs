//! Adding surfaces to a mesh.

use glam::Vec3;

use crate::Mesh;

// The numbers of the materials, as `Mesh::materials` promises them.
pub(super) const WALL: u16 = 0;
pub(super) const FLOOR: u16 = 1;
pub(super) const DRIPSTONE: u16 = 2;
pub(super) const TIMBER: u16 = 3;
pub(super) const LUMINOUS: u16 = 4;
pub(super) const FOLIAGE: u16 = 5;

/// Joins rows of points into a surface. It faces the side from which rows run up the page and
/// their points run to the left.
pub(super) fn add_sheet<const POINTS: usize>(
    mesh: &mut Mesh,
    rows: &[[Vec3; POINTS]],
    material: u16,
    texture_point: impl Fn(usize, usize) -> [f32; 2],
) {
    for (row, points) in rows.iter().enumerate() {
        for (column, &point) in points.iter().enumerate() {
            let here = mesh.positions.len() as u32;
            mesh.positions.push(point.into());
            mesh.texture_points.push(texture_point(row, column));
            if row > 0 && column > 0 {
                let (right, behind) = (here - 1, here - POINTS as u32);
                mesh.triangles.extend(match (row + column) % 2 {
                    0 => [[behind - 1, right, here], [behind - 1, here, behind]],
                    _ => [[behind - 1, right, behind], [right, here, behind]],
                });
                mesh.materials.extend([material; 2]);
            }
        }
    }
}
