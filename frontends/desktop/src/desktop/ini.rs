//! Reading the files in which KDE and LXQt keep their settings.

use std::path::Path;

/// A key's values, in each group of an INI file whose heading is wanted.
pub(crate) fn values(file: &Path, is_wanted: impl Fn(&str) -> bool, key: &str) -> Vec<String> {
    // KDE may mark a group or a key with flags, such as `[$i]`.
    fn unmarked(name: &str) -> &str {
        name.split_once("[$").map_or(name, |(name, _)| name).trim()
    }
    let mut is_inside = false;
    let value = |line: &str| {
        if line.starts_with('[') {
            is_inside = is_wanted(unmarked(line));
        }
        let (name, value) = line.split_once('=').filter(|_| is_inside)?;
        (unmarked(name) == key).then(|| value.trim().into())
    };
    let text = host::files::read_text(file, 4 * formats::text::MIB);
    text.unwrap_or_default().lines().filter_map(value).collect()
}
