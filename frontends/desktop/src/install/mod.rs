//! Registering with a screen saver host, and undoing it. Each returns what it did, in lines.

#[cfg(any(free_desktop, windows))]
mod error;
#[cfg(any(free_desktop, windows))]
mod executable;
#[cfg(free_desktop)]
mod files;
#[cfg(free_desktop)]
mod prefix;
#[cfg(windows)]
mod windows;
#[cfg(free_desktop)]
mod xscreensaver;

use std::path::Path;

use host::Error;

/// Which way to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Install,
    Uninstall,
}

/// Registers with this user's host or, with a prefix, lays out the files for every user.
pub(crate) fn run(direction: Direction, prefix: Option<&Path>) -> Result<Vec<String>, Error> {
    match (direction, prefix) {
        #[cfg(free_desktop)]
        (Direction::Install, Some(prefix)) => prefix::install(prefix),
        #[cfg(free_desktop)]
        (Direction::Uninstall, Some(prefix)) => prefix::uninstall(prefix),
        #[cfg(free_desktop)]
        (Direction::Install, None) => xscreensaver::install(),
        #[cfg(free_desktop)]
        (Direction::Uninstall, None) => xscreensaver::uninstall(),
        #[cfg(windows)]
        (Direction::Install, None) => windows::install(),
        #[cfg(windows)]
        (Direction::Uninstall, None) => windows::uninstall(),
        #[cfg(not(free_desktop))]
        _ => Err(Error::input("there is no host here to install that way; --saver needs none")),
    }
}
