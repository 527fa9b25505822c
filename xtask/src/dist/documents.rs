//! The documents that go in every package.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::files::{copy, files_under, put};
use super::notices;
use crate::shell::root;

/// Puts the licences and the manual, without its pictures, in a folder.
pub(super) fn copy_to(folder: &Path, platform: &str) -> Result<()> {
    let pages = files_under(&root().join("docs"))?.into_iter();
    let pages = pages.filter(|page| page.extension().is_some_and(|it| it == "md"));
    let top_level = ["README.md", "LICENSE-MIT", "LICENSE-APACHE"].map(PathBuf::from);
    for document in pages.map(|page| Path::new("docs").join(page)).chain(top_level) {
        copy(&root().join(&document), &folder.join(&document))?;
    }
    put(&folder.join("NOTICES.txt"), notices::for_platform(platform)?)
}
