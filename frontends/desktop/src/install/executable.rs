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

/// A path as a desktop entry has it: as a word of a command, and as a plain value.
#[cfg(free_desktop)]
pub(super) fn for_entry(program: &Path) -> Result<[String; 2], Error> {
    let text =
        program.to_str().filter(|text| !text.contains(char::is_control)).ok_or_else(|| {
            let place = program.display();
            Error::failure(format!("a desktop cannot start {place}; move it to a plainer folder"))
        })?;
    // A word is quoted as for a shell, and then each backslash is doubled, as in any value.
    let escape = |letter| match letter {
        '"' | '`' | '$' => format!(r"\\{letter}"),
        '\\' => r"\\\\".into(),
        '%' => "%%".into(),
        _ => letter.into(),
    };
    let quotes = if is_plain(text) { "" } else { "\"" };
    let word = format!("{quotes}{}{quotes}", text.chars().map(escape).collect::<String>());
    Ok([word, text.replace('\\', r"\\")])
}
