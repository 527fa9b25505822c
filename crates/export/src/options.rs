//! What can be chosen about an export.

use std::str::FromStr;

use raster::Colour;
use raster::colour::{BLACK, WHITE};
use sim_kit::settings::{self, Field};

/// What is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A GIF, whose pixels are either there or not.
    Gif,
    /// An animated PNG, with smooth transparency.
    Apng,
    /// A PNG of all the pictures, with a JSON file in Aseprite's array layout.
    Sheet,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(name: &str) -> Result<Self, String> {
        match name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase().as_str() {
            "gif" => Ok(Self::Gif),
            "apng" => Ok(Self::Apng),
            "png" => Ok(Self::Sheet),
            _ => Err("expected a name ending in .gif, .apng, or .png for a sprite sheet".into()),
        }
    }

    /// The names of all that is written when this name is asked for.
    pub fn names(self, name: &str) -> Vec<String> {
        let stem = name.rsplit_once('.').map_or(name, |parts| parts.0);
        let data = (self == Self::Sheet).then(|| format!("{stem}.json"));
        [name.into()].into_iter().chain(data).collect()
    }
}

/// How large each picture is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// It is cropped to the motion, and its longer side has so many pixels.
    Longest(u32),
    /// It has this width and height, with the motion as large as will fit, in the middle.
    Exactly([u32; 2]),
}

impl Size {
    const SIDES: std::ops::RangeInclusive<u32> = 4..=4096;

    pub(crate) fn checked(self) -> Result<Self, String> {
        let sides = match self {
            Self::Longest(side) => [side; 2],
            Self::Exactly(sides) => sides,
        };
        let (least, most) = Self::SIDES.into_inner();
        let fits = sides.iter().all(|side| Self::SIDES.contains(side));
        if fits { Ok(self) } else { Err(format!("a side must be from {least} to {most} pixels")) }
    }
}

/// Reads `N` or `WxH`.
impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let sides: Result<Vec<u32>, _> =
            text.split(['x', 'X', '×']).map(|digits| digits.trim().parse()).collect();
        match sides.as_deref() {
            Ok(&[side]) => Self::Longest(side).checked(),
            Ok(&[width, height]) => Self::Exactly([width, height]).checked(),
            _ => {
                Err("expected the longer side, such as 256, or WIDTHxHEIGHT, such as 64x96".into())
            }
        }
    }
}

/// What is behind the figures, if anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Background(pub Option<Colour>);

/// Reads `transparent`, `white`, `black`, or a colour such as `#203040`.
impl FromStr for Background {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let wrong = "expected transparent, white, black, or a colour such as #203040";
        Ok(Self(match text.trim().to_ascii_lowercase().as_str() {
            "transparent" | "none" => None,
            "white" => Some(WHITE),
            "black" => Some(BLACK),
            other => Some(settings::Colour::from_text(other).ok_or(wrong)?.into()),
        }))
    }
}

/// How the loop is pictured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// How large each picture is.
    pub size: Size,
    /// About how many pictures there are to a second. The loop has a whole number of them.
    pub fps: u32,
    /// What is behind the figures.
    pub background: Background,
}
