//! Measures the terminal program. It reads `/proc`, so it needs Linux.

mod answers;
mod blocks;
mod pixels;
mod slow_link;
mod trial;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use self::trial::Trial;
use crate::shell::{Checked, build};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these measurements
    #[arg(value_enum)]
    only: Vec<Measurement>,
    /// How long each scene is watched
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
    /// The program to measure, in place of a fresh release build
    #[arg(long)]
    program: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Measurement {
    /// CPU and bytes at 200x50, beside cmatrix
    Blocks,
    /// Frames, and the time to quit, through a link of 100 kB a second
    Link,
    /// Frames a second in xterm, which needs an X display
    Sixel,
    /// Frames a second in kitty, likewise
    Kitty,
}

pub(crate) fn measure(options: Options) -> Result<()> {
    let program = match options.program {
        Some(program) => std::path::absolute(program)?,
        None => build("idlewild-term", true)?,
    };
    let help = Command::new(&program).arg("--help").printed()?;
    let scenes = help.lines().filter_map(|line| line.strip_prefix("Scene ")?.split_once(':'));
    let scenes = scenes.map(|(name, _)| name.into()).collect();
    let trial = Trial { program, scenes, span: Duration::from_secs(options.seconds) };
    let chosen = |one: &&Measurement| options.only.is_empty() || options.only.contains(one);
    Measurement::value_variants().iter().filter(chosen).try_for_each(|one| match one {
        Measurement::Blocks => blocks::measure(&trial),
        Measurement::Link => slow_link::measure(&trial),
        Measurement::Sixel => pixels::measure(&trial, "sixel", pixels::XTERM),
        Measurement::Kitty => pixels::measure(&trial, "kitty", pixels::KITTY),
    })
}
