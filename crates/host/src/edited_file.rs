//! Where the figure in the editor came from, and where it is saved.

use std::fs;
use std::path::{Path, PathBuf};

use formats::figures::{self, LIMIT};
use stage::outside::Listing;

use crate::unsaved_work::UnsavedWork;
use crate::{Error, files, folders, paths};

/// The endings of files that are listed. A file with any other opens when its name is typed.
const ENDINGS: &str = "ron txt bb bb2 asc";
/// No more of a folder's entries than this are looked at.
const MOST_ENTRIES: usize = 20_000;

/// The figure being edited.
#[derive(Default)]
pub(crate) struct EditedFile {
    /// Its file; for a built-in figure, the file that it would like.
    pub(crate) path: PathBuf,
    pub(crate) is_built_in: bool,
    /// What its file held when this run opened or last saved it.
    pub(crate) text: String,
    /// The folder that names are taken from.
    pub(crate) browsed: PathBuf,
    pub(crate) unsaved: Option<UnsavedWork>,
    /// Where unsaved work is kept, if not in the user's own folder.
    pub(crate) unsaved_folder: Option<PathBuf>,
}

impl EditedFile {
    /// What its unsaved work is filed under.
    pub(crate) fn key(&self) -> String {
        if self.is_built_in {
            return built_in_key(self.path.display());
        }
        paths::identity(&self.path).display().to_string()
    }

    /// The file that a name typed in the editor means.
    pub(crate) fn named(&self, name: &str) -> PathBuf {
        paths::resolve(name, &self.browsed)
    }

    /// Goes to a folder and lists it. With no name, it is the figure's own.
    pub(crate) fn browse(&mut self, name: Option<&str>) -> Result<Listing, Error> {
        let own = || {
            paths::folder_of(&self.path)
                .ancestors()
                .map(|up| Path::new(".").join(up))
                .find(|up| up.is_dir())
        };
        let typed = name.map_or_else(|| own().unwrap_or(".".into()), |name| self.named(name));
        let unreadable = |error| files::unreadable(&typed, &error);
        let folder = fs::canonicalize(&typed).map_err(unreadable)?;
        let entries = fs::read_dir(&folder).map_err(unreadable)?.flatten().take(MOST_ENTRIES);
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<_> = (names.filter(|name| !name.starts_with('.')))
            .map(|name| (!folder.join(&name).is_dir(), name))
            .filter(|(is_file, name)| !is_file || folders::has_ending(name.as_ref(), ENDINGS))
            .collect();
        names.sort_by(|a, b| {
            let by_name = || alphanumeric_sort::compare_str(a.1.to_lowercase(), b.1.to_lowercase());
            a.0.cmp(&b.0).then_with(by_name)
        });
        let names =
            names.into_iter().map(|(is_file, name)| if is_file { name } else { name + "/" });
        let names = folder.parent().map(|_| "../".into()).into_iter().chain(names).collect();
        self.browsed = folder;
        Ok(Listing { folder: shown(&self.browsed), names })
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

/// A whole path for a person to read, without the prefix that Windows gives a canonical one.
pub(crate) fn shown(path: &Path) -> String {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into()).display().to_string();
    whole.strip_prefix(r"\\?\").filter(|rest| !rest.starts_with("UNC")).unwrap_or(&whole).into()
}

pub(crate) fn built_in_key(name: impl std::fmt::Display) -> String {
    format!("built-in {name}")
}
