//! Figure files: classic tables, and our own RON.

mod fields;
mod table;
mod version_1;
mod version_2;

use skeleton_tree::Animation;
use stage::Error;

use crate::notation::Document;
use crate::text::MIB;

/// The longest that a figure's file may be.
pub const LIMIT: u64 = 64 * MIB;

/// Whether text is meant as a classic table, and not as our own format.
pub fn is_table(text: &str) -> bool {
    !["(", "//", "/*", "#!["].iter().any(|start| text.trim_start().starts_with(start))
}

/// Reads any format and version, told apart by contents. `name` is for errors.
pub fn parse(name: &str, text: &str) -> Result<Animation, Error> {
    if is_table(text) {
        return table::parse(name, text).map(Animation::from);
    }
    let document = Document::new(name, text)?.skimmed();
    let root = document.root().ok_or_else(|| Error::input("there is no figure in it").at(name))?;
    // A newer file is told by its version, before any key that it has added.
    let entries = root.entries()?;
    let version = entries.iter().find(|entry| entry.0.eq_ignore_ascii_case("version"));
    match fields::need(&root, version.map(|entry| entry.1), "version")?.version(2)? {
        1 => version_1::parse(&root, entries).map(Animation::from),
        _ => version_2::parse(&root, entries),
    }
}

/// The file's text, in the earliest version that holds all of it.
pub fn to_text(animation: &Animation) -> String {
    animation
        .to_figure()
        .map_or_else(|| version_2::to_text(animation), |it| version_1::to_text(&it))
}
