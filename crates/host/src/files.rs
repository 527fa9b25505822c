//! Reading files, within a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use formats::notation::Document;
use formats::text::{self, MIB};
use sim_kit::StateHasher;

use crate::{Error, atomic};

/// The error for a file that cannot be read.
pub fn unreadable(path: &Path, error: &std::io::Error) -> Error {
    Error::input(format!("cannot read {}: {}", path.display(), atomic::cause(error)))
}

/// A file's bytes, if there are no more than `limit`.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let too_long = || {
        Error::input(format!(
            "{}: the file is over the limit of {} MiB",
            path.display(),
            limit / MIB
        ))
    };
    let file = File::open(path).map_err(|error| unreadable(path, &error))?;
    if file.metadata().is_ok_and(|about| about.len() > limit) {
        return Err(too_long());
    }
    // A pipe or a device has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if bytes.len() as u64 > limit { Err(too_long()) } else { Ok(bytes) }
}

/// A file's text, as [`text::decode`] gives it.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Error> {
    text::decode(&read_bytes(path, limit)?, &path.display().to_string())
}

/// A RON file that a person may have typed.
pub fn read_document(path: &Path, limit: u64) -> Result<Document, Error> {
    Document::new(&path.display().to_string(), &read_text(path, limit)?)
}

/// The hash of a file's bytes, taken a mebibyte at a time.
pub(crate) fn hash(path: &Path) -> Result<u64, Error> {
    let unreadable = |error| unreadable(path, &error);
    if !std::fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(Error::input(format!("{} is not a plain file", path.display())));
    }
    let mut file = File::open(path).map_err(unreadable)?;
    let (mut hasher, mut chunk) = (StateHasher::new(), Vec::new());
    while (&mut file).take(MIB).read_to_end(&mut chunk).map_err(unreadable)? > 0 {
        hasher.bytes(&chunk);
        chunk.clear();
    }
    Ok(hasher.finish())
}
