//! The screen saver.

mod desktop;
#[cfg(free_desktop)]
mod host_window;
mod layout;
mod own_windows;
mod playback;
#[cfg(test)]
pub(crate) mod tests;
mod wake;
mod window_set;

use host::{Error, Launch, SceneOptions};
use stage::Role;

use crate::present::Method;
use crate::program::tell;

fn launch(options: &SceneOptions) -> Result<Launch, Error> {
    let launch = Launch::new(options, Role::Saver)?;
    launch.warning.iter().for_each(tell);
    crate::memory::return_large_blocks();
    Ok(launch)
}

/// Covers every monitor until someone touches the keyboard or the mouse.
pub(crate) fn full_screen(options: &SceneOptions, method: Method) -> Result<(), Error> {
    own_windows::run(launch(options)?, method, None)
}

/// Draws in a host's window until that goes away.
#[cfg(free_desktop)]
pub(crate) fn in_window(options: &SceneOptions, window: Option<u64>) -> Result<(), Error> {
    host_window::run(&launch(options)?, window)
}

/// Draws in a host's window until that goes away.
#[cfg(windows)]
pub(crate) fn in_window(options: &SceneOptions, window: Option<u64>) -> Result<(), Error> {
    let parent = window.and_then(crate::win32::Parent::new);
    let parent = parent.ok_or_else(|| Error::input("there is no such window to draw in"))?;
    let mut launch = launch(options)?;
    launch.muted = true;
    own_windows::run(launch, Method::Cpu, Some(desktop::Desktop::Preview(parent)))
}

/// No host on this system lends its window.
#[cfg(not(any(free_desktop, windows)))]
pub(crate) fn in_window(_: &SceneOptions, _: Option<u64>) -> Result<(), Error> {
    Err(Error::input("only X11 and Windows have hosts to draw in; --saver needs none"))
}
