//! Runs idlewild's scenes with no window, terminal, sound device or clock.

#![forbid(unsafe_code)]

mod cli;
mod drive;
mod export;
mod report;

use std::io::{self, Write};
use std::process::ExitCode;

use cli::{Cli, Command};
use host::Error;

const PROGRAM: &str = "idlewild-harness";

/// Why a command stopped early.
enum Stop {
    Failed(Error),
    /// Whoever was reading the output has gone, which is no failure.
    ClosedPipe,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::ClosedPipe;
        }
        Self::Failed(Error::failure(format!(
            "cannot write the output: {}",
            host::atomic::cause(&error)
        )))
    }
}

fn main() -> ExitCode {
    let cli: Cli = host::command_line::parse(std::env::args_os().skip(1).collect());
    let outcome = match cli.command {
        Command::List => writeln!(io::stdout(), "{}", report::list()).map_err(Stop::from),
        Command::Run(options) => drive::run(&options),
        Command::Export(options) => export::export(&options),
    };
    match outcome {
        Err(Stop::Failed(error)) => host::program::conclude(PROGRAM, Err(error)),
        _ => ExitCode::SUCCESS,
    }
}
