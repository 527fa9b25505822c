//! The error for a file that installing could not use.

use std::path::Path;

use host::Error;

pub(super) fn file_error(verb: &str, path: &Path, error: &std::io::Error) -> Error {
    Error::failure(format!("cannot {verb} {}: {}", path.display(), host::atomic::cause(error)))
}
