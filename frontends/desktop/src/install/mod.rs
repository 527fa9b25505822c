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
mod launcher;
#[cfg(free_desktop)]
mod prefix;
mod status;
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
pub(crate) use status::Status;
#[cfg(free_desktop)]
use user as system;
#[cfg(windows)]
use windows as system;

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
        (Direction::Install, None) => windows::turn_on(),
        #[cfg(windows)]
        (Direction::Uninstall, None) => windows::turn_off(),
        #[cfg(not(free_desktop))]
        _ => Err(Error::input("there is no host here to install that way; --saver needs none")),
    }
}

/// Whether the saver would start by itself after so many idle minutes, if it can on this system.
#[cfg(any(free_desktop, windows))]
pub(crate) fn status(minutes: Option<f32>) -> Option<Status> {
    Some(system::status(minutes))
}

/// Has the saver start by itself, or stops that. Unlike [`run`], it leaves the menus alone.
#[cfg(any(free_desktop, windows))]
pub(crate) fn start_when_idle(is_on: bool, minutes: Option<f32>) -> Result<(), Error> {
    if is_on { system::turn_on() } else { system::turn_off() }?;
    minutes.map_or(Ok(()), set_wait)
}

/// Passes the idle time on to a host that starts us and keeps its own.
#[cfg(any(free_desktop, windows))]
pub(crate) fn set_wait(minutes: f32) -> Result<(), Error> {
    system::set_wait(minutes)
}

#[cfg(not(any(free_desktop, windows)))]
pub(crate) fn status(_: Option<f32>) -> Option<Status> {
    None
}

#[cfg(not(any(free_desktop, windows)))]
pub(crate) fn start_when_idle(_: bool, _: Option<f32>) -> Result<(), Error> {
    run(Direction::Install, None).map(drop)
}

#[cfg(not(any(free_desktop, windows)))]
pub(crate) fn set_wait(_: f32) -> Result<(), Error> {
    Ok(())
}
