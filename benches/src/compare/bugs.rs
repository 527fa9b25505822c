//! Bug moves, against the same rules as one plain loop in C.

use anyhow::Result;
use benches::bugs::{WORKLOADS, Workload};
use benches::on_threads;
use pixel_bugs::Colony;

use crate::measure::{Yardstick, best_of, print_row, seconds};

const UNIT: &str = "ns a move";

/// Nanoseconds a move.
fn ours(workload: &Workload, start: &Colony, threads: usize) -> f64 {
    on_threads(threads, || {
        let (mut colony, mut moves) = (start.clone(), 0);
        seconds(|| moves = workload.run(&mut colony)) * 1e9 / moves as f64
    })
}

pub(crate) fn compare() -> Result<()> {
    let plain = Yardstick::build("bugs_plain.c", &[])?;
    for workload in &WORKLOADS {
        let Workload { size: [width, height], bugs, ticks, sustenance } = *workload;
        let arguments = [width, height, bugs, ticks, sustenance].map(|number| number.to_string());
        let peer = || plain.run("ns_per_move", |command| command.args(&arguments));
        let (first, start) = (peer()?, workload.colony());
        let mut alone = || ours(workload, &start, 1);
        let [peer, alone] = best_of(10.0, [&mut || peer().unwrap_or(first), &mut alone]);
        print_row(&format!("{bugs} bugs, against plain C"), peer, alone, UNIT, 3.5);
    }

    let [_, fewer, million] = WORKLOADS.map(|workload| (workload, workload.colony()));
    let on = |(workload, start): &(Workload, Colony), threads| ours(workload, start, threads);
    let [fewer, alone, shared] =
        best_of(20.0, [&mut || on(&fewer, 1), &mut || on(&million, 1), &mut || on(&million, 2)]);
    print_row("1000000 bugs, against our own 100000", fewer, alone, UNIT, 1.0 / 1.5);
    print_row("1000000 bugs on two threads, against one", alone, shared, UNIT, 1.5);
    Ok(())
}
