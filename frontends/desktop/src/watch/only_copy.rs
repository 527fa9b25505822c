//! One watcher for each display. It holds a lock on a file, which the system frees if it dies.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use host::Error;
use rustix::fs::{FlockOperation, fcntl_lock};
use rustix::io::Errno;
use rustix::process::{Flock, FlockType, Pid, fcntl_getlk};

use crate::desktop::Display;

const PREFIX: &str = "idlewild-watch-";

fn folder() -> Option<PathBuf> {
    dirs::runtime_dir().filter(|folder| folder.is_dir()).or_else(host::paths::state_folder)
}

fn path(display: &Display) -> Option<PathBuf> {
    Some(folder()?.join(format!("{PREFIX}{}", short_name(display))))
}

/// A display can be named in several ways: with a path, or with a screen's number.
fn short_name(display: &Display) -> &str {
    match display.is_wayland {
        true => display.name.rsplit('/').next(),
        false => display.name.rsplit([':', '/']).next().and_then(|it| it.split('.').next()),
    }
    .unwrap_or_default()
}

/// Makes this process the display's watcher, for as long as the file is kept.
pub(super) fn claim(display: &Display) -> Result<File, Error> {
    let path = path(display).ok_or_else(|| Error::failure("cannot find your home folder"))?;
    let failed = |error: std::io::Error| {
        Error::failure(format!("cannot lock {}: {}", path.display(), host::atomic::cause(&error)))
    };
    fs::create_dir_all(host::paths::folder_of(&path)).map_err(failed)?;
    let file = File::options().create(true).append(true).open(&path).map_err(failed)?;
    match fcntl_lock(&file, FlockOperation::NonBlockingLockExclusive) {
        Ok(()) => Ok(file),
        Err(Errno::AGAIN | Errno::ACCESS) => {
            let process = holder(&path).map(|pid| format!(" (process {pid})")).unwrap_or_default();
            Err(Error::failure(format!("a watcher is already running on this display{process}")))
        }
        Err(error) => Err(failed(error.into())),
    }
}

/// The process that holds a file. Asking takes no lock, so it keeps no watcher from starting.
pub(crate) fn holder(path: &Path) -> Option<Pid> {
    fcntl_getlk(File::open(path).ok()?, &Flock::from(FlockType::WriteLock)).ok()??.pid
}

/// The display's watcher, if one is running.
pub(crate) fn running(display: &Display) -> Option<Pid> {
    holder(&path(display)?)
}

/// The files of this user's watchers, past and present.
pub(crate) fn files() -> Vec<PathBuf> {
    let entries = folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let ours = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
    ours.map(|entry| entry.path()).collect()
}

#[test]
fn each_way_to_name_a_display_gives_one_lock() {
    for (is_wayland, name, short) in [
        (false, ":1", "1"),
        (false, "unix:1.0", "1"),
        (true, "wayland-1", "wayland-1"),
        (true, "/run/user/1000/wayland-1", "wayland-1"),
    ] {
        assert_eq!(short_name(&Display { is_wayland, variable: "", name: name.into() }), short);
    }
}
