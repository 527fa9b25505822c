//! This user's screen saver on Windows. It takes no administrator.

use std::fs;
use std::path::{Path, PathBuf};

use host::{Error, atomic, paths};
use windows_registry::{CURRENT_USER, Key};

use super::error::file_error;
use super::executable;
use super::status::Status;
use crate::program::PROGRAM;
use crate::win32;

const DESKTOP: &str = r"Control Panel\Desktop";
/// The value that names the saver.
const SAVER: &str = "SCRNSAVE.EXE";
const TIMEOUT: &str = "ScreenSaveTimeOut";
/// Our own key, which remembers the saver that we took the place of.
const OURS: &str = r"Software\idlewild";
const FORMER: &str = "FormerSaver";

fn copy_path() -> Result<PathBuf, Error> {
    let data = dirs::data_local_dir().ok_or_else(|| Error::failure("cannot find your profile"))?;
    Ok(data.join(PROGRAM).join(format!("{PROGRAM}.scr")))
}

fn refused(error: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot change your screen saver in the registry: {error}"))
}

/// The saver that is chosen, and whether it is this file, under its long name or its short one.
fn chosen(desktop: &Key, copy: &Path) -> (String, bool) {
    let name = desktop.get_string(SAVER).unwrap_or_default();
    let is_named = |path: &Path| path.as_os_str().eq_ignore_ascii_case(&name);
    let is_ours = is_named(copy) || is_named(&win32::short_name(copy));
    (name, is_ours)
}

pub(super) fn turn_on() -> Result<Vec<String>, Error> {
    let (bytes, copy, mut messages) = (executable::read()?, copy_path()?, Vec::new());
    if fs::read(&copy).ok().as_ref() != Some(&bytes) {
        let folder = paths::folder_of(&copy);
        fs::create_dir_all(folder).map_err(|error| file_error("make", folder, &error))?;
        atomic::write(&copy, &bytes)?;
        messages.push(format!("Wrote {}", copy.display()));
    }
    let desktop = CURRENT_USER.create(DESKTOP).map_err(refused)?;
    let (former, is_ours) = chosen(&desktop, &copy);
    if is_ours {
        messages.push("idlewild is already your screen saver.".into());
    } else {
        CURRENT_USER
            .create(OURS)
            .and_then(|key| key.set_string(FORMER, &former))
            .map_err(refused)?;
        desktop.set_string(SAVER, win32::short_name(&copy).to_string_lossy()).map_err(refused)?;
        messages.push("Made idlewild your screen saver.".into());
    }
    if !win32::activate_savers() {
        messages
            .push("Windows would not switch screen savers on; a policy may forbid them.".into());
    }
    messages.push(wait(&desktop));
    Ok(messages)
}

fn wait(desktop: &Key) -> String {
    let seconds = desktop.get_string(TIMEOUT).ok().and_then(|text| text.parse::<u32>().ok());
    match seconds.filter(|&seconds| seconds > 0) {
        Some(seconds) => format!("It starts after {} idle minutes.", seconds.div_ceil(60)),
        None => "Choose how long it waits with: control desk.cpl,,@screensaver".into(),
    }
}

/// The desktop's key, if we are its screen saver.
fn desktop_if_ours() -> Option<Key> {
    let copy = copy_path().ok()?;
    CURRENT_USER.open(DESKTOP).ok().filter(|desktop| chosen(desktop, &copy).1)
}

pub(super) fn status(minutes: Option<f32>) -> Status {
    let desktop = desktop_if_ours();
    let note = desktop.as_ref().filter(|_| minutes.is_none()).map(wait);
    Status { is_on: desktop.is_some(), notes: note.into_iter().collect() }
}

pub(super) fn set_wait(minutes: f32) -> Result<(), Error> {
    if desktop_if_ours().is_some() && !win32::set_saver_wait((minutes * 60.0).ceil() as u32) {
        return Err(Error::failure("Windows would not change the time; a policy may forbid that"));
    }
    Ok(())
}

pub(super) fn turn_off() -> Result<Vec<String>, Error> {
    let (copy, mut messages) = (copy_path()?, Vec::new());
    let desktop = CURRENT_USER.create(DESKTOP).map_err(refused)?;
    if chosen(&desktop, &copy).1 {
        let former = CURRENT_USER.open(OURS).and_then(|key| key.get_string(FORMER));
        match former.ok().filter(|former| !former.is_empty()) {
            Some(former) => {
                desktop.set_string(SAVER, &former).map_err(refused)?;
                messages.push(format!("Made {former} your screen saver again."));
            }
            None => {
                desktop.remove_value(SAVER).map_err(refused)?;
                messages.push("You now have no screen saver.".into());
            }
        }
    }
    // It is not there after a first uninstall.
    let _ = CURRENT_USER.remove_tree(OURS);
    if copy.exists() {
        messages.push(match fs::remove_file(&copy) {
            Ok(()) => format!("Removed {}", copy.display()),
            Err(_) => format!("{} is in use; delete it once it has ended.", copy.display()),
        });
        // It goes only if it is empty.
        let _ = fs::remove_dir(paths::folder_of(&copy));
    }
    if messages.is_empty() {
        messages.push("idlewild is not your screen saver, so nothing was changed.".into());
    }
    Ok(messages)
}
