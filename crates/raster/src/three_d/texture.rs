use crate::{Colour, Image, colour};

/// One of the [`Textures`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Texture {
    first_level: u32,
    pub(super) last_level: u32,
}

/// One size of a texture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    /// The width and height, in 256ths of a texel.
    pub(super) scale: [f32; 2],
    /// One less than the width and height, which are powers of two.
    pub(super) mask: [i32; 2],
    pub(super) stride: i32,
    pub(super) start: i32,
}

/// All the textures of a scene, laid out so that one load fetches the four texels round a point.
#[derive(Clone, Debug)]
pub struct Textures {
    /// Each texel with the one below it. Each row ends with a repeat of its first.
    pub(super) pairs: Vec<[u32; 2]>,
    levels: Vec<Level>,
}

impl Default for Textures {
    fn default() -> Self {
        let mut textures = Self { pairs: Vec::new(), levels: Vec::new() };
        textures.add_level(&Image::from_fn(1, 1, |_, _| colour::WHITE));
        textures
    }
}

impl Textures {
    /// Plain white, which is always there.
    pub const WHITE: Texture = Texture { first_level: 0, last_level: 0 };
    /// The most texels along a side.
    pub const MAX_SIDE: u32 = 1024;

    /// Adds a texture, with ever smaller copies for the distance.
    ///
    /// # Panics
    /// Unless its sides are powers of two, up to [`Textures::MAX_SIDE`].
    pub fn add(&mut self, image: &Image) -> Texture {
        let mut texture = self.add_without_copies(image);
        for smaller in std::iter::successors(halved(image), halved) {
            self.add_level(&smaller);
            texture.last_level += 1;
        }
        texture
    }

    /// Like [`Textures::add`], for a texture that is sampled at full size however far away.
    pub fn add_without_copies(&mut self, image: &Image) -> Texture {
        let fits = |side: u32| side.is_power_of_two() && side <= Self::MAX_SIDE;
        assert!(fits(image.width()) && fits(image.height()), "{image:?} is no texture");
        self.add_level(image);
        Texture { first_level: self.levels.len() as u32 - 1, last_level: 0 }
    }

    fn add_level(&mut self, image: &Image) {
        let size = [image.width(), image.height()];
        self.levels.push(Level {
            scale: size.map(|side| side as f32 * 256.0),
            mask: size.map(|side| side as i32 - 1),
            stride: size[0] as i32 + 1,
            start: self.pairs.len() as i32,
        });
        let height = size[1] as usize;
        for y in 0..height {
            let (row, below) = (image.row(y), image.row((y + 1) % height));
            self.pairs.extend(
                row.iter().zip(below).map(|(&texel, &below)| [texel, below].map(Colour::word)),
            );
            self.pairs.push([row[0], below[0]].map(Colour::word));
        }
    }

    /// A texture's sizes, the largest first.
    #[inline(always)]
    pub(super) fn levels(&self, texture: Texture) -> &[Level] {
        &self.levels[texture.first_level as usize..][..=texture.last_level as usize]
    }
}

fn halved(image: &Image) -> Option<Image> {
    let (width, height) = (image.width(), image.height());
    let texel = |x: u32, y: u32| image.row(y.min(height - 1) as usize)[x.min(width - 1) as usize];
    let mean = |x: u32, y: u32| {
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| texel(2 * x + dx, 2 * y + dy));
        let sum = |mask: u32| four.iter().map(|texel| texel.word() & mask).sum::<u32>();
        colour::hex(
            (sum(0xff00ff) + 0x020002) >> 2 & 0xff00ff | (sum(0xff00) + 0x0200) >> 2 & 0xff00,
        )
    };
    (width * height > 1).then(|| Image::from_fn(width / 2, height / 2, mean))
}
