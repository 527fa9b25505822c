//! This user's XScreenSaver.

use std::path::PathBuf;

use host::{Error, atomic};

use super::error::file_error;
use super::executable;
use super::files::{self, Item};
use crate::desktop::processes;
use crate::hosts::Alias;
use crate::hosts::dotfile::Dotfile;
use crate::program::PROGRAM;

/// The only place where XScreenSaver looks for the dialogs, on most systems.
const DIALOGS: &str = "/usr/share/xscreensaver/config";

/// XScreenSaver's file, and the folder of links that give the program a name for each scene.
fn places() -> Result<(PathBuf, PathBuf), Error> {
    let links = dirs::data_dir().map(|data| data.join(PROGRAM).join("savers"));
    Dotfile::path().zip(links).ok_or_else(|| Error::failure("cannot find your home folder"))
}

/// Whether its list has any entry of ours.
pub(crate) fn lists_ours() -> bool {
    let file = Dotfile::path().and_then(|path| Dotfile::read(&path).ok());
    file.is_some_and(|mut file| file.remove_ours() > 0)
}

pub(super) fn install() -> Result<Vec<String>, Error> {
    let ((path, links), program) = (places()?, executable::path()?);
    let folder = links.to_str().filter(|folder| executable::is_plain(folder)).ok_or_else(|| {
        Error::failure(format!(
            "XScreenSaver cannot start a program in {}; set XDG_DATA_HOME to a folder with no \
             spaces or punctuation in its name",
            links.display()
        ))
    })?;
    let (mut file, mut messages) = (Dotfile::read(&path)?, Vec::new());
    for link in Alias::all().map(|alias| links.join(alias.name())) {
        if files::put(&link, &Item::Link(program.clone()))? {
            messages.push(format!("Linked {} to {}", link.display(), program.display()));
        }
    }
    match file.add_ours(folder) {
        0 => messages.push(format!("{} already lists every scene.", path.display())),
        count => {
            atomic::write(&path, &file.bytes())?;
            messages.push(format!("Added {count} entries to {}.", path.display()));
        }
    }
    messages.push(if processes::is_installed("xscreensaver") {
        "To show only idlewild, and to say when it starts, use xscreensaver-settings.".into()
    } else {
        "XScreenSaver is not installed, so nothing will start these yet. Run this again in a \
         terminal on your desktop."
            .into()
    });
    if !PathBuf::from(DIALOGS).join(format!("{PROGRAM}.xml")).exists() {
        messages.push(format!(
            "For XScreenSaver's dialogs, and for MATE and Xfce, also run: sudo {} install --prefix /usr",
            program.display()
        ));
    }
    Ok(messages)
}

pub(super) fn set_wait(minutes: f32) -> Result<(), Error> {
    let (path, _) = places()?;
    let mut file = Dotfile::read(&path)?;
    file.set_timeout(minutes);
    atomic::write(&path, &file.bytes())
}

pub(super) fn uninstall() -> Result<Vec<String>, Error> {
    let (path, links) = places()?;
    let (mut file, mut messages) = (Dotfile::read(&path)?, Vec::new());
    let count = file.remove_ours();
    if count > 0 {
        match file.bytes() {
            nothing if nothing.is_empty() && !path.is_symlink() => {
                std::fs::remove_file(&path).map_err(|error| file_error("remove", &path, &error))?;
            }
            bytes => atomic::write(&path, &bytes)?,
        }
        messages.push(format!("Removed {count} entries from {}.", path.display()));
    }
    for link in Alias::all().map(|alias| links.join(alias.name())) {
        if files::remove(&link)? {
            messages.push(format!("Removed {}", link.display()));
        }
    }
    // Each goes only if it is empty.
    links.ancestors().take(2).for_each(|folder| drop(std::fs::remove_dir(folder)));
    Ok(messages)
}
