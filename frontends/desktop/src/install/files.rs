//! Putting files in place and taking them away, any number of times.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use host::{Error, atomic, paths};

use super::error::file_error;

/// What is to be at a path.
pub(super) enum Item {
    Text(Vec<u8>),
    Program(Vec<u8>),
    Link(PathBuf),
}

/// Puts an item in place, and returns whether that changed anything.
pub(super) fn put(path: &Path, item: &Item) -> Result<bool, Error> {
    let folder = paths::folder_of(path);
    fs::create_dir_all(folder).map_err(|error| file_error("make", folder, &error))?;
    match item {
        Item::Link(target) if fs::read_link(path).is_ok_and(|old| old == *target) => {
            return Ok(false);
        }
        Item::Link(target) => {
            remove(path)?;
            symlink(target, path).map_err(|error| file_error("write", path, &error))?;
        }
        Item::Text(bytes) | Item::Program(bytes) => {
            if fs::read(path).is_ok_and(|old| old == *bytes) {
                return Ok(false);
            }
            atomic::write(path, bytes)?;
            let mode = if matches!(item, Item::Program(_)) { 0o755 } else { 0o644 };
            fs::set_permissions(path, fs::Permissions::from_mode(mode))
                .map_err(|error| file_error("write", path, &error))?;
        }
    }
    Ok(true)
}

/// Removes a file or a link, and returns whether it was there.
pub(super) fn remove(path: &Path) -> Result<bool, Error> {
    match fs::remove_file(path) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(file_error("remove", path, &error)),
    }
}
