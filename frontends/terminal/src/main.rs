//! Shows idlewild's scenes in a terminal.
//!
//! [`viewer`] is the loop. It reads [`input`] from the [`terminal`], and has a [`screen`] turn each
//! frame into no more bytes than the [`link`] can carry at once. Only [`tty`] knows the platform.

mod capabilities;
mod cli;
mod environment;
mod input;
mod link;
mod medium;
mod panics;
mod plan;
mod screen;
mod terminal;
mod tty;
mod viewer;

use std::process::ExitCode;

use cli::{Cli, PROGRAM};
use host::{command_line, program};

fn main() -> ExitCode {
    let cli: Cli = command_line::parse(std::env::args_os().skip(1).collect());
    program::conclude(PROGRAM, cli.launch().and_then(|launch| viewer::run(launch, cli.graphics())))
}

/// Property tests that try the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
