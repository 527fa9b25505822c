//! A looping GIF. Each frame holds only the pixels that changed, in a palette made for them.

use std::collections::BTreeSet;
use std::io::{self, Write};

use color_quant::NeuQuant;
use gif::{DisposalMethod, EncodingError, Frame, Repeat};
use raster::{Colour, Image, Rect, colour};

/// One index of the 256 is kept for "as before".
const COLOURS: usize = 255;
/// NeuQuant learns well enough from this many pixels.
const SAMPLES: usize = 40_000;

/// Writes frames as they come.
pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    /// The last frame, before its colours were reduced. At first it matches no pixel.
    previous: Vec<Colour>,
    frames: u64,
    fps: u64,
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

impl<W: Write> Gif<W> {
    /// Writes the heading.
    pub fn new(out: W, width: u32, height: u32, fps: u32) -> io::Result<Self> {
        let mut encoder =
            gif::Encoder::new(out, width as u16, height as u16, &[]).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        Ok(Self {
            encoder,
            previous: vec![colour::CLEAR; (width * height) as usize],
            frames: 0,
            fps: fps.into(),
        })
    }

    /// A GIF counts in hundredths of a second, so delays vary by one to keep the true rate.
    fn next_delay(&mut self) -> u16 {
        self.frames += 1;
        (self.frames * 100 / self.fps - (self.frames - 1) * 100 / self.fps) as u16
    }

    /// Adds a picture of its size.
    pub fn frame(&mut self, image: &Image) -> io::Result<()> {
        let (width, pixels) = (image.width() as usize, image.pixels());
        let changed: Vec<_> =
            (0..pixels.len()).filter(|&i| pixels[i] != self.previous[i]).collect();
        let place = |&i: &usize| Rect::new((i % width) as i32, (i / width) as i32, 1, 1);
        let area = changed.iter().map(place).reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1));

        let mut palette = Palette::new(&changed.iter().map(|&i| pixels[i]).collect::<Vec<_>>());
        let unchanged = palette.colours.len() as u8;
        let mut indices = Vec::with_capacity((area.width() * area.height()) as usize);
        for i in area.rows().flat_map(|y| area.columns().map(move |x| y * width + x)) {
            indices.push(if pixels[i] == self.previous[i] {
                unchanged
            } else {
                palette.index(pixels[i])
            });
        }
        self.previous.copy_from_slice(pixels);

        let frame = Frame {
            delay: self.next_delay(),
            dispose: DisposalMethod::Keep,
            transparent: Some(unchanged),
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            palette: Some(
                palette
                    .colours
                    .iter()
                    .chain(&[colour::BLACK])
                    .flat_map(|&c| colour::channels(c))
                    .collect(),
            ),
            buffer: indices.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io_error)
    }

    /// Writes the ending.
    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(io_error)?.flush()
    }
}

struct Palette {
    colours: Vec<Colour>,
    /// Pixels lately looked up, with their indices, each in a slot given by its hash.
    recent: Vec<(Colour, u8)>,
}

impl Palette {
    fn new(pixels: &[Colour]) -> Self {
        let mut distinct = BTreeSet::new();
        let fit = pixels.iter().all(|&pixel| {
            distinct.insert(pixel);
            distinct.len() <= COLOURS
        });
        let colours = if fit { distinct.into_iter().collect() } else { Self::quantize(pixels) };
        Self { colours, recent: vec![(colour::CLEAR, 0); 1 << 14] }
    }

    fn quantize(pixels: &[Colour]) -> Vec<Colour> {
        // A large prime stride samples evenly, and goes round again when there are few.
        let sample = |n: usize| pixels[(n as u64 * 15_485_863 % pixels.len() as u64) as usize];
        let bytes: Vec<u8> =
            (0..SAMPLES).flat_map(|n| sample(n).word().rotate_left(8).to_be_bytes()).collect();
        let learnt = NeuQuant::new(1, COLOURS - 1, &bytes).color_map_rgb();
        // Black is exact, since so much is drawn on it.
        learnt.as_chunks().0.iter().map(|&rgb| colour::rgb(rgb)).chain([colour::BLACK]).collect()
    }

    fn index(&mut self, pixel: Colour) -> u8 {
        let slot = &mut self.recent[(pixel.word().wrapping_mul(0x9e37_79b1) >> 18) as usize];
        if slot.0 != pixel {
            *slot = (pixel, colour::nearest(&self.colours, pixel));
        }
        slot.1
    }
}
