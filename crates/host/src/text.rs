//! Reading files, and text as people's editors save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{Error, atomic};

/// A mebibyte, for stating limits.
pub const MIB: u64 = 1 << 20;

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

/// A file's text, as [`decode`] gives it.
pub fn read(path: &Path, limit: u64) -> Result<String, Error> {
    decode(&read_bytes(path, limit)?, &path.display().to_string())
}

/// Text from a file's bytes, with no byte order mark and `\n` ending its lines. `name` is for the
/// error when it is not text at all.
pub fn decode(bytes: &[u8], name: &str) -> Result<String, Error> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Plain ASCII tells it nothing, and it would take a minute over a large model.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    // A western domain name is how it is told to expect Windows-1252.
    let (text, ..) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    // DOS editors end a file with Ctrl+Z.
    let text = text.trim_end_matches('\u{1a}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    match text.find('\0') {
        Some(at) => {
            let line = line_at(&text, at);
            Err(Error::input(format!("{name}: line {line}: this is not text: it holds NUL bytes")))
        }
        None => Ok(text),
    }
}

/// The number, from 1, of the line that a byte of the text is on.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}
