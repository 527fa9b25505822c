//! Measures each hot path beside its peer, in one run, and prints the ratios.

#![forbid(unsafe_code)]

mod bugs;
mod cave;
mod discs;
mod measure;
mod neighbours;

use std::path::Path;

use anyhow::{Context, Result};

/// A comparison is given the folder of C yardsticks.
type Comparison = fn(&Path) -> Result<()>;

#[rustfmt::skip]
const COMPARISONS: &[(&str, Comparison)] = &[
    ("bugs", bugs::compare),
    ("neighbours", neighbours::compare),
    ("discs", discs::compare),
    ("cave", cave::compare),
];

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (yardsticks, only) = arguments.split_first().context("usage: compare FOLDER [NAME...]")?;
    measure::print_heading();
    measure::print_plain_loop();
    for (name, compare) in COMPARISONS {
        if only.is_empty() || only.iter().any(|wanted| wanted == name) {
            compare(Path::new(yardsticks))?;
        }
    }
    Ok(())
}
