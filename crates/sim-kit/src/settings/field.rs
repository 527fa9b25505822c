//! The types that a setting can have.

use alloc::format;
use alloc::string::{String, ToString};
use core::ops::RangeInclusive;

use super::Kind;

/// A type that a setting can have.
pub trait Field: Sized {
    /// What a declaration gives after the default: a range, names, or nothing.
    type Limits;
    /// Whether `auto` is a value.
    const AUTO: bool = false;

    /// The values that a field with these limits takes.
    fn kind(limits: Self::Limits) -> Kind;
    /// Reads a value in its standard spelling.
    fn from_text(text: &str) -> Option<Self>;
    /// Writes the standard spelling.
    fn to_text(&self) -> String;
}

macro_rules! parsed_field {
    ($type:ty, $limits:pat_param => $limits_type:ty, $kind:expr) => {
        impl Field for $type {
            type Limits = $limits_type;

            fn kind($limits: Self::Limits) -> Kind {
                $kind
            }

            fn from_text(text: &str) -> Option<Self> {
                text.parse().ok()
            }

            fn to_text(&self) -> String {
                self.to_string()
            }
        }
    };
}

parsed_field!(bool, () => (), Kind::Flag);
parsed_field!(u32, r => RangeInclusive<u32>, Kind::Whole { min: *r.start(), max: *r.end() });
parsed_field!(f32, r => RangeInclusive<f32>, Kind::Number { min: *r.start(), max: *r.end() });

/// `None` is `auto`.
impl<T: Field> Field for Option<T> {
    type Limits = T::Limits;
    const AUTO: bool = true;

    fn kind(limits: Self::Limits) -> Kind {
        T::kind(limits)
    }

    fn from_text(text: &str) -> Option<Self> {
        if text == "auto" { Some(None) } else { T::from_text(text).map(Some) }
    }

    fn to_text(&self) -> String {
        self.as_ref().map_or_else(|| "auto".into(), T::to_text)
    }
}

/// A colour, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Field for Colour {
    type Limits = ();

    fn kind((): ()) -> Kind {
        Kind::Colour
    }

    fn from_text(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let place = match digits.len() {
            6 => (16, 1),
            3 if text.starts_with('#') => (256, 17),
            _ => return None,
        };
        let add_digit = |sum, digit: char| Some(sum * place.0 + digit.to_digit(16)? * place.1);
        digits.chars().try_fold(0, add_digit).map(Self)
    }

    fn to_text(&self) -> String {
        format!("#{:06x}", self.0)
    }
}

/// A setting that names built-in content or a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source(pub String);

impl Field for Source {
    type Limits = &'static [&'static str];

    fn kind(names: Self::Limits) -> Kind {
        Kind::Source(names)
    }

    fn from_text(text: &str) -> Option<Self> {
        Some(Self(text.into()))
    }

    fn to_text(&self) -> String {
        self.0.clone()
    }
}
