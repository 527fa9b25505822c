//! Recordings: all that it takes to repeat a run.

mod version_1;
mod version_2;

use serde::Deserialize;
use stage::{Error, Recording};

use crate::notation::Document;
use crate::settings::Paths;
use crate::text::MIB;
use version_2::VERSION;
pub use version_2::to_text;

/// The longest that a recording may be. A dance to music adds about 10 MiB an hour.
pub const LIMIT: u64 = 1024 * MIB;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Reads a recording of any version.
pub fn parse(name: &str, text: &str, paths: Paths<'_>) -> Result<Recording, Error> {
    // Version 1 is not quite RON, since a backslash in its strings may stand for itself.
    if ron::from_str(text).is_ok_and(|Versioned { version }| version == VERSION) {
        return version_2::parse(name, text, paths);
    }
    let document = Document::new(name, text)?;
    let root = document.root().ok_or_else(|| Error::input("the recording is empty").at(name))?;
    let entries = root.entries()?;
    let version = entries.iter().find(|entry| entry.0.eq_ignore_ascii_case("version"));
    let version =
        version.ok_or_else(|| root.blame(Error::input("a recording must have version")))?;
    match version.1.version(VERSION)? {
        1 => version_1::parse(&root, &entries, paths),
        _ => version_2::parse(name, text, paths),
    }
}
