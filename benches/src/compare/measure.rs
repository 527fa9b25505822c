//! Timing, yardsticks in C, and the table of results.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use benches::on_threads;
use rayon::prelude::*;
use serde_json::Value;
use tempfile::TempDir;

/// Each figure is the best of this many tries, since other programs can only slow one down.
pub(crate) const TRIES: usize = 5;

/// The seconds that some work takes.
pub(crate) fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

/// The least of [`TRIES`] measurements.
pub(crate) fn best(mut measure: impl FnMut() -> f64) -> f64 {
    (0..TRIES).map(|_| measure()).fold(f64::INFINITY, f64::min)
}

pub(crate) fn print_heading() {
    println!(
        "{:<52} {:>10} {:>10} {:<10} {:>6} {:>7}",
        "work", "peer", "ours", "", "ratio", "target"
    );
}

/// Prints a row. Both figures are costs, so a ratio above 1 means that ours is faster.
pub(crate) fn print_row(work: &str, peer: f64, ours: f64, unit: &str, target: f64) {
    let ratio = peer / ours;
    let verdict = if ratio >= target { "" } else { "  missed" };
    println!("{work:<52} {peer:>10.2} {ours:>10.2} {unit:<10} {ratio:>6.2} {target:>7.2}{verdict}");
}

/// What a second thread is worth on this machine at all, to read the other such rows by.
pub(crate) fn print_plain_loop() {
    let churn = |stream| {
        let mut rng = sim_kit::Rng::new(1, stream);
        black_box((0..1_000_000).map(|_| rng.unit()).sum::<f32>());
    };
    let time = |threads| {
        on_threads(threads, || best(|| seconds(|| (0..64).into_par_iter().for_each(churn))))
    };
    print_row("a plain loop on two threads, against one", time(1) * 1e3, time(2) * 1e3, "ms", 1.8);
}

/// A C program, built for this very processor, that prints one line of JSON.
pub(crate) struct Yardstick(TempDir);

impl Yardstick {
    pub(crate) fn build(source: &Path, libraries: &[&str]) -> Result<Self> {
        let folder = TempDir::new()?;
        let mut compiler = Command::new("cc");
        compiler.args(["-O3", "-march=native", "-o"]).arg(folder.path().join("yardstick"));
        let status = compiler.arg(source).args(libraries).status().context("cannot start cc")?;
        ensure!(status.success(), "cannot build {}", source.display());
        Ok(Self(folder))
    }

    /// Runs it, with the arguments and variables that `prepare` gives.
    pub(crate) fn run(&self, prepare: impl FnOnce(&mut Command) -> &mut Command) -> Result<Value> {
        let output = prepare(&mut Command::new(self.0.path().join("yardstick"))).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(serde_json::from_slice(&output.stdout)?)
    }
}
