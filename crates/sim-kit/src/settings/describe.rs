use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Colour, ConfigError, Edition, Field, Kind};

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
    /// The editions that declare a default of their own, each with that default.
    #[doc(hidden)]
    pub editions: Vec<(Edition, String)>,
    /// Its name in a dialog.
    #[doc(hidden)]
    pub label: String,
    /// What a dialog writes after its number, or nothing.
    #[doc(hidden)]
    pub unit: &'static str,
    /// Whether it is among the few that a dialog shows before the rest.
    #[doc(hidden)]
    pub is_first: bool,
}

impl Setting {
    #[doc(hidden)]
    pub fn labelled(self, label: &str, unit: &'static str) -> Self {
        Self { label: label.into(), unit, ..self }
    }

    #[doc(hidden)]
    pub fn first(self) -> Self {
        Self { is_first: true, ..self }
    }

    /// The default in an edition.
    pub fn default_in(&self, edition: Edition) -> &str {
        self.editions.iter().find(|own| own.0 == edition).map_or(&self.default, |own| &own.1)
    }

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
