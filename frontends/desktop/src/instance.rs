//! Running only once on a display.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::program::PROGRAM;

/// The right to do a job. It ends with the process, however that ends.
pub(crate) struct Claim {
    _lock: Option<File>,
}

/// Claims a job on this display, unless another process has it.
pub(crate) fn claim(job: &str) -> Option<Claim> {
    let named = |variable| std::env::var(variable).ok().filter(|name| !name.is_empty());
    let display = ["WAYLAND_DISPLAY", "DISPLAY", "SESSIONNAME"].into_iter().find_map(named);
    match dirs::runtime_dir().or_else(host::paths::state_folder) {
        Some(folder) => claim_in(&folder, job, &display.unwrap_or_default()),
        None => Some(Claim { _lock: None }),
    }
}

fn claim_in(folder: &Path, job: &str, display: &str) -> Option<Claim> {
    // `:0.0` is another name for `:0`.
    let display = display.strip_suffix(".0").unwrap_or(display);
    let display = display.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let path = folder.join(format!("{PROGRAM}-{job}-{display}.lock"));
    // Where there can be no lock, running twice is better than never running.
    let file = std::fs::create_dir_all(folder).and_then(|()| File::create(path)).ok();
    let is_taken = |file: &File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    (!file.as_ref().is_some_and(is_taken)).then_some(Claim { _lock: file })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_is_claimed_once_on_each_display() {
        let folder = tempfile::tempdir().unwrap();
        let claim = |job, display| claim_in(folder.path(), job, display);
        let first = claim("saver", ":0");
        assert!(first.is_some());
        assert!(claim("saver", ":0").is_none() && claim("saver", ":0.0").is_none());
        assert!(claim("saver", ":1").is_some() && claim("wallpaper", ":0").is_some());
        assert!(claim("saver", "/run/user/1000/wayland-0").is_some());
    }

    #[test]
    fn a_folder_that_cannot_be_written_stops_nothing() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert!(claim_in(&file.path().join("below"), "saver", ":0").is_some());
    }
}
