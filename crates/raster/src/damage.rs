use std::ops::Range;

use crate::Rect;

/// The parts of an image that have changed, rounded out to square tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    bounds: Rect,
    /// A tile's side is two to this power.
    shift: u32,
    /// The words to a row of tiles. At least one bit is spare, and ends the row's last run.
    stride: usize,
    tiles: Vec<u64>,
}

impl Damage {
    /// The usual side of a tile, in pixels.
    pub const TILE: usize = 16;

    /// No damage, to an image of this size.
    pub fn new(width: u32, height: u32) -> Self {
        Self::with_tile(width, height, Self::TILE)
    }

    /// The same with tiles of another side, which is a power of two.
    pub fn with_tile(width: u32, height: u32, side: usize) -> Self {
        let [columns, rows] = [width, height].map(|pixels| (pixels as usize).div_ceil(side));
        let (bounds, stride) = (Rect::new(0, 0, width, height), columns / 64 + 1);
        Self { bounds, shift: side.ilog2(), stride, tiles: vec![0; stride * rows] }
    }

    /// Marks a rectangle as changed.
    #[inline]
    pub fn add(&mut self, area: Rect) {
        let area = area.intersect(self.bounds);
        if area.is_empty() {
            return;
        }
        let [left, top, right, bottom] = [area.left, area.top, area.right - 1, area.bottom - 1]
            .map(|pixel| pixel as usize >> self.shift);
        for word in left / 64..right / 64 + 1 {
            let (low, high) = (left.saturating_sub(word * 64), (right - word * 64).min(63));
            let bits = (u64::MAX << low) & (u64::MAX >> (63 - high));
            (top..bottom + 1).for_each(|row| self.tiles[row * self.stride + word] |= bits);
        }
    }

    /// Marks everything as changed.
    pub fn add_all(&mut self) {
        self.add(self.bounds);
    }

    /// Adds the damage to another image of the same size, which has the same tiles.
    pub fn merge(&mut self, other: &Damage) {
        self.tiles.iter_mut().zip(&other.tiles).for_each(|(tiles, changed)| *tiles |= changed);
    }

    /// Marks everything as unchanged. Whoever shows a frame does this afterwards.
    pub fn clear(&mut self) {
        self.tiles.fill(0);
    }

    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        self.tiles.iter().all(|&tiles| tiles == 0)
    }

    /// The most that [`Damage::rects`] can give for an image of this size, with the usual tiles.
    pub fn most_rects(width: u32, height: u32) -> usize {
        (width as usize).div_ceil(2 * Self::TILE) * (height as usize).div_ceil(Self::TILE)
    }

    /// The changed area, as runs of tiles one tile high, from the top. They do not overlap.
    #[inline]
    pub fn rects(&self) -> impl Iterator<Item = Rect> + '_ {
        self.tiles.chunks(self.stride).enumerate().flat_map(move |(row, words)| {
            runs(words).map(move |Range { start, end }| {
                let [left, top, right, bottom] =
                    [start, row, end, row + 1].map(|tile| (tile << self.shift) as i32);
                Rect { left, top, right, bottom }.intersect(self.bounds)
            })
        })
    }
}

/// The runs of ones in a row of bits that ends with a zero.
#[inline]
fn runs(words: &[u64]) -> impl Iterator<Item = Range<usize>> + '_ {
    let first_from = move |bit: usize, flip: u64| {
        let (mut index, mut word) = (bit / 64, (words[bit / 64] ^ flip) & (u64::MAX << (bit % 64)));
        while word == 0 {
            index += 1;
            word = words.get(index)? ^ flip;
        }
        Some(index * 64 + word.trailing_zeros() as usize)
    };
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = first_from(end, 0)?;
        end = first_from(start, u64::MAX)?;
        Some(start..end)
    })
}

#[cfg(test)]
mod tests {
    use sim_kit::Rng;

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

    #[test]
    fn the_rectangles_hold_each_touched_tile_once_and_no_other() {
        let mut rng = Rng::new(1, 0);
        for width in [1, 127, 128, 129, 256, 300] {
            let mut damage = Damage::with_tile(width, 8, 2);
            let mut area =
                || Rect::new(rng.below(300) as i32 - 9, rng.below(8) as i32, rng.below(200), 1);
            let areas = [(); 5].map(|()| area().intersect(Rect::new(0, 0, width, 8)));
            areas.iter().for_each(|&area| damage.add(area));
            for (x, y) in (0..width as i32).flat_map(|x| (0..8).map(move |y| (x, y))) {
                let is_touched =
                    areas.iter().any(|area| area.overlaps(Rect::new(x & !1, y & !1, 2, 2)));
                assert_eq!(
                    damage.rects().filter(|run| run.contains(x, y)).count(),
                    is_touched.into()
                );
            }
        }
    }
}
