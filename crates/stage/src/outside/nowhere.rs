use crate::Error;

/// A world with no files and no devices, where only built-in content works.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nowhere;

/// The error for a file that there is no way to read.
pub(super) fn unavailable(path: &str) -> Error {
    Error::input(format!("{path}: no files can be read here"))
}
