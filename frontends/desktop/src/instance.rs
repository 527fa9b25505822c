//! Running only once on a display, by a lock on a file. The system frees it however we end.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use host::Error;
#[cfg(free_desktop)]
use rustix::process::{Flock, FlockType, Pid, fcntl_getlk};

use crate::display::Display;
use crate::program::PROGRAM;

/// The right to do a job, for as long as this is kept.
pub(crate) struct Claim {
    _lock: Option<File>,
}

/// Claims a job, such as "saver", on this display. It fails only if another process has it.
pub(crate) fn claim(job: &str) -> Result<Claim, Error> {
    let path = path(job);
    // Where there can be no lock, running twice is better than never running.
    let file = path.as_deref().and_then(open);
    if !file.as_ref().is_some_and(is_taken) {
        return Ok(Claim { _lock: file });
    }
    let message = format!("a {job} is already running on this display");
    #[cfg(free_desktop)]
    if let Some(process) = running(job) {
        return Err(Error::failure(format!("{message} (process {process})")));
    }
    Err(Error::failure(message))
}

fn folder() -> Option<PathBuf> {
    dirs::runtime_dir().filter(|folder| folder.is_dir()).or_else(host::paths::state_folder)
}

fn prefix(job: &str) -> String {
    format!("{PROGRAM}-{job}-")
}

fn path(job: &str) -> Option<PathBuf> {
    // Windows has sessions in place of displays.
    let session = || std::env::var("SESSIONNAME").unwrap_or_default();
    let display = Display::named().map_or_else(session, |it| it.short_name().into());
    Some(folder()?.join(format!("{}{display}.lock", prefix(job))))
}

fn open(path: &Path) -> Option<File> {
    fs::create_dir_all(host::paths::folder_of(path)).ok()?;
    File::options().create(true).read(true).append(true).open(path).ok()
}

/// Tries to take the lock. It is a record lock, since only those tell who holds them.
#[cfg(free_desktop)]
fn is_taken(file: &File) -> bool {
    use rustix::fs::{FlockOperation, fcntl_lock};
    use rustix::io::Errno;
    let taken = fcntl_lock(file, FlockOperation::NonBlockingLockExclusive);
    matches!(taken, Err(Errno::AGAIN | Errno::ACCESS))
}

/// Tries to take the lock.
#[cfg(not(free_desktop))]
fn is_taken(file: &File) -> bool {
    matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))
}

/// The process that holds a file. That process must not ask: closing the file would free its lock.
#[cfg(free_desktop)]
pub(crate) fn holder(path: &Path) -> Option<Pid> {
    fcntl_getlk(File::open(path).ok()?, &Flock::from(FlockType::WriteLock)).ok()??.pid
}

/// The other process that has a job on this display, if any.
#[cfg(free_desktop)]
pub(crate) fn running(job: &str) -> Option<Pid> {
    holder(&path(job)?)
}

/// The files of this user's claims to a job, past and present, on any display.
#[cfg(free_desktop)]
pub(crate) fn files(job: &str) -> Vec<PathBuf> {
    let entries = folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let ours = entries.filter(|it| it.file_name().to_string_lossy().starts_with(&prefix(job)));
    ours.map(|entry| entry.path()).collect()
}
