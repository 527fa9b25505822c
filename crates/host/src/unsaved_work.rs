//! A folder of unsaved work. Each run has a file of its own, so none can overwrite another's.

use std::fs;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use formats::figures::{self, LIMIT};
use sim_kit::StateHasher;
use skeleton_tree::Animation;

use crate::{Error, atomic, files};

pub(crate) struct UnsavedWork {
    folder: PathBuf,
    /// This run's file.
    own: Option<PathBuf>,
    /// The earlier run's file that was offered back.
    found: Option<PathBuf>,
}

/// How the names of one figure's files start.
fn prefix(key: &str) -> String {
    let mut hasher = StateHasher::new();
    hasher.bytes(key.as_bytes());
    format!("{:016x}-", hasher.finish())
}

impl UnsavedWork {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder, own: None, found: None }
    }

    /// The files of work on a figure, from the oldest.
    pub(crate) fn files_of(&self, key: &str) -> Vec<PathBuf> {
        let prefix = prefix(key);
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let ours = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix));
        let mut paths: Vec<_> = ours.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }

    /// The text of the latest readable work on a figure, and what was wrong with any later.
    pub(crate) fn find(&mut self, key: &str) -> (Option<String>, Vec<Error>) {
        self.found = None;
        let mut paths = self.files_of(key);
        let mut damaged = Vec::new();
        while let Some(path) = paths.pop() {
            let check =
                |text: String| figures::parse(&path.display().to_string(), &text).map(|_| text);
            match files::read_text(&path, LIMIT).and_then(check) {
                Ok(text) => {
                    self.found = Some(path);
                    return (Some(text), damaged);
                }
                Err(error) => damaged.push(error.at("some unsaved work cannot be offered back")),
            }
        }
        (None, damaged)
    }

    pub(crate) fn keep(&mut self, key: &str, figure: Option<&Animation>) -> Result<(), Error> {
        let Some(figure) = figure else {
            self.drop_own();
            return Ok(());
        };
        fs::create_dir_all(&self.folder).map_err(|error| {
            Error::failure(format!(
                "cannot make {}: {}",
                self.folder.display(),
                atomic::cause(&error)
            ))
        })?;
        let path = self.own.get_or_insert_with(|| {
            let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
            self.folder.join(format!("{}{now:020}-{}.ron", prefix(key), std::process::id()))
        });
        let text =
            format!("// Unsaved work on {}\n{}", key.escape_debug(), figures::to_text(figure));
        atomic::write(path, text.as_bytes())
    }

    /// Removes this run's file. What was found and not answered stays, to be offered again.
    pub(crate) fn drop_own(&mut self) {
        remove(self.own.take());
    }

    pub(crate) fn forget_found(&mut self) {
        remove(self.found.take());
    }
}

/// A file that cannot be removed is merely offered again.
fn remove(path: Option<PathBuf>) {
    let _ = path.map(fs::remove_file);
}
