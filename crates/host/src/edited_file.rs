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

    /// Its own file if that is ours to overwrite, and otherwise a new one beside it. Also whether
    /// something else has written its file since this run last read or saved it.
    pub(crate) fn destination(&self) -> (PathBuf, bool) {
        let on_disk = (!self.is_built_in).then(|| files::read_text(&self.path, LIMIT));
        let (is_ours, has_changed) = match on_disk {
            None => (false, false),
            Some(Err(_)) => (!self.path.is_file(), false),
            Some(Ok(text)) if text.trim().is_empty() => (true, false),
            Some(Ok(text)) if text != self.text => (false, true),
            Some(Ok(text)) => (!figures::is_table(&text), false),
        };
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let beside = || paths::unused(paths::folder_of(&self.path), &stem, "ron");
        (if is_ours { self.path.clone() } else { beside() }, has_changed)
    }
}
