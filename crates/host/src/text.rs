//! Reading files, and text as people's editors save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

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

/// Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with no byte order mark and `\n` ending its
/// lines. `name` is for the error when it is not text at all.
pub fn decode(bytes: &[u8], name: &str) -> Result<String, Error> {
    let text: String = match bytes {
        [0xff, 0xfe, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => utf32(bytes, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0xff, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0xff, ..] => utf16(bytes, u16::from_be_bytes),
        // Byte by byte, since a file may have been edited in both.
        _ => bytes
            .utf8_chunks()
            .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(windows_1252)))
            .collect(),
    };
    // DOS editors end a file with Ctrl+Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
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

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    units.map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn windows_1252(&byte: &u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}
