use crate::text;

/// What a scene is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// How much the picture may cost.
    pub quality: Quality,
}

/// How much a picture may cost, from the least to the most. Whoever shows it chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// A pixel is half of a terminal's character cell. Painters come closer, thicken their lines
    /// and drop fine detail, and text is left to the terminal.
    Coarse,
    /// Each pixel that changes costs bytes, as in a terminal's graphics.
    Low,
    /// Each pixel that changes costs a battery, as in a saver.
    Medium,
    /// Whatever still moves smoothly, as in a window.
    High,
    /// Whatever it costs, as in a test or a film.
    Full,
}

impl View {
    /// The most pixels along one side of a frame.
    pub const MAX_SIDE: u32 = 16_384;

    /// The most pixels in a frame that is asked for by number: four times 8K.
    pub const MOST_PIXELS: u64 = 4 * 7680 * 4320;

    /// Checks a size that is asked for by number, and says what would be right.
    pub fn check_size(width: u64, height: u64) -> Result<[u32; 2], String> {
        let (longest, most) = (u64::from(Self::MAX_SIDE), Self::MOST_PIXELS);
        if (1..=longest).contains(&width)
            && (1..=longest).contains(&height)
            && width * height <= most
        {
            return Ok([width as u32, height as u32]);
        }
        Err(format!(
            "a frame's sides must be from 1 to {longest}, with at most {most} pixels, but it is {width}x{height}"
        ))
    }

    /// A view whose sides are kept within 1 and [`View::MAX_SIDE`].
    pub fn new(width: u32, height: u32, quality: Quality) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, Self::MAX_SIDE));
        Self { width, height, quality }
    }

    /// A view at [`Quality::Full`].
    pub fn full(width: u32, height: u32) -> Self {
        Self::new(width, height, Quality::Full)
    }

    /// The same view at another size.
    pub fn resized(self, width: u32, height: u32) -> Self {
        Self::new(width, height, self.quality)
    }

    /// The width and the height.
    pub fn size(self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// Whether it is at [`Quality::Coarse`].
    #[inline]
    pub fn is_coarse(self) -> bool {
        self.quality == Quality::Coarse
    }

    /// The width and height of one character of text. All are equally wide.
    pub fn character(self, size: f32) -> [f32; 2] {
        if self.is_coarse() { [1.0, 2.0] } else { [size * text::ADVANCE, size] }
    }
}
