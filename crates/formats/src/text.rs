//! Text as people's editors save it.

use std::borrow::Cow;

use stage::Error;

/// A mebibyte, for stating limits.
pub const MIB: u64 = 1 << 20;

/// Text from a file's bytes, with no byte order mark and `\n` ending its lines. `name` is for the
/// error when it is not text at all.
pub fn decode(bytes: &[u8], name: &str) -> Result<String, Error> {
    let text = in_unicode(bytes);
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

#[cfg(not(target_arch = "wasm32"))]
fn in_unicode(bytes: &[u8]) -> Cow<'_, str> {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Plain ASCII tells it nothing, and it would take a minute over a large model.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    // A western domain name is how it is told to expect Windows-1252.
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes).0
}

/// A browser has decoded it already, which spares it a download of the tables.
#[cfg(target_arch = "wasm32")]
fn in_unicode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// The number, from 1, of the line that a byte of the text is on.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}
