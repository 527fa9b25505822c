use super::geometry::Triangle;
use super::tile::TILE;

/// For each tile, the triangles whose boxes touch it, in the order in which they were added.
#[derive(Default)]
pub(super) struct Bins {
    columns: usize,
    /// Where each tile's list starts in `indices`, and where the last one ends.
    starts: Vec<u32>,
    indices: Vec<u32>,
}

impl Bins {
    pub(super) fn reserve(&mut self, triangles: usize) {
        self.indices.reserve(4 * triangles);
    }

    pub(super) fn sort(&mut self, triangles: &[Triangle], size: [u32; 2]) {
        let [columns, rows] = size.map(|side| (side as usize).div_ceil(TILE));
        self.columns = columns;
        self.starts.clear();
        self.starts.resize(columns * rows + 1, 0);
        for triangle in triangles {
            for_each_tile(triangle, columns, |tile| self.starts[tile] += 1);
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // Filling each list from its end leaves `starts` at the beginnings.
        self.indices.resize(total as usize, 0);
        for (index, triangle) in triangles.iter().enumerate().rev() {
            for_each_tile(triangle, columns, |tile| {
                self.starts[tile] -= 1;
                self.indices[self.starts[tile] as usize] = index as u32;
            });
        }
    }

    #[inline]
    pub(super) fn tile(&self, column: usize, row: usize) -> &[u32] {
        let tile = row * self.columns + column;
        &self.indices[self.starts[tile] as usize..self.starts[tile + 1] as usize]
    }
}

#[inline(always)]
fn for_each_tile(triangle: &Triangle, columns: usize, mut visit: impl FnMut(usize)) {
    let [left, top] = triangle.low.map(|pixel| usize::from(pixel) / TILE);
    let [right, bottom] = triangle.high.map(|pixel| usize::from(pixel) / TILE + 1);
    for row in top..bottom {
        (left..right).for_each(|column| visit(row * columns + column));
    }
}
