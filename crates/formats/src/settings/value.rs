//! One setting's value.

use stage::{Error, Kind, Setting, Values};

use super::number;
use crate::notation;

/// Turns a path as a file has it into one that the program can use, or the other way round.
pub type Paths<'a> = &'a dyn Fn(&str) -> String;

/// Sets a value as typed.
pub fn set(
    values: &mut Values,
    setting: &Setting,
    text: &str,
    paths: Paths<'_>,
) -> Result<(), Error> {
    let standard = setting.normalize(text).or_else(|refusal| {
        let plain = number::respell(setting, text)?.and_then(|it| setting.normalize(&it).ok());
        plain.ok_or(Error::from(refusal))
    })?;
    if is_path(setting, &standard) {
        values.set(setting, &paths(text))
    } else {
        values.set(setting, &standard)
    }
}

/// Whether a value in its standard spelling names a file, and not something built in.
pub fn is_path(setting: &Setting, value: &str) -> bool {
    let is_auto = setting.auto && value == "auto";
    matches!(setting.kind, Kind::Source(names) if !is_auto && !names.contains(&value))
}

/// A value in its standard spelling, as it is written in a file.
pub(super) fn as_ron(setting: &Setting, value: &str) -> String {
    match setting.kind {
        Kind::Flag | Kind::Whole { .. } | Kind::Number { .. } => value.into(),
        _ => notation::quote(value),
    }
}
