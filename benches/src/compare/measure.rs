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

/// The seconds that some work takes.
pub(crate) fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

/// The least of each measurement, since other programs can only slow one down. They take turns for
/// at least this long, so that a busy spell on the machine cannot spoil all the tries of one.
pub(crate) fn best_of<const N: usize>(
    least_seconds: f64,
    mut measures: [&mut dyn FnMut() -> f64; N],
) -> [f64; N] {
    const LEAST_TRIES: usize = 5;
    let (began, mut best, mut tries) = (Instant::now(), [f64::INFINITY; N], 0);
    while tries < LEAST_TRIES || began.elapsed().as_secs_f64() < least_seconds {
        for (best, measure) in best.iter_mut().zip(&mut measures) {
            *best = best.min(measure());
        }
        tries += 1;
    }
    best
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

/// Prints how many times as long as a bound we take.
pub(crate) fn print_bound(work: &str, bound: f64, ours: f64, unit: &str) {
    println!(
        "{work:<52} {bound:>10.2} {ours:>10.2} {unit:<10} {:>6.2} times as long",
        ours / bound
    );
}

/// What a second thread is worth on this machine at all, to read the other such rows by.
pub(crate) fn print_plain_loop() {
    let churn = |stream| {
        let mut rng = sim_kit::Rng::new(1, stream);
        black_box((0..1_000_000).map(|_| rng.unit()).sum::<f32>());
    };
    let time =
        |threads| on_threads(threads, || seconds(|| (0..64).into_par_iter().for_each(churn)));
    let [alone, shared] = best_of(2.0, [&mut || time(1) * 1e3, &mut || time(2) * 1e3]);
    print_row("a plain loop on two threads, against one", alone, shared, "ms", 1.8);
}

/// A C program, built for this very processor, that prints one line of JSON.
pub(crate) struct Yardstick(TempDir);

impl Yardstick {
    pub(crate) fn build(file: &str, libraries: &[&str]) -> Result<Self> {
        let source = &Path::new(env!("CARGO_MANIFEST_DIR")).join("yardsticks").join(file);
        let folder = TempDir::new()?;
        let mut compiler = Command::new("cc");
        compiler.args(["-O3", "-march=native", "-o"]).arg(folder.path().join("yardstick"));
        let status = compiler.arg(source).args(libraries).status().context("cannot start cc")?;
        ensure!(status.success(), "cannot build {}", source.display());
        Ok(Self(folder))
    }

    /// Runs it, with the arguments and variables that `prepare` gives, and returns one figure.
    pub(crate) fn run(
        &self,
        figure: &str,
        prepare: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<f64> {
        let output = prepare(&mut Command::new(self.0.path().join("yardstick"))).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let report: Value = serde_json::from_slice(&output.stdout)?;
        report[figure].as_f64().with_context(|| format!("the yardstick reported no {figure}"))
    }
}
