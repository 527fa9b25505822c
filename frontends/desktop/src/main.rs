//! Five classic desktop toys, in a window or as a screen saver.

mod cli;
mod pace;
mod power;
mod present;
mod screen;
mod signals;
mod viewer;

use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};
use host::{Error, Launch};
use render::Purpose;

const PROGRAM: &str = "idlewild";

fn main() -> ExitCode {
    host::program::conclude(PROGRAM, run(Cli::parse()))
}

fn run(cli: Cli) -> Result<(), Error> {
    match cli.command {
        None => viewer::run(Launch::new(&cli.show.scene, Purpose::Viewer)?, cli.show.present),
        Some(Command::Edit(show)) => {
            // The editor has only one scene, so the word in the scene's place is its file.
            let file = show.scene.scene.as_deref().map(std::path::Path::new);
            viewer::run(Launch::editor(&show.scene, file)?, show.present)
        }
    }
}

/// Writes a line on standard error.
fn tell(message: impl std::fmt::Display) {
    host::program::tell(PROGRAM, message);
}
