use alloc::borrow::Cow;
use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sim_kit::{ConfigError, StateHasher};

/// What the bugs eat: one colour for each cell. Clones share their pixels.
///
/// It serializes as `width`, `height` and `colours`, which go row by row from the top left.
#[derive(Clone)]
pub struct Picture {
    pub(crate) width: u16,
    pub(crate) height: u16,
    pub(crate) colours: Arc<Vec<[u8; 3]>>,
    /// Stands for the colours in a state hash, so that they are hashed once.
    pub(crate) digest: u64,
}

impl Picture {
    /// The most cells along one side.
    pub const MAX_SIDE: u32 = 16_384;

    /// A picture whose red, green and blue at `(x, y)` are given by a function. It is called row
    /// by row from the top left. Each side must be from 1 to [`Picture::MAX_SIDE`].
    pub fn from_fn(
        width: u32,
        height: u32,
        colour: impl FnMut(u32, u32) -> [u8; 3],
    ) -> Result<Self, ConfigError> {
        let [width, height] = Self::checked_size(width, height)?;
        Ok(Self::sample(width, height, colour))
    }

    fn checked_size(width: u32, height: u32) -> Result<[u16; 2], ConfigError> {
        let sides = 1..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            let most = Self::MAX_SIDE;
            let reason = format!("each side must be from 1 to {most}, but it is {width}x{height}");
            return Err(ConfigError::new("picture", reason));
        }
        Ok([width as u16, height as u16])
    }

    fn sample(width: u16, height: u16, mut colour: impl FnMut(u32, u32) -> [u8; 3]) -> Self {
        let mut colours = Vec::with_capacity(usize::from(width) * usize::from(height));
        for y in 0..height.into() {
            colours.extend((0..width.into()).map(|x| colour(x, y)));
        }
        Self::from_colours(width, height, colours)
    }

    fn from_colours(width: u16, height: u16, colours: Vec<[u8; 3]>) -> Self {
        let mut hasher = StateHasher::new();
        hasher.unsigned(width);
        hasher.bytes(colours.as_flattened());
        Self { width, height, colours: Arc::new(colours), digest: hasher.finish() }
    }
}

/// A bright gradient of 320 by 180 cells.
impl Default for Picture {
    fn default() -> Self {
        Self::sample(320, 180, |x, y| [(x * 255 / 319) as u8, (y + 70) as u8, 220])
    }
}

impl core::fmt::Debug for Picture {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Picture({}x{})", self.width, self.height)
    }
}

/// A picture as serde sees it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Picture", deny_unknown_fields)]
struct StoredPicture<'a> {
    width: u32,
    height: u32,
    colours: Cow<'a, [[u8; 3]]>,
}

impl Serialize for Picture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (width, height) = (self.width.into(), self.height.into());
        StoredPicture { width, height, colours: Cow::Borrowed(&self.colours) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Picture {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPicture { width, height, colours } = StoredPicture::deserialize(deserializer)?;
        let [width, height] = Self::checked_size(width, height).map_err(de::Error::custom)?;
        let (given, cells) = (colours.len(), usize::from(width) * usize::from(height));
        if given != cells {
            let reason = format!("{width}x{height} takes {cells} colours, but there are {given}");
            return Err(de::Error::custom(ConfigError::new("picture", reason)));
        }
        Ok(Self::from_colours(width, height, colours.into_owned()))
    }
}
