use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use crate::Rect;
use crate::colour::{self, BLACK, Colour, Weight, eight};
use crate::wide::LANES;

/// Rows of pixels, from the top. It is at least 1x1.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<Colour>,
}

impl Image {
    /// A black image.
    pub fn new(width: u32, height: u32) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self { width, height, pixels: vec![BLACK; width as usize * height as usize] }
    }

    /// An image whose colour at `(x, y)` is given by a function.
    pub fn from_fn(width: u32, height: u32, mut colour: impl FnMut(u32, u32) -> Colour) -> Self {
        let mut image = Self::new(width, height);
        for y in 0..image.height {
            for (x, pixel) in image.row_mut(y as usize).iter_mut().enumerate() {
                *pixel = colour(x as u32, y);
            }
        }
        image
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// The whole image.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// All pixels, row after row.
    #[inline]
    pub fn pixels(&self) -> &[Colour] {
        &self.pixels
    }

    /// All pixels, row after row.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [Colour] {
        &mut self.pixels
    }

    /// One row.
    #[inline]
    pub fn row(&self, y: usize) -> &[Colour] {
        &self.pixels[y * self.width as usize..][..self.width as usize]
    }

    /// One row.
    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut [Colour] {
        &mut self.pixels[y * self.width as usize..][..self.width as usize]
    }

    /// Sets a rectangle to one colour.
    #[inline]
    pub fn fill(&mut self, area: Rect, colour: Colour) {
        let area = area.intersect(self.bounds());
        for y in area.rows() {
            self.row_mut(y)[area.columns()].fill(colour);
        }
    }

    /// Moves a rectangle toward a colour.
    #[inline]
    pub fn tint(&mut self, area: Rect, colour: Colour, weight: Weight) {
        let area = area.intersect(self.bounds());
        for y in area.rows() {
            for pixel in &mut self.row_mut(y)[area.columns()] {
                *pixel = colour::blend(*pixel, colour, weight);
            }
        }
    }

    /// Moves a rectangle toward the same place in another image.
    pub fn blend_with(&mut self, other: &Image, area: Rect, weight: Weight) {
        let area = area.intersect(self.bounds()).intersect(other.bounds());
        dispatch!(Level::new(), simd => for y in area.rows() {
            let weights = u32x8::splat(simd, weight.parts());
            let others = other.row(y)[area.columns()].chunks(LANES);
            for (own, others) in self.row_mut(y)[area.columns()].chunks_mut(LANES).zip(others) {
                eight::write(eight::blend(eight::read(simd, own), eight::read(simd, others), weights), own);
            }
        });
    }

    /// Copies a rectangle from the same place in another image.
    pub fn copy_from(&mut self, source: &Image, area: Rect) {
        let area = area.intersect(self.bounds()).intersect(source.bounds());
        for y in area.rows() {
            self.row_mut(y)[area.columns()].copy_from_slice(&source.row(y)[area.columns()]);
        }
    }

    /// All pixels as [`Colour::word`]s, for a screen.
    #[inline]
    pub fn words(&self) -> &[u32] {
        bytemuck::must_cast_slice(&self.pixels)
    }

    /// The same, to write to.
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u32] {
        bytemuck::must_cast_slice_mut(&mut self.pixels)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
