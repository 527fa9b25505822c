//! Screenshots.

/// Pixels as `0xRRGGBB`, row by row.
#[derive(PartialEq)]
pub(crate) struct Screenshot {
    width: usize,
    pixels: Vec<u32>,
}

impl Screenshot {
    /// A square of one colour.
    pub(crate) fn plain(side: usize, colour: u32) -> Self {
        Self { width: side, pixels: vec![colour; side * side] }
    }

    /// Reads the file in which Xvfb keeps its screen.
    pub(crate) fn from_xwd(bytes: &[u8]) -> Option<Self> {
        let (width, pixels) = xwd_pixels(bytes)?;
        let pixels = pixels.iter().map(|&pixel| u32::from_ne_bytes(pixel) & 0xff_ffff).collect();
        Some(Self { width, pixels })
    }

    /// Reads what `grim -t ppm` writes.
    pub(crate) fn from_ppm(bytes: &[u8]) -> Option<Self> {
        let parts: Vec<_> = bytes.splitn(5, u8::is_ascii_whitespace).collect();
        let width = str::from_utf8(parts.get(1)?).ok()?.parse().ok()?;
        let pixels = parts.get(4)?.as_chunks().0.iter();
        Some(Self {
            width,
            pixels: pixels.map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b])).collect(),
        })
    }

    /// As a BMP file.
    pub(crate) fn to_bmp(&self) -> Vec<u8> {
        let (width, height) = (self.width as u32, (self.pixels.len() / self.width) as u32);
        let header =
            [54 + 4 * width * height, 0, 54, 40, width, height, 32 << 16 | 1, 0, 0, 0, 0, 0, 0];
        let words = header.iter().chain(self.pixels.chunks(self.width).rev().flatten());
        b"BM".iter().copied().chain(words.flat_map(|word| word.to_le_bytes())).collect()
    }

    /// The part with this left, top, width and height.
    pub(crate) fn part(&self, [left, top, width, height]: [usize; 4]) -> Self {
        let rows = self.pixels.chunks(self.width).skip(top).take(height);
        Self { width, pixels: rows.flat_map(|row| &row[left..left + width]).copied().collect() }
    }

    /// How much of it has this colour, from 0 to 1.
    pub(crate) fn share(&self, colour: u32) -> f64 {
        let count = self.pixels.iter().filter(|&&pixel| pixel == colour).count();
        count as f64 / self.pixels.len() as f64
    }
}

/// The width and the pixels in an XWD file of 32 bits a pixel.
pub(super) fn xwd_pixels(bytes: &[u8]) -> Option<(usize, &[[u8; 4]])> {
    let words = bytes.as_chunks().0;
    let field = |index: usize| words.get(index).map(|&word| u32::from_be_bytes(word) as usize);
    let (header, width, height, colours) = (field(0)?, field(4)?, field(5)?, field(19)?);
    let pixels = bytes.get(header + 12 * colours..)?.as_chunks().0.get(..width * height)?;
    Some((width, pixels))
}
