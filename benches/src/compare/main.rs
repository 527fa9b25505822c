//! Measures each hot path beside its peer, in one run, and prints the ratios.

#![forbid(unsafe_code)]

mod bugs;
mod cave;
mod discs;
mod measure;
mod neighbours;

use anyhow::{Result, ensure};

type Comparison = fn() -> Result<()>;

#[rustfmt::skip]
const COMPARISONS: &[(&str, Comparison)] = &[
    ("bugs", bugs::compare),
    ("neighbours", neighbours::compare),
    ("discs", discs::compare),
    ("cave", cave::compare),
];

fn main() -> Result<()> {
    let only: Vec<_> = std::env::args().skip(1).collect();
    for wanted in &only {
        ensure!(COMPARISONS.iter().any(|it| it.0 == wanted), "no comparison is called {wanted}");
    }
    measure::print_heading();
    measure::print_plain_loop();
    for (name, compare) in COMPARISONS {
        if only.is_empty() || only.iter().any(|wanted| wanted == name) {
            compare()?;
        }
    }
    Ok(())
}
