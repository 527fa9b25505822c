//! Settings that describe themselves.
//!
//! Each core's `Config` implements [`Settings`], so a program can list its keys, ranges and
//! help, and set them from text, without knowing which core it has.

mod declare;
mod describe;
mod error;
mod field;

use alloc::vec::Vec;

pub use describe::{Kind, Setting};
pub use error::ConfigError;
#[doc(hidden)]
pub use field::{Colour, Field, Source, support};

/// A struct whose fields can be listed, and set from text.
pub trait Settings: Default {
    /// Every setting, in the order declared.
    fn describe() -> Vec<Setting>;

    /// Sets one field from text as a person would type it: `40`, `0.5`, `off`, `auto`.
    fn set(&mut self, key: &str, text: &str) -> Result<(), ConfigError>;

    /// Checks that every setting is within its range.
    fn check(&self) -> Result<(), ConfigError>;
}
