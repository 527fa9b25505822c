//! Bug moves, against the same rules as one plain loop in C.

use std::hint::black_box;

use anyhow::Result;
use benches::bugs::{WORKLOADS, Workload};
use benches::on_threads;
use pixel_bugs::Colony;
use sim_kit::Rng;

use crate::measure::{Yardstick, best_of, print_bound, print_row, seconds};

const UNIT: &str = "ns a move";

/// Nanoseconds a move.
fn ours(workload: &Workload, start: &Colony, threads: usize) -> f64 {
    on_threads(threads, || {
        let (mut colony, mut moves) = (start.clone(), 0);
        seconds(|| moves = workload.run(&mut colony)) * 1e9 / moves as f64
    })
}

/// Nanoseconds a move for the memory alone, with no rules: each bug's 16 bytes are read and written,
/// and one cell of two bytes is emptied. The cells come in the order of their addresses.
fn bare_traffic(
    &Workload { size: [width, height], bugs, ticks, .. }: &Workload,
) -> impl FnMut() -> f64 {
    let (mut field, mut rng) = (vec![1_u16; (width * height) as usize], Rng::new(1, 2));
    let mut swarm = Vec::from_iter((0..bugs).map(|_| [rng.below(width * height), 0, 0, 0]));
    swarm.sort_unstable();
    move || {
        let tick = |_| {
            for bug in black_box(&mut swarm) {
                bug[1] += u32::from(std::mem::take(&mut field[bug[0] as usize]));
            }
        };
        seconds(|| (0..ticks).for_each(tick)) * 1e9 / f64::from(bugs * ticks)
    }
}

pub(crate) fn compare() -> Result<()> {
    let plain = Yardstick::build("bugs_plain.c", &[])?;
    for (workload, target) in WORKLOADS.iter().zip([5.0, 8.0, 8.0]) {
        let Workload { size: [width, height], bugs, ticks, sustenance } = *workload;
        let arguments = [width, height, bugs, ticks, sustenance].map(|number| number.to_string());
        let peer = || plain.run("ns_per_move", |command| command.args(&arguments));
        let (first, start) = (peer()?, workload.colony());
        let mut alone = || ours(workload, &start, 1);
        let [peer, alone, bound] = best_of(
            10.0,
            [&mut || peer().unwrap_or(first), &mut alone, &mut bare_traffic(workload)],
        );
        print_row(&format!("{bugs} bugs, against plain C"), peer, alone, UNIT, target);
        print_bound("    and against their memory traffic alone", bound, alone, UNIT);
    }

    let [_, fewer, million] = WORKLOADS.map(|workload| (workload, workload.colony()));
    let on = |(workload, start): &(Workload, Colony), threads| ours(workload, start, threads);
    let [fewer, alone, shared] =
        best_of(20.0, [&mut || on(&fewer, 1), &mut || on(&million, 1), &mut || on(&million, 2)]);
    print_row("1000000 bugs, against our own 100000", fewer, alone, UNIT, 1.0 / 1.5);
    print_row("1000000 bugs on two threads, against one", alone, shared, UNIT, 1.5);
    Ok(())
}
