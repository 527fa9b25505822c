//! The running program's own file.

use std::path::{Path, PathBuf};

use host::Error;

use super::error::file_error;
use crate::program::PROGRAM;

pub(super) fn path() -> Result<PathBuf, Error> {
    std::env::current_exe().map_err(|error| file_error("find", Path::new(PROGRAM), &error))
}

pub(super) fn read() -> Result<Vec<u8>, Error> {
    let path = path()?;
    std::fs::read(&path).map_err(|error| file_error("read", &path, &error))
}

/// Whether a path can stand in a command with no quotes.
#[cfg(free_desktop)]
pub(super) fn is_plain(path: &str) -> bool {
    path.chars().all(|letter| letter.is_alphanumeric() || "/._-+@".contains(letter))
}
