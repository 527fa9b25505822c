//! From a compositor's copy of an output to a picture.

use raster::Image;
use wayland_client::protocol::wl_output::Transform;
use wayland_client::protocol::wl_shm::Format;

use crate::packing::Packing;

/// The most bytes by which a row may be padded.
const MOST_PADDING: usize = 4096;

/// How a buffer holds its pixels.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub format: Format,
    pub size: [u32; 2],
    /// The bytes from one row to the next.
    pub stride: usize,
    packing: Packing,
}

impl Shape {
    /// A shape that we can read, and that is within the limits.
    pub(super) fn new(format: Format, size: [u32; 2], stride: Option<u32>) -> Option<Self> {
        let (bits, masks) = match format {
            Format::Xrgb8888 | Format::Argb8888 => (32, [0xff_0000, 0xff00, 0xff]),
            Format::Xbgr8888 | Format::Abgr8888 => (32, [0xff, 0xff00, 0xff_0000]),
            Format::Xrgb2101010 | Format::Argb2101010 => (32, [0x3ff0_0000, 0xf_fc00, 0x3ff]),
            Format::Xbgr2101010 | Format::Abgr2101010 => (32, [0x3ff, 0xf_fc00, 0x3ff0_0000]),
            Format::Rgb888 => (24, [0xff_0000, 0xff00, 0xff]),
            Format::Bgr888 => (24, [0xff, 0xff00, 0xff_0000]),
            Format::Rgb565 => (16, [0xf800, 0x7e0, 0x1f]),
            _ => return None,
        };
        let packing = Packing::new(bits, masks, false)?;
        formats::size::check(size[0].into(), size[1].into()).ok()?;
        let row = size[0] as usize * packing.bytes;
        let stride = stride.map_or(row.next_multiple_of(4 * packing.bytes), |it| it as usize);
        (row..=row + MOST_PADDING).contains(&stride).then_some(Self {
            format,
            size,
            stride,
            packing,
        })
    }

    pub(super) fn bytes(self) -> usize {
        self.stride * self.size[1] as usize
    }

    /// The picture as the user sees it. The buffer has it flipped, then turned counter-clockwise.
    pub(super) fn upright(self, bytes: &[u8], transform: Transform, is_upside_down: bool) -> Image {
        let (is_flipped, turns) = (transform as u32 >= 4, transform as u32 % 4);
        let [width, height] = if turns % 2 == 1 { [self.size[1], self.size[0]] } else { self.size };
        Image::from_fn(width, height, |x, y| {
            let x = if is_flipped { width - 1 - x } else { x };
            let (column, row) = match turns {
                0 => (x, y),
                1 => (y, width - 1 - x),
                2 => (width - 1 - x, height - 1 - y),
                _ => (height - 1 - y, x),
            };
            let row = if is_upside_down { self.size[1] - 1 - row } else { row };
            let start = row as usize * self.stride + column as usize * self.packing.bytes;
            self.packing.read(&bytes[start..])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_turn_and_flip_is_undone() {
        // Three pixels by two, numbered in their blue, with a pixel of padding.
        let bytes = [1, 2, 3, 9, 4, 5, 6, 9].map(u32::to_le_bytes);
        let shape = Shape::new(Format::Xrgb8888, [3, 2], Some(16)).unwrap();
        for (transform, is_upside_down, width, seen) in [
            (Transform::Normal, false, 3, [1, 2, 3, 4, 5, 6]),
            (Transform::Normal, true, 3, [4, 5, 6, 1, 2, 3]),
            (Transform::_90, false, 2, [4, 1, 5, 2, 6, 3]),
            (Transform::_180, false, 3, [6, 5, 4, 3, 2, 1]),
            (Transform::_270, false, 2, [3, 6, 2, 5, 1, 4]),
            (Transform::Flipped, false, 3, [3, 2, 1, 6, 5, 4]),
            (Transform::Flipped90, false, 2, [1, 4, 2, 5, 3, 6]),
        ] {
            let image = shape.upright(bytes.as_flattened(), transform, is_upside_down);
            let blues: Vec<_> = image.words().iter().map(|word| word & 0xff).collect();
            assert_eq!((image.width(), &blues[..]), (width, &seen[..]), "{transform:?}");
        }
    }

    #[test]
    fn a_shape_that_is_too_large_or_cannot_be_is_refused() {
        for (format, size, stride) in [
            (Format::Xrgb8888, [0, 0], None),
            (Format::Xrgb8888, [u32::MAX; 2], None),
            (Format::Xrgb8888, [100, 100], Some(399)),
            (Format::Xrgb8888, [100, 100], Some(u32::MAX)),
            (Format::Nv12, [100, 100], None),
        ] {
            assert!(Shape::new(format, size, stride).is_none(), "{format:?} {size:?} {stride:?}");
        }
    }
}
