//! Pictures from a file, a folder or the desktop.

use std::fs;
use std::path::{Path, PathBuf};

use raster::Image;
use stage::outside::{Outside, Pictures};

use super::Machine;
use crate::pictures::read;
use crate::{Error, files};

/// The files in a folder, in order of name, without the hidden ones.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).map_err(|error| files::unreadable(folder, &error))?;
    let shown =
        entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = shown.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    Ok(files)
}

impl Machine {
    /// The picture whose turn it is among a folder's readable ones.
    fn picture_from_folder(
        &mut self,
        folder: &Path,
        turn: u32,
        size: [u32; 2],
    ) -> Result<Image, Error> {
        let mut files = files_in(folder)?;
        files.retain(|file| !self.unreadable_pictures.contains(file));
        // Turns come in order, so every unreadable file before this place has been dropped.
        let mut place = turn as usize;
        while !files.is_empty() {
            place %= files.len();
            match read(&files[place], |_| size) {
                Ok(picture) => {
                    self.depend_on(&files[place]);
                    return Ok(picture);
                }
                Err(error) => {
                    self.warn(error.at("skipped"));
                    self.unreadable_pictures.insert(files.remove(place));
                }
            }
        }
        Err(Error::input(format!(
            "{}: this folder has no picture that can be read",
            folder.display()
        )))
    }
}

impl Pictures for Machine {
    fn picture(&mut self, path: &str, turn: u32, size: [u32; 2]) -> Result<Image, Error> {
        let path = Path::new(path);
        if path.is_dir() {
            return self.picture_from_folder(path, turn, size);
        }
        let picture = read(path, |_| size)?;
        self.depend_on(path);
        Ok(picture)
    }

    fn desktop(&mut self) -> Option<Image> {
        self.desktop.take()
    }
}
