//! Where the figure in the editor came from, and where it is saved.

use std::path::PathBuf;

use formats::figures::{self, LIMIT};

use crate::unsaved_work::UnsavedWork;
use crate::{files, paths};

/// The figure being edited.
#[derive(Default)]
pub(crate) struct EditedFile {
    /// Its file; for a built-in figure, the file that it would like.
    pub(crate) path: PathBuf,
    pub(crate) is_built_in: bool,
    /// What its file held when this run opened or last saved it.
    pub(crate) text: String,
    pub(crate) unsaved: Option<UnsavedWork>,
    /// Where unsaved work is kept, if not in the user's own folder.
    pub(crate) unsaved_folder: Option<PathBuf>,
}

impl EditedFile {
    /// What its unsaved work is filed under.
    pub(crate) fn key(&self) -> String {
        if self.is_built_in {
            return format!("built-in {}", self.path.display());
        }
        paths::identity(&self.path).display().to_string()
    }

    /// Whether something else has written its file, so that saving would wipe that out.
    pub(crate) fn has_changed_on_disk(&self) -> bool {
        let differs = |now: String| now != self.text && !now.trim().is_empty();
        !self.is_built_in && files::read_text(&self.path, LIMIT).is_ok_and(differs)
    }

    /// Its own file if that is ours to overwrite, and otherwise a new one beside it.
    pub(crate) fn destination(&self) -> PathBuf {
        let is_table = |text: String| !text.trim().is_empty() && figures::is_table(&text);
        if !self.is_built_in
            && !self.has_changed_on_disk()
            && !files::read_text(&self.path, LIMIT).map_or(self.path.is_file(), is_table)
        {
            return self.path.clone();
        }
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        paths::unused(paths::folder_of(&self.path), &stem, "ron")
    }
}
