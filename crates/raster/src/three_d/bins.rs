use super::geometry::Triangle;
use super::tile::TILE;
use crate::Groups;

/// For each tile, the triangles whose boxes touch it, in the order in which they were added.
#[derive(Default)]
pub(super) struct Bins {
    columns: usize,
    tiles: Groups<u32>,
}

impl Bins {
    pub(super) fn reserve(&mut self, triangles: usize) {
        self.tiles.reserve(4 * triangles);
    }

    pub(super) fn sort(&mut self, triangles: &[Triangle], size: [u32; 2]) {
        let [columns, rows] = size.map(|side| (side as usize).div_ceil(TILE));
        self.columns = columns;
        self.tiles.sort(
            columns * rows,
            triangles,
            |index, _| index as u32,
            |triangle| {
                let [left, top] = triangle.low.map(|pixel| usize::from(pixel) / TILE);
                let [right, bottom] = triangle.high.map(|pixel| usize::from(pixel) / TILE + 1);
                (top..bottom).flat_map(move |row| row * columns + left..row * columns + right)
            },
        );
    }

    #[inline]
    pub(super) fn tile(&self, column: usize, row: usize) -> &[u32] {
        self.tiles.get(row * self.columns + column)
    }
}
