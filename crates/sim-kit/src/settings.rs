//! Settings that describe themselves.
//!
//! Each core's `Config` implements [`Settings`], so a program can list its keys, ranges and
//! help, and set them from text, without knowing which core it has.

mod declare;
mod describe;
mod edition;
mod error;
mod field;
mod kind;
#[doc(hidden)]
pub mod support;

use alloc::vec::Vec;

pub use describe::Setting;
pub use edition::Edition;
pub use error::ConfigError;
pub use field::Colour;
#[doc(hidden)]
pub use field::{Field, Source};
pub use kind::Kind;

/// A struct whose fields can be listed, and set from text.
pub trait Settings: Default {
    /// Every setting, in the order declared.
    fn describe() -> Vec<Setting>;

    /// Sets one field from text as a person would type it: `40`, `0.5`, `off`, `auto`.
    fn set(&mut self, key: &str, text: &str) -> Result<(), ConfigError>;

    /// Checks that every setting is within its range.
    fn check(&self) -> Result<(), ConfigError>;

    /// The defaults of an edition.
    fn of_edition(_edition: Edition) -> Self {
        Self::default()
    }
}
