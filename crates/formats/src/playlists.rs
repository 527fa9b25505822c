//! Lists of music files: M3U, PLS and XSPF.

use std::path::Path;

use percent_encoding::percent_decode_str;
use stage::Error;

use crate::text::{self, MIB};

/// The longest that a playlist may be.
pub const LIMIT: u64 = 64 * MIB;

/// Whether a file that starts with these bytes is one. A plain M3U has only its name to go by.
pub fn is_playlist(head: &[u8], path: &Path) -> bool {
    let is_named =
        |ending: &&str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    text::decode(head, "").is_ok_and(|text| {
        let text = text.trim_start().to_lowercase();
        ["#extm3u", "[playlist]"].iter().any(|start| text.starts_with(start))
            || text.starts_with('<') && text.contains("xspf.org")
            || ["m3u", "m3u8"].iter().any(is_named)
    })
}

/// Its entries in order: paths as they are written, or addresses on a network.
pub fn parse(text: &str) -> Result<Vec<String>, Error> {
    if text.trim_start().starts_with('<') {
        let xml = roxmltree::Document::parse(text.trim_start()).map_err(Error::input)?;
        let is_location = |node: &roxmltree::Node<'_, '_>| {
            node.has_tag_name("location")
                && node.parent().is_some_and(|it| it.has_tag_name("track"))
        };
        let locations = xml.descendants().filter(is_location).filter_map(|node| node.text());
        return Ok(locations.map(|it| from_address(it.trim())).collect());
    }
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let is_pls = lines.peek().is_some_and(|first| first.eq_ignore_ascii_case("[playlist]"));
    let entries = lines.filter_map(|line| match line.split_once('=').filter(|_| is_pls) {
        Some((key, entry)) => key.to_lowercase().starts_with("file").then_some(entry.trim()),
        None => Some(line).filter(|line| !is_pls && !line.starts_with('#')),
    });
    // Windows copies a path with quotes round it.
    let entries = entries.map(|entry| entry.trim_matches('"'));
    Ok(entries
        .map(|it| if it.starts_with("file:") { from_address(it) } else { it.into() })
        .collect())
}

/// The path that a `file:` address or a relative one stands for.
pub fn from_address(address: &str) -> String {
    let schemes = ["file://localhost", "file://", "file:"];
    let path = schemes.iter().find_map(|it| address.strip_prefix(it)).unwrap_or(address);
    // As in `/C:/Music`.
    let path = if path.get(2..3) == Some(":") { path.trim_start_matches('/') } else { path };
    percent_decode_str(path).decode_utf8_lossy().into()
}
