//! The program's name, and the messages that start with it.

pub(crate) const PROGRAM: &str = "idlewild";

/// Writes a line on standard error.
pub(crate) fn tell(message: impl std::fmt::Display) {
    host::program::tell(PROGRAM, message);
}

/// A word as the user's shell needs it.
pub(crate) fn for_shell(word: &str) -> String {
    let marks = if cfg!(windows) { "/._-+=:\\" } else { "/._-+@=" };
    if word.chars().all(|letter| letter.is_alphanumeric() || marks.contains(letter)) {
        word.into()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
