//! Runs idlewild's scenes with no window, terminal, sound device or clock.

#![forbid(unsafe_code)]

mod cli;
mod drive;
mod export;
mod export_figure;
mod report;
mod stop;
mod sweep;

use std::io::{self, Write};
use std::process::ExitCode;

use cli::{Cli, Command, PROGRAM};
use stop::Stop;

fn main() -> ExitCode {
    let cli: Cli = host::command_line::parse(std::env::args_os().skip(1).collect());
    let outcome = match cli.command {
        Command::List => writeln!(io::stdout(), "{}", report::list()).map_err(Stop::from),
        Command::Run(options) => drive::run(&options),
        Command::Export(options) => export::export(&options),
        Command::ExportFigure(options) => export_figure::run(&options).map_err(Stop::from),
        Command::Sweep(options) => sweep::sweep(&options).map_err(Stop::from),
    };
    match outcome {
        Err(Stop::Failed(error)) => host::program::conclude(PROGRAM, Err(error)),
        _ => ExitCode::SUCCESS,
    }
}
