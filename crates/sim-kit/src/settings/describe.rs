use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use super::{Colour, ConfigError, Field};

/// One setting: its name, help, range and default.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// The field's name.
    pub key: &'static str,
    /// One line of help.
    pub about: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    /// Whether it also takes `auto`, which leaves the choice to the program.
    pub auto: bool,
    /// The default, as [`Setting::normalize`] would write it.
    pub default: String,
}

/// The values that a setting takes. It displays as a phrase: "a number from 0 to 1".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// `true` or `false`; also `on`, `off`, `yes`, `no`, `1` and `0`.
    Flag,
    /// A whole number.
    Whole {
        /// The least allowed.
        min: u32,
        /// The most allowed.
        max: u32,
    },
    /// A number, fractions allowed.
    Number {
        /// The least allowed.
        min: f32,
        /// The most allowed.
        max: f32,
    },
    /// One of these names, in any letter case.
    Choice(&'static [&'static str]),
    /// `#rrggbb` or `#rgb`.
    #[doc(hidden)]
    Colour,
    /// One of these names of built-in content, or else a path.
    #[doc(hidden)]
    Source(&'static [&'static str]),
}

impl Setting {
    /// Checks a value as a person typed it, and returns its one standard spelling.
    pub fn normalize(&self, text: &str) -> Result<String, ConfigError> {
        let word = text.trim();
        if self.auto && word.eq_ignore_ascii_case("auto") {
            return Ok("auto".into());
        }
        let standard = match self.kind {
            Kind::Flag => named(&["true", "on", "yes", "1"], word)
                .map(|_| "true".into())
                .or_else(|| named(&["false", "off", "no", "0"], word).map(|_| "false".into())),
            Kind::Whole { min, max } => number(word)
                .filter(|&n| n >= min.into() && n <= max.into() && n == f64::from(n as u32))
                .map(|n| (n as u32).to_string()),
            Kind::Number { min, max } => number(word)
                .map(|n| n as f32 + 0.0)
                .filter(|n| (min..=max).contains(n))
                .map(|n| n.to_string()),
            Kind::Choice(names) => named(names, word),
            Kind::Colour => Colour::from_text(word).map(|colour| colour.to_text()),
            Kind::Source(_) if word.is_empty() => None,
            Kind::Source(names) => named(names, word).or_else(|| Some(text.into())),
        };
        standard.ok_or_else(|| {
            let or_auto = if self.auto { ", or auto" } else { "" };
            ConfigError::new(self.key, format!("expected {}{or_auto}, but got {text:?}", self.kind))
        })
    }
}

fn named(names: &[&str], word: &str) -> Option<String> {
    names.iter().find(|name| name.eq_ignore_ascii_case(word)).map(|&name| name.into())
}

fn number(word: &str) -> Option<f64> {
    word.replace('_', "").parse().ok()
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Kind::Flag => write!(f, "true or false"),
            Kind::Whole { min, max } => write!(f, "a whole number from {min} to {max}"),
            Kind::Number { min, max } => write!(f, "a number from {min} to {max}"),
            Kind::Choice(names) => write!(f, "one of {}", names.join(", ")),
            Kind::Colour => write!(f, "a colour such as #d94f30"),
            Kind::Source([]) => write!(f, "a path"),
            Kind::Source(names) => write!(f, "a path or one of {}", names.join(", ")),
        }
    }
}
