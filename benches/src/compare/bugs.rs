//! Bug moves, against the same rules as one plain loop in C.

use std::path::Path;

use anyhow::{Context, Result};
use benches::bugs::{WORKLOADS, Workload};
use benches::on_threads;

use crate::measure::{TRIES, Yardstick, best, print_row, seconds};

/// Nanoseconds a move.
fn ours(workload: &Workload, threads: usize) -> f64 {
    let start = workload.colony();
    on_threads(threads, || {
        best(|| {
            let (mut colony, mut moves) = (start.clone(), 0);
            seconds(|| moves = workload.run(&mut colony)) * 1e9 / moves as f64
        })
    })
}

pub(crate) fn compare(yardsticks: &Path) -> Result<()> {
    let plain = Yardstick::build(&yardsticks.join("bugs_plain.c"), &[])?;
    let mut costs = Vec::new();
    for workload in &WORKLOADS {
        let Workload { size: [width, height], bugs, ticks, sustenance } = *workload;
        let arguments = [width, height, bugs, ticks, sustenance].map(|number| number.to_string());
        let mut peer = f64::INFINITY;
        for _ in 0..TRIES {
            let report = plain.run(|command| command.args(&arguments))?;
            peer = peer.min(report["ns_per_move"].as_f64().context("no ns_per_move")?);
        }
        let cost = ours(workload, 1);
        print_row(&format!("{bugs} bugs, against plain C"), peer, cost, "ns a move", 3.5);
        costs.push(cost);
    }
    print_row("1000000 bugs, against our own 100000", costs[1], costs[2], "ns a move", 1.0 / 1.5);
    let shared = ours(&WORKLOADS[2], 2);
    print_row("1000000 bugs on two threads, against one", costs[2], shared, "ns a move", 1.5);
    Ok(())
}
