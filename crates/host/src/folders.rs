//! Going through a folder of the user's, to any depth.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// The files under a folder: its own first, and then each folder's in turn, all in this order of
/// names. What is hidden is passed over, and so is a link that leads round in a loop.
pub(crate) fn files_in<F: Fn(&OsStr, &OsStr) -> Ordering + Send + Sync + 'static>(
    folder: &Path,
    depth: usize,
    order: F,
) -> impl Iterator<Item = PathBuf> + Send + use<F> {
    let is_folder = |entry: &DirEntry| entry.file_type().is_dir();
    let walk =
        WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).sort_by(
            move |a, b| is_folder(a).cmp(&is_folder(b)).then_with(|| order(name(a), name(b))),
        );
    let entries = walk.into_iter().filter_entry(|entry| !is_hidden(entry)).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}

/// The whole path serves, and is far quicker to get: those that are compared share a folder.
fn name(entry: &DirEntry) -> &OsStr {
    entry.path().as_os_str()
}

/// As a file manager sorts: numbers by their value, and letters in any case.
pub(crate) fn by_name(a: &OsStr, b: &OsStr) -> Ordering {
    let [first, second] = [a, b].map(|name| name.to_string_lossy().to_lowercase());
    alphanumeric_sort::compare_str(first, second).then_with(|| a.cmp(b))
}

fn is_hidden(entry: &DirEntry) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        const HIDDEN: u32 = 2;
        if entry.metadata().is_ok_and(|about| about.file_attributes() & HIDDEN != 0) {
            return true;
        }
    }
    // A Synology server keeps thumbnails in the second, and a Mac's zip keeps notes in the third.
    let name = entry.file_name();
    name.as_encoded_bytes().starts_with(b".") || name == "@eaDir" || name == "__MACOSX"
}

/// Whether a file's name ends in one of these, which have spaces between.
pub(crate) fn has_ending(path: &Path, endings: &str) -> bool {
    path.extension().is_some_and(|own| endings.split(' ').any(|it| own.eq_ignore_ascii_case(it)))
}
