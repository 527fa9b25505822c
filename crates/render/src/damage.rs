use crate::Rect;

/// The parts of a frame that have changed, rounded out to square tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    bounds: Rect,
    columns: usize,
    tiles: Vec<bool>,
}

impl Damage {
    /// The side of a tile, in pixels.
    pub const TILE: usize = 16;

    /// No damage, to a frame of this size.
    pub fn new(width: u32, height: u32) -> Self {
        let [columns, rows] = [width, height].map(|side| (side as usize).div_ceil(Self::TILE));
        let tiles = vec![false; columns * rows];
        Self { bounds: Rect::new(0, 0, width, height), columns: columns.max(1), tiles }
    }

    /// Marks a rectangle as changed.
    #[inline]
    pub fn add(&mut self, area: Rect) {
        let area = area.intersect(self.bounds);
        let to_tiles = |pixels: std::ops::Range<usize>| {
            pixels.start / Self::TILE..pixels.end.div_ceil(Self::TILE)
        };
        for row in to_tiles(area.rows()) {
            for column in to_tiles(area.columns()) {
                self.tiles[row * self.columns + column] = true;
            }
        }
    }

    /// Marks everything as changed.
    pub fn add_all(&mut self) {
        self.tiles.fill(true);
    }

    /// Adds the damage of another frame of the same size.
    pub fn merge(&mut self, other: &Damage) {
        for (tile, &changed) in self.tiles.iter_mut().zip(&other.tiles) {
            *tile |= changed;
        }
    }

    /// Marks everything as unchanged. Whoever shows a frame does this afterwards.
    pub fn clear(&mut self) {
        self.tiles.fill(false);
    }

    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        !self.tiles.contains(&true)
    }

    /// The most that [`Damage::rects`] can give for a frame of this size.
    pub fn most_rects(width: u32, height: u32) -> usize {
        (width as usize).div_ceil(2 * Self::TILE) * (height as usize).div_ceil(Self::TILE)
    }

    /// The changed area, as runs of tiles one tile high, from the top. They do not overlap.
    pub fn rects(&self) -> impl Iterator<Item = Rect> + '_ {
        self.tiles.chunks(self.columns).enumerate().flat_map(move |(row, tiles)| {
            let mut column = 0;
            tiles.chunk_by(|a, b| a == b).filter_map(move |run| {
                let [left, top] = [column, row].map(|tile| (tile * Self::TILE) as i32);
                column += run.len();
                let area = Rect::new(left, top, (run.len() * Self::TILE) as u32, Self::TILE as u32);
                run[0].then(|| area.intersect(self.bounds))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_rounds_out_to_tiles_and_stops_at_the_frame() {
        let mut damage = Damage::new(70, 20);
        damage.add(Rect::new(-50, -50, 10, 10));
        assert!(damage.is_empty());
        damage.add(Rect::new(15, 3, 2, 2));
        damage.add(Rect::new(65, 17, 100, 100));
        let rects: Vec<_> = damage.rects().collect();
        assert_eq!(rects, [Rect::new(0, 0, 32, 16), Rect::new(64, 16, 6, 4)]);
    }
}
