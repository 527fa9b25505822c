//! Figure files: classic tables, and our own RON.

mod stored;
mod table;

use skeleton_tree::Figure;
use stage::Error;

use crate::text::MIB;
pub use stored::to_text;

/// The longest that a figure's file may be.
pub const LIMIT: u64 = 64 * MIB;

/// Whether text is meant as a classic table, and not as our own format.
pub fn is_table(text: &str) -> bool {
    !stored::is_ron(text)
}

/// Reads either format, told apart by contents.
pub fn parse(name: &str, text: &str) -> Result<Figure, Error> {
    if is_table(text) { table::parse(name, text) } else { stored::parse(name, text) }
}
