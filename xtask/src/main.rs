//! Internal to idlewild: the project's chores. Run `cargo xtask --help`.

#![forbid(unsafe_code)]

mod hosts;
mod power;
mod rig;
mod shell;
#[cfg(target_os = "linux")]
mod terminal;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use shell::{Checked, cargo};

/// The project's chores.
#[derive(Parser)]
enum Task {
    /// Renews the golden hashes, states and pictures; look at the pictures before committing them
    Bless,
    /// Measures the hot paths against their peers, and prints the ratios
    Compare {
        /// The folder that holds bugs_plain.c and tunnel_llvmpipe.c
        yardsticks: PathBuf,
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
        Task::Bless => {
            cargo("test --package host --test host golden").env("IDLEWILD_BLESS", "1").run()
        }
        #[cfg(target_os = "linux")]
        Task::Terminal(options) => terminal::measure(options),
        Task::Hosts(options) => hosts::run(options),
        Task::Power(options) => power::run(options),
        Task::Compare { yardsticks, only } => {
            cargo("run --release --package benches --features peers --bin compare --")
                .arg(std::path::absolute(yardsticks)?)
                .args(only)
                .run()
        }
    }
}
