//! The program's name, and the messages that start with it.

pub(crate) const PROGRAM: &str = "idlewild";

/// Writes a line on standard error.
pub(crate) fn tell(message: impl std::fmt::Display) {
    host::program::tell(PROGRAM, message);
}
