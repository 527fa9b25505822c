//! Internal to idlewild: the project's chores. Run `cargo xtask --help`.

#![forbid(unsafe_code)]

mod cross;
mod determinism;
mod dist;
mod hosts;
mod pictures;
mod power;
mod rig;
mod shell;
mod targets;
#[cfg(target_os = "linux")]
mod terminal;
mod web;

use anyhow::Result;
use clap::Parser;
use shell::{Checked, cargo};

/// The project's chores.
#[derive(Parser)]
enum Task {
    /// Renews the golden states and pictures, and the settings page; look at the pictures before committing them
    Bless,
    /// Checks that the cores reach their golden hashes, however and wherever they are built
    Determinism(determinism::Options),
    /// Compiles for Windows and wasm32, each painter by itself, and the macroquad example
    Targets(targets::Options),
    /// Runs the tests that are too slow for every day, or need PulseAudio or libxmp
    Slow {
        /// Leaves out the tests whose names hold this
        #[arg(long, value_name = "WORD")]
        skip: Vec<String>,
    },
    /// Makes a .deb, a tarball and a zip for Windows
    Dist(dist::Options),
    /// Writes the browser frontend, as a static site, to target/web
    Web(web::Options),
    /// Makes the README's films
    Pictures,
    /// Measures the hot paths against their peers, and prints the ratios
    Compare {
        /// Only the comparisons of these names
        only: Vec<String>,
    },
    /// Measures the terminal program: beside cmatrix, through a slow link, and in xterm and kitty
    #[cfg(target_os = "linux")]
    Terminal(terminal::Options),
    /// Starts the real screen saver hosts, and checks by screenshot that we show up and go away
    Hosts(hosts::Options),
    /// Measures the saver's CPU, memory and first frame, beside XScreenSaver's own savers
    Power(power::Options),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bless => cargo("test --workspace --test host -- golden reference")
            .env("IDLEWILD_BLESS", "1")
            .run(),
        Task::Determinism(options) => determinism::run(options),
        Task::Targets(options) => targets::run(options),
        // One at a time, since some run in real time.
        Task::Slow { skip } => {
            cargo("test --workspace --tests --no-fail-fast -- --ignored --test-threads 1")
                .args(skip.iter().flat_map(|word| ["--skip", word]))
                .run()
        }
        Task::Dist(options) => dist::run(options),
        Task::Web(options) => web::run(options),
        Task::Pictures => pictures::run(),
        #[cfg(target_os = "linux")]
        Task::Terminal(options) => terminal::measure(options),
        Task::Hosts(options) => hosts::run(options),
        Task::Power(options) => power::run(options),
        Task::Compare { only } => {
            cargo("run --release --package benches --features peers --bin compare --")
                .args(only)
                .run()
        }
    }
}
