//! Scenes behind all windows.

mod cover;
mod quiet;
mod show;
mod wayland;
mod x11;

use host::{Error, SceneOptions};

use crate::desktop::wayland::Protocols;
use crate::display::Display;
use crate::{instance, saver};

/// Runs until a signal comes, or the desktop ends.
pub(crate) fn run(options: &SceneOptions) -> Result<(), Error> {
    let mut launch = saver::launch(options)?;
    quiet::unless_asked(&mut launch, options)?;
    let display = Display::named()
        .ok_or_else(|| Error::failure("there is no display to be the wallpaper of"))?;
    let _claim = instance::claim("wallpaper")?;
    match display.is_wayland.then(Protocols::ask).transpose()? {
        Some(protocols) if protocols.has_layers() => wayland::run(launch, protocols.is_kwin()),
        Some(_) => x11::run_under_xwayland(launch),
        None => x11::run(launch),
    }
}
