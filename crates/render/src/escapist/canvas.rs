//! What lies under the runners: a ground, the paint on it, and a record of when each part changed.

use std::ops::Range;

use glam::Vec2;

use crate::raster2d::{self, Coat, Shape};
use crate::{Damage, Image, Rect, colour};

/// A bare canvas: one colour in the middle, and another toward the corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ground {
    pub(super) middle: u32,
    pub(super) corners: u32,
}

impl Ground {
    pub(super) fn plain(colour: u32) -> Self {
        Self { middle: colour, corners: colour }
    }
}

pub(super) struct Canvas {
    image: Image,
    /// Counts up with each tick.
    version: u64,
    /// The version in which each tile last changed.
    tiles: Vec<u64>,
}

impl Canvas {
    pub(super) fn new(image: Image, version: u64) -> Self {
        let tiles = tiles_along(image.width()) * tiles_along(image.height());
        Self { image, version, tiles: vec![version; tiles] }
    }

    pub(super) fn image(&self) -> &Image {
        &self.image
    }

    pub(super) fn size(&self) -> Vec2 {
        Vec2::new(self.image.width() as f32, self.image.height() as f32)
    }

    pub(super) fn version(&self) -> u64 {
        self.version
    }

    /// Must come between a draw and any change after it.
    pub(super) fn next_version(&mut self) {
        self.version += 1;
    }

    /// Adds to `damage` what has changed after a version.
    pub(super) fn changes_since(&self, version: u64, damage: &mut Damage) {
        const TILE: usize = Damage::TILE;
        for (row, tiles) in self.tiles.chunks(tiles_along(self.image.width())).enumerate() {
            for (column, _) in tiles.iter().enumerate().filter(|&(_, &tile)| tile > version) {
                damage.add(Rect::new((column * TILE) as i32, (row * TILE) as i32, 1, 1));
            }
        }
    }

    pub(super) fn draw(&mut self, shape: impl Shape, coat: Coat) {
        let Self { image, version, tiles } = self;
        let columns = tiles_along(image.width());
        raster2d::draw(image, shape, coat, |area| stamp(tiles, columns, area, *version));
    }

    /// Lets `change` work on each row of an area. It is given the place of the row's first pixel.
    pub(super) fn edit(&mut self, area: Rect, mut change: impl FnMut([usize; 2], &mut [u32])) {
        let area = area.intersect(self.image.bounds());
        stamp(&mut self.tiles, tiles_along(self.image.width()), area, self.version);
        for y in area.rows() {
            change([area.left as usize, y], &mut self.image.row_mut(y)[area.columns()]);
        }
    }

    /// Moves rows toward a bare ground, each by the share that `strength` gives for it.
    pub(super) fn prime(
        &mut self,
        ground: Ground,
        rows: Range<i32>,
        strength: impl Fn(f32) -> f32,
    ) {
        let (size, right) = (self.size(), self.image.width() as i32);
        self.edit(Rect { left: 0, top: rows.start, right, bottom: rows.end }, |[_, y], row| {
            let weight = colour::weight(strength(y as f32));
            let (down, per_column) = (y as f32 / size.y - 0.5, 1.0 / size.x);
            for (x, pixel) in (0_i32..).zip(row) {
                let across = x as f32 * per_column - 0.5;
                // A little noise hides the bands of a dark gradient.
                let noise = (x ^ (y as i32).wrapping_mul(0x3c6e_f372)).wrapping_mul(0x61c8_8647);
                let outward = (across * across + down * down) * 448.0 + (noise >> 27) as f32 + 16.0;
                let bare = colour::blend(ground.middle, ground.corners, outward as u32);
                *pixel = colour::blend(*pixel, bare, weight);
            }
        });
    }
}

fn tiles_along(pixels: u32) -> usize {
    (pixels as usize).div_ceil(Damage::TILE)
}

fn stamp(tiles: &mut [u64], columns: usize, area: Rect, version: u64) {
    if area.is_empty() {
        return;
    }
    let to_tiles = |span: Range<usize>| span.start / Damage::TILE..span.end.div_ceil(Damage::TILE);
    for row in to_tiles(area.rows()) {
        tiles[row * columns..][to_tiles(area.columns())].fill(version);
    }
}
