//! Kitty's graphics protocol. Each tile is an image with a number of its own, so a new one takes
//! the place of the old, on the screen and in the terminal's memory.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use raster::{Image, Rect, colour};

use super::draft::draft_pixel;

/// Takes every image off the screen, and frees it.
pub(super) const ERASE_ALL: &[u8] = b"\x1b_Ga=d,d=A,q=2\x1b\\";
/// Far from the small numbers that other programs use.
const FIRST_ID: usize = 7_100_000;
/// What makes 4096 characters, the most in one command.
const CHUNK: usize = 3072;

#[derive(Default)]
pub(super) struct Encoder {
    rgb: Vec<u8>,
    png: Vec<u8>,
}

impl Encoder {
    /// Appends an area as the image of a tile, stretched over some cells from the cursor on.
    pub(super) fn write(
        &mut self,
        image: &Image,
        area: Rect,
        tile: usize,
        [columns, rows]: [u32; 2],
        draft: bool,
        out: &mut Vec<u8>,
    ) {
        let size = if draft { self.take_draft(image, area) } else { self.take(image, area) };
        self.compress(size).expect("a tile is a valid picture, and memory takes any write");
        // Show it now, as a PNG, with no answer and without moving the cursor.
        let id = FIRST_ID + tile;
        let _ = write!(out, "\x1b_Ga=T,f=100,C=1,i={id},p=1,c={columns},r={rows},");
        if draft {
            let _ = write!(out, "x=1,y=1,w={},h={},", size[0] - 2, size[1] - 2);
        }
        let mut text = [0; CHUNK / 3 * 4];
        for (index, chunk) in self.png.chunks(CHUNK).enumerate() {
            out.extend_from_slice(if index == 0 { b"" } else { b"\x1b_G" });
            let is_last = (index + 1) * CHUNK >= self.png.len();
            out.extend_from_slice(if is_last { b"q=2,m=0;" } else { b"q=2,m=1;" });
            let length = STANDARD.encode_slice(chunk, &mut text).expect("a chunk fits");
            out.extend_from_slice(&text[..length]);
            out.extend_from_slice(b"\x1b\\");
        }
    }

    fn take(&mut self, image: &Image, area: Rect) -> [u32; 2] {
        let row_bytes = area.width() as usize * 3;
        self.rgb.resize(row_bytes * area.height() as usize, 0);
        for (y, row) in area.rows().zip(self.rgb.chunks_exact_mut(row_bytes)) {
            for (rgb, &pixel) in row.as_chunks_mut().0.iter_mut().zip(&image.row(y)[area.columns()])
            {
                *rgb = colour::channels(pixel);
            }
        }
        [area.width(), area.height()]
    }

    /// A draft has a margin of one pixel, which is not shown but hides the seams of stretching.
    fn take_draft(&mut self, image: &Image, area: Rect) -> [u32; 2] {
        let size = [area.width(), area.height()].map(|side| side.div_ceil(2) + 2);
        self.rgb.clear();
        for y in (area.top - 2..).step_by(2).take(size[1] as usize) {
            for x in (area.left - 2..).step_by(2).take(size[0] as usize) {
                self.rgb.extend_from_slice(&colour::channels(draft_pixel(image, x, y)));
            }
        }
        size
    }

    fn compress(&mut self, [width, height]: [u32; 2]) -> Result<(), png::EncodingError> {
        self.png.clear();
        let mut encoder = png::Encoder::new(&mut self.png, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fastest);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb)?;
        writer.finish()
    }
}
