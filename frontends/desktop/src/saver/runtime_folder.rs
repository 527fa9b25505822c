//! Finding the session's sockets when a host has cleared the environment, as MATE does.

#![allow(unsafe_code)]

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

const VARIABLE: &str = "XDG_RUNTIME_DIR";

/// Names the usual folder if none is named. Call it before any thread is started.
pub(super) fn restore() {
    // SAFETY: it takes nothing, and cannot fail.
    let user = unsafe { libc::getuid() };
    if dirs::runtime_dir().is_none()
        && let Some(folder) = own_folder(Path::new("/run/user"), user)
    {
        // SAFETY: there is no other thread yet to read the environment.
        unsafe { std::env::set_var(VARIABLE, folder) };
    }
}

/// The folder that logind has made for a user. Another's could hold a server that listens in.
fn own_folder(all: &Path, user: u32) -> Option<PathBuf> {
    let folder = all.join(user.to_string());
    folder.metadata().is_ok_and(|it| it.is_dir() && it.uid() == user).then_some(folder)
}

#[test]
fn only_a_folder_of_the_users_own_is_taken() {
    let all = tempfile::tempdir().unwrap();
    let (all, user) = (all.path(), all.path().metadata().unwrap().uid());
    assert_eq!(own_folder(all, user), None);
    for name in [user, user + 1] {
        std::fs::create_dir(all.join(name.to_string())).unwrap();
    }
    assert_eq!(own_folder(all, user), Some(all.join(user.to_string())));
    assert_eq!(own_folder(all, user + 1), None);
}
