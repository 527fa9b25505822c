//! The screen saver.

mod desktop;
#[cfg(free_desktop)]
mod host_window;
pub(crate) mod layout;
mod leaving;
mod own_windows;
pub(crate) mod playback;
#[cfg(free_desktop)]
mod runtime_folder;
#[cfg(test)]
pub(crate) mod tests;
mod wake;
mod window_set;
#[cfg(free_desktop)]
mod x11_focus;

use host::{Error, Launch, SceneOptions};
use stage::Role;

use crate::present::Method;
use crate::program::tell;

/// Reads the settings, for scenes that are left running.
pub(crate) fn launch(options: &SceneOptions) -> Result<Launch, Error> {
    #[cfg(free_desktop)]
    runtime_folder::restore();
    let launch = Launch::new(options, Role::Saver)?;
    launch.warning.iter().for_each(tell);
    crate::memory::return_large_blocks();
    Ok(launch)
}

/// Like [`launch`], for a host, whose dialog may have stored a bad value that nobody can see.
#[cfg(any(free_desktop, windows))]
fn hosted_launch(options: &SceneOptions) -> Result<Launch, Error> {
    launch(options).or_else(|error| {
        let (kept, mistakes) = without_mistakes(options);
        let launch = if mistakes.is_empty() { Err(error) } else { launch(&kept) }?;
        mistakes.iter().for_each(|mistake| tell(format!("{mistake}; going on without it")));
        Ok(launch)
    })
}

/// The options less each setting that is refused, and why those are.
#[cfg(any(free_desktop, windows))]
fn without_mistakes(options: &SceneOptions) -> (SceneOptions, Vec<Error>) {
    let (mut kept, mut mistakes) =
        (SceneOptions { set: Vec::new(), ..options.clone() }, Vec::new());
    let mut pairs = options.set.clone();
    // The scene says what the other keys mean.
    pairs.sort_by_key(|pair| !pair.trim().to_ascii_lowercase().starts_with("scene"));
    for pair in pairs {
        kept.set.push(pair);
        if let Err(mistake) = Launch::new(&kept, Role::Saver) {
            kept.set.pop();
            mistakes.push(mistake);
        }
    }
    // The mistake may have been meant to keep the desktop hidden.
    kept.set.push("capture_desktop=false".into());
    (kept, mistakes)
}

/// Covers every monitor until someone touches the keyboard or the mouse.
pub(crate) fn full_screen(options: &SceneOptions, method: Method) -> Result<(), Error> {
    own_windows::run(launch(options)?, method, None)
}

/// Draws in a host's window until that goes away.
#[cfg(free_desktop)]
pub(crate) fn in_window(options: &SceneOptions, window: Option<u64>) -> Result<(), Error> {
    host_window::run(&hosted_launch(options)?, window)
}

/// Draws in a host's window until that goes away.
#[cfg(windows)]
pub(crate) fn in_window(options: &SceneOptions, window: Option<u64>) -> Result<(), Error> {
    let parent = window.and_then(crate::win32::Parent::new);
    let parent = parent.ok_or_else(|| Error::input("there is no such window to draw in"))?;
    let mut launch = hosted_launch(options)?;
    launch.muted = true;
    own_windows::run(launch, Method::Cpu, Some(desktop::Desktop::Preview(parent)))
}

/// No host on this system lends its window.
#[cfg(not(any(free_desktop, windows)))]
pub(crate) fn in_window(_: &SceneOptions, _: Option<u64>) -> Result<(), Error> {
    Err(Error::input("only X11 and Windows have hosts to draw in; --saver needs none"))
}
