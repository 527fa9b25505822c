//! Writing a file so that it is always either the old one or the new one, whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use crate::{Error, paths};

/// A draft is called this and six letters or digits.
const DRAFT_PREFIX: &str = ".idlewild-";

/// Replaces a file with these bytes.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_with(path, |file| file.write_all(bytes))
}

/// Replaces a file with whatever `fill` writes. If anything fails, the old file is untouched.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    replace(path, fill).map_err(|error| {
        Error::failure(format!("cannot write {}: {}", path.display(), cause(&error)))
    })
}

/// Checks that a file will have a place to go.
pub(crate) fn check_destination(path: &Path) -> Result<(), Error> {
    let folder = paths::folder_of(path);
    let problem = if path.is_dir() {
        "it is a folder".into()
    } else if !Path::new(".").join(folder).is_dir() {
        format!("there is no folder {}", folder.display())
    } else {
        return Ok(());
    };
    Err(Error::failure(format!("cannot write {}: {problem}", path.display())))
}

/// An I/O error in plain words, without its number or the name of a temporary file.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let write_to = |file: &File| {
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered)?;
        buffered.flush()
    };
    let old = fs::metadata(path).ok();
    match &old {
        // A device or a pipe must be written to, not replaced.
        Some(old) if !old.is_file() => return write_to(&File::create(path)?),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    // Through a link, it is the file linked to that is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    remove_abandoned_drafts(paths::folder_of(&target));
    let draft = builder.prefix(DRAFT_PREFIX).tempfile_in(paths::folder_of(&target))?;
    // The lock says that it is in use, and goes with the process. Not every file system has locks.
    let _ = draft.as_file().try_lock();
    if let Some(old) = old {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    write_to(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// Clears away what a write that was killed has left in a folder.
fn remove_abandoned_drafts(folder: &Path) {
    let is_draft = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let rest = name.to_str().and_then(|name| name.strip_prefix(DRAFT_PREFIX));
        rest.is_some_and(|rest| {
            rest.len() == 6 && rest.bytes().all(|it| it.is_ascii_alphanumeric())
        }) && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_draft) {
        if is_abandoned(&entry.path()).unwrap_or(false) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(draft: &Path) -> io::Result<bool> {
    let file = File::open(draft)?;
    let about = file.metadata()?;
    let age = about.modified()?.elapsed().unwrap_or_default();
    // A new, empty one may be about to be locked.
    if about.len() == 0 && age < Duration::from_secs(60) {
        return Ok(false);
    }
    Ok(match file.try_lock() {
        Ok(()) => true,
        Err(fs::TryLockError::WouldBlock) => false,
        Err(fs::TryLockError::Error(_)) => age > Duration::from_hours(24),
    })
}
