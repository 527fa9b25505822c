use std::ops::Range;

use sim_kit::math;

/// A rectangle of whole pixels. It may reach outside an image, or be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// One past the last column.
    pub right: i32,
    /// One past the last row.
    pub bottom: i32,
}

impl Rect {
    /// From a corner and a size.
    #[inline]
    pub const fn new(left: i32, top: i32, width: u32, height: u32) -> Self {
        let (right, bottom) =
            (left.saturating_add_unsigned(width), top.saturating_add_unsigned(height));
        Self { left, top, right, bottom }
    }

    /// Every pixel that a smooth shape within these edges can touch.
    pub fn around(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        let whole = |edge: f32| math::floor(edge.clamp(-1e8, 1e8)) as i32;
        Self {
            left: whole(left) - 1,
            top: whole(top) - 1,
            right: whole(right) + 2,
            bottom: whole(bottom) + 2,
        }
    }

    /// The width, or 0.
    #[inline]
    pub fn width(self) -> u32 {
        self.right.saturating_sub(self.left).max(0) as u32
    }

    /// The height, or 0.
    #[inline]
    pub fn height(self) -> u32 {
        self.bottom.saturating_sub(self.top).max(0) as u32
    }

    /// Whether it holds no pixel.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// Whether it holds this pixel.
    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The part that is also in `other`; all zeros if there is none.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        if shared.is_empty() { Self::default() } else { shared }
    }

    /// Whether it shares a pixel with `other`.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self {
                left: self.left.min(other.left),
                top: self.top.min(other.top),
                right: self.right.max(other.right),
                bottom: self.bottom.max(other.bottom),
            },
        }
    }

    /// The same with each side moved inward, or outward by less than 0.
    #[inline]
    pub fn inset(self, across: i32, down: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + across, top: top + down, right: right - across, bottom: bottom - down }
    }

    /// The columns, once it has been cut to an image.
    #[inline]
    pub fn columns(self) -> Range<usize> {
        self.left as usize..self.right as usize
    }

    /// The rows, once it has been cut to an image.
    #[inline]
    pub fn rows(self) -> Range<usize> {
        self.top as usize..self.bottom as usize
    }
}
