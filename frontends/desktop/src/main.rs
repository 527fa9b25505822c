//! Five classic desktop toys, in a window or as a screen saver.

// Windows would otherwise open a console behind the saver.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod capture;
mod cli;
#[cfg(free_desktop)]
mod desktop;
mod dialog;
mod display;
mod doctor;
mod hosts;
mod install;
mod instance;
mod interface;
#[cfg(free_desktop)]
mod lost_server;
mod memory;
mod pace;
#[cfg(free_desktop)]
mod packing;
mod power;
mod present;
mod program;
mod saver;
mod screen;
mod signals;
mod viewer;
#[cfg(free_desktop)]
mod wallpaper;
#[cfg(free_desktop)]
mod watch;
mod widgets;
#[cfg(windows)]
mod win32;
#[cfg(free_desktop)]
mod x11;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use cli::{Cli, Command, ShowOptions};
use host::{Error, Launch};
use hosts::arguments;
use install::Direction;
use interface::Purpose;
use present::Method;
use program::PROGRAM;
use stage::Role;

fn main() -> ExitCode {
    #[cfg(windows)]
    win32::attach_parent_console();
    let mut typed = std::env::args_os();
    let program = PathBuf::from(typed.next().unwrap_or_default());
    let ours = if cfg!(windows) {
        arguments::from_windows(&program, typed.collect())
    } else {
        Some(arguments::from_x11(typed.collect()))
    };
    let Some(ours) = ours else { return ExitCode::SUCCESS };
    let mut cli: Cli = host::command_line::parse(ours);
    let scene = &mut cli.show.scene.scene;
    *scene = scene.take().or(arguments::scene_of(&program).map(String::from));
    host::program::conclude(PROGRAM, run(cli))
}

fn run(cli: Cli) -> Result<(), Error> {
    let (options, method) = (&cli.show.scene, cli.show.present);
    let outcome = match cli.command {
        None if cli.saver => return saver::full_screen(options, method),
        None => {
            match cli.window_id.map_or_else(window_from_environment, |window| Ok(Some(window)))? {
                None if !cli.root => Launch::new(options, Role::Viewer)
                    .and_then(|launch| show(launch, &cli.show, cli.size)),
                window => return saver::in_window(options, window),
            }
        }
        Some(Command::Edit(options)) => {
            Launch::editor(&options.scene).and_then(|launch| show(launch, &options, None))
        }
        Some(Command::Settings { config }) => {
            return viewer::run(Purpose::settings(config.as_deref()), Method::Cpu, None);
        }
        Some(Command::Install(place)) => register(Direction::Install, place.prefix),
        Some(Command::Uninstall(place)) => register(Direction::Uninstall, place.prefix),
        Some(Command::Doctor) => {
            say(&doctor::report());
            Ok(())
        }
        #[cfg(free_desktop)]
        Some(Command::Watch(settings)) => watch::run(&settings.checked(None)?),
        #[cfg(free_desktop)]
        Some(Command::Wallpaper { scene, settings }) => wallpaper::run(&settings.checked(scene)?),
        #[cfg(not(free_desktop))]
        Some(Command::Watch(_) | Command::Wallpaper { .. }) => {
            Err(Error::input("that is only for X11 and Wayland; see what `idlewild doctor` says"))
        }
    };
    // A saver must never wait for anyone, but whoever clicked on the program needs to be told.
    #[cfg(windows)]
    let outcome = outcome.inspect_err(|error| win32::show_if_unseen(&error.to_string()));
    outcome
}

fn show(launch: Launch, options: &ShowOptions, size: Option<[u32; 2]>) -> Result<(), Error> {
    viewer::run(Purpose::scenes(launch, options.scene.config.as_deref()), options.present, size)
}

/// The window that an X11 host has named in the environment, if any.
fn window_from_environment() -> Result<Option<u64>, Error> {
    let variable = arguments::WINDOW_VARIABLE;
    let named = std::env::var(variable).ok().filter(|text| cfg!(free_desktop) && !text.is_empty());
    let window = named.as_deref().map(arguments::window_id).transpose();
    window.map_err(|cause| Error::input(cause).at(variable))
}

fn register(direction: Direction, prefix: Option<PathBuf>) -> Result<(), Error> {
    let prefix = prefix.as_deref().map(host::paths::argument);
    install::run(direction, prefix.as_deref()).map(|said| say(&said))
}

fn say(said: &[String]) {
    // The work is done, whether or not anyone reads of it.
    let _ = writeln!(std::io::stdout(), "{}", said.join("\n"));
    #[cfg(windows)]
    win32::show_if_unseen(&said.join("\n"));
}
