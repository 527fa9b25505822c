//! The surface of a hollow, by surface nets (Gibson, 1998): a vertex in each cell of a lattice
//! that rock passes through, and a quad round each of the lattice's edges that it cuts.
//!
//! The lattice follows the way, and is walked a slice at a time.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use glam::Vec3;
use sim_kit::Rng;

use super::hollow::Hollow;
use crate::Mesh;
use crate::generate::sheet::{FLOOR, WALL};

const CELL: f32 = 1.25;
const COLUMNS: usize = 35;
/// A column's rows fit in the bits of a word.
const ROWS: usize = 32;
const ROWS_UNDER_THE_WAY: f32 = 12.5;

/// The field at the points of one slice of the lattice.
struct Layer {
    corner: Vec3,
    air: Vec<[f32; ROWS]>,
    /// For each column, a bit for each row that is in the air.
    open: [u32; COLUMNS],
}

/// The number of the vertex in each cell between two layers that has one.
type Cells = Vec<[u32; ROWS]>;

impl Layer {
    fn new(hollow: &Hollow, z: f32) -> Self {
        let slice = hollow.slice(z);
        let corner = slice.middle - Vec3::new((COLUMNS / 2) as f32, ROWS_UNDER_THE_WAY, 0.0) * CELL;
        let mut layer = Self { corner, air: vec![[-1.0; ROWS]; COLUMNS], open: [0; COLUMNS] };
        // The outermost points stay rock, which closes the surface.
        for column in 1..COLUMNS - 1 {
            let x = layer.point(column, 0).x;
            if slice.branch.is_none() && slice.aside(x) > 1.3 * slice.half_width + 3.5 {
                continue;
            }
            let floor = slice.floor(x);
            for row in 1..ROWS - 1 {
                let air = slice.air(layer.point(column, row), floor);
                layer.air[column][row] = air;
                layer.open[column] |= u32::from(air > 0.0) << row;
            }
        }
        layer
    }

    fn point(&self, column: usize, row: usize) -> Vec3 {
        self.corner + Vec3::new(column as f32, row as f32, 0.0) * CELL
    }
}

/// The numbers of the bits that are set.
fn rows(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let row = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(row)
    })
}

/// The rock between two values of z. It is open at both ends.
pub(super) fn surface(hollow: &Hollow, along: Range<f32>) -> Mesh {
    let (mut mesh, rng) = (Mesh::default(), &mut Rng::new(hollow.noise.0.into(), 0));
    let (mut near, mut behind) = (Layer::new(hollow, along.start), None);
    for step in 1..=((along.end - along.start) / CELL) as u32 + 1 {
        let far = Layer::new(hollow, along.start + step as f32 * CELL);
        let cells = add_vertices(&mut mesh, [&near, &far], rng);
        add_quads(&mut mesh, [&near, &far], behind.as_ref(), &cells);
        (near, behind) = (far, Some(cells));
    }
    mesh
}

fn add_vertices(mesh: &mut Mesh, layers: [&Layer; 2], rng: &mut Rng) -> Cells {
    let mut cells = vec![[0; ROWS]; COLUMNS];
    for (column, cells) in cells.iter_mut().enumerate().take(COLUMNS - 1) {
        let [[a, b], [c, d]] = layers.map(|layer| [layer.open[column], layer.open[column + 1]]);
        let (any, all) = (a | b | c | d, a & b & c & d);
        for row in rows((any | any >> 1) & !(all & all >> 1)) {
            cells[row] = mesh.positions.len() as u32;
            mesh.positions.push(vertex(layers, column, row, rng).into());
        }
    }
    cells
}

/// A mean of the places where rock cuts a cell's edges. Uneven weights hide the lattice.
fn vertex(layers: [&Layer; 2], column: usize, row: usize, rng: &mut Rng) -> Vec3 {
    let corners: [_; 8] = core::array::from_fn(|index| {
        let (layer, column, row) =
            (layers[index >> 2], column + (index & 1), row + (index >> 1 & 1));
        (layer.point(column, row), layer.air[column][row])
    });
    let (mut sum, mut total) = (Vec3::ZERO, 0.0);
    for (from, axis) in (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, axis))) {
        let ((start, first), (end, last)) = (corners[from], corners[from | axis]);
        if (first > 0.0) != (last > 0.0) {
            let luck = rng.unit();
            let weight = 0.05 + luck * luck * luck;
            sum += (start + (end - start) * (first / (first - last))) * weight;
            total += weight;
        }
    }
    sum / total
}

fn add_quads(mesh: &mut Mesh, [near, far]: [&Layer; 2], behind: Option<&Cells>, ahead: &Cells) {
    for column in 0..COLUMNS - 1 {
        let (open, left) = (near.open[column], column.saturating_sub(1));
        let mut add = |row: usize, quad| add_quad(mesh, quad, open >> row & 1 == 1);
        for row in rows(open ^ far.open[column]) {
            let (left, right) = (&ahead[left], &ahead[column]);
            add(row, [left[row - 1], right[row - 1], right[row], left[row]]);
        }
        let Some(behind) = behind else { continue };
        for row in rows(open ^ near.open[column + 1]) {
            let (behind, ahead) = (&behind[column], &ahead[column]);
            add(row, [behind[row - 1], behind[row], ahead[row], ahead[row - 1]]);
        }
        for row in rows(open ^ open >> 1) {
            add(
                row,
                [behind[left][row], ahead[left][row], ahead[column][row], behind[column][row]],
            );
        }
    }
}

/// Adds a quad as the two triangles that lie flatter to each other.
fn add_quad(mesh: &mut Mesh, [a, b, c, d]: [u32; 4], is_reversed: bool) {
    let (b, d) = if is_reversed { (d, b) } else { (b, d) };
    let normal = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|index| Vec3::from(mesh.positions[index as usize]));
        (b - a).cross(c - a).normalize_or_zero()
    };
    let [one, other] =
        [[[a, b, c], [a, c, d]], [[a, b, d], [b, c, d]]].map(|pair| (pair, pair.map(normal)));
    let flatness = |[first, second]: [Vec3; 2]| first.dot(second);
    let (pair, normals) = if flatness(one.1) >= flatness(other.1) { one } else { other };
    mesh.triangles.extend(pair);
    mesh.materials.extend(normals.map(|normal| if normal.y > 0.8 { FLOOR } else { WALL }));
}
