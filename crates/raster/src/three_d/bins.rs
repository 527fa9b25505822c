use super::tile::TILE;
use crate::Groups;

/// For each tile, the things whose boxes touch it, in the order in which they were added.
#[derive(Default)]
pub(super) struct Bins {
    columns: usize,
    tiles: Groups<u32>,
}

impl Bins {
    pub(super) fn reserve(&mut self, things: usize) {
        self.tiles.reserve(4 * things);
    }

    /// `pixels` gives the first and the last pixel of a thing's box.
    #[inline]
    pub(super) fn sort<T>(
        &mut self,
        things: &[T],
        size: [u32; 2],
        pixels: impl Fn(&T) -> [[u16; 2]; 2],
    ) {
        let [columns, rows] = size.map(|side| (side as usize).div_ceil(TILE));
        self.columns = columns;
        self.tiles.sort(
            columns * rows,
            things,
            |index, _| index as u32,
            |thing| {
                let [[left, top], [right, bottom]] =
                    pixels(thing).map(|it| it.map(|pixel| usize::from(pixel) / TILE));
                (top..bottom + 1)
                    .flat_map(move |row| row * columns + left..row * columns + right + 1)
            },
        );
    }

    #[inline]
    pub(super) fn tile(&self, column: usize, row: usize) -> &[u32] {
        self.tiles.get(row * self.columns + column)
    }
}
