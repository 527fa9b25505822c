//! Scenes behind all windows.

#[cfg(free_desktop)]
mod cover;
#[cfg(free_desktop)]
mod quiet;
#[cfg(free_desktop)]
mod show;
#[cfg(free_desktop)]
mod wayland;
#[cfg(free_desktop)]
mod x11;

use std::path::PathBuf;

use clap::ValueHint;
use host::Error;

/// What `idlewild wallpaper` takes.
#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// The scene to show, or several with commas between [default: as the settings say]
    scene: Option<String>,
    /// Sets one setting, over the settings file; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_hint = ValueHint::Other)]
    set: Vec<String>,
    /// Reads settings from this file, in place of your own
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

/// Runs until a signal comes, or the desktop ends.
#[cfg(free_desktop)]
pub(crate) fn run(Options { scene, set, config }: Options) -> Result<(), Error> {
    let options = host::SceneOptions { scene, set, config, ..Default::default() };
    let mut launch = crate::saver::launch(&options)?;
    quiet::unless_asked(&mut launch, &options)?;
    let _claim = crate::instance::claim("wallpaper")
        .ok_or_else(|| Error::failure("a wallpaper is already running on this display"))?;
    match wayland_client::Connection::connect_to_env() {
        Ok(connection) if wayland::has_layers(&connection) => wayland::run(connection, launch),
        Ok(_) => x11::run_under_xwayland(launch),
        Err(error) if std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) => {
            Err(Error::failure(format!("there is no display to be the wallpaper of ({error})")))
        }
        Err(_) => x11::run(launch),
    }
}

/// This system keeps its wallpaper to itself.
#[cfg(not(free_desktop))]
pub(crate) fn run(_: Options) -> Result<(), Error> {
    Err(Error::failure("idlewild can be the wallpaper only on X11 and Wayland"))
}
