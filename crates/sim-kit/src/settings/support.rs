//! The bodies of the declaring macros' functions.

pub use alloc::string::String;
pub use alloc::vec;
pub use alloc::vec::Vec;

use super::{ConfigError, Edition, Field, Setting};

/// The description of one declared field.
pub fn describe<T: Field>(
    key: &'static str,
    about: &'static str,
    default: &T,
    limits: T::Limits,
    editions: &[(Edition, T)],
) -> Setting {
    let (kind, default) = (T::kind(limits), default.to_text());
    let editions = editions.iter().map(|(edition, value)| (*edition, value.to_text())).collect();
    let (about, auto, label) = (about.trim(), T::AUTO, in_words(key));
    Setting { key, about, kind, auto, default, editions, label, unit: "", is_first: false }
}

/// A key or the name of a choice as a label: `on_food` is "On food".
pub fn in_words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// A value for the field `key`, from text as typed.
pub fn parse<T: Field>(all: &[Setting], key: &str, text: &str) -> Result<T, ConfigError> {
    let setting = all.iter().find(|setting| setting.key == key);
    let standard = setting.ok_or_else(|| unknown(key))?.normalize(text)?;
    T::from_text(&standard).ok_or_else(|| ConfigError::new(key, "not a value of its type"))
}

/// The error for a key that was never declared.
pub fn unknown(key: &str) -> ConfigError {
    ConfigError::new(key, "there is no such setting")
}
