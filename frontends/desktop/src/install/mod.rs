//! Having the saver start by itself, and undoing it. Each returns what it did, in lines.

#[cfg(free_desktop)]
pub(crate) mod autostart;
#[cfg(any(free_desktop, windows))]
mod error;
#[cfg(any(free_desktop, windows))]
mod executable;
#[cfg(free_desktop)]
mod files;
#[cfg(free_desktop)]
mod prefix;
#[cfg(free_desktop)]
pub(crate) mod user;
#[cfg(free_desktop)]
mod watcher;
#[cfg(windows)]
mod windows;
#[cfg(free_desktop)]
pub(crate) mod xscreensaver;

use std::path::Path;

use host::Error;

/// Which way to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Install,
    Uninstall,
}

/// Sets the saver up for this user or, with a prefix, lays out the files for every user.
pub(crate) fn run(direction: Direction, prefix: Option<&Path>) -> Result<Vec<String>, Error> {
    match (direction, prefix) {
        #[cfg(free_desktop)]
        (Direction::Install, Some(prefix)) => prefix::install(prefix),
        #[cfg(free_desktop)]
        (Direction::Uninstall, Some(prefix)) => prefix::uninstall(prefix),
        #[cfg(free_desktop)]
        (Direction::Install, None) => user::install(),
        #[cfg(free_desktop)]
        (Direction::Uninstall, None) => user::uninstall(),
        #[cfg(windows)]
        (Direction::Install, None) => windows::install(),
        #[cfg(windows)]
        (Direction::Uninstall, None) => windows::uninstall(),
        #[cfg(not(free_desktop))]
        _ => Err(Error::input("there is no host here to install that way; --saver needs none")),
    }
}
