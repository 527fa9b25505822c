//! CPU and bytes in half blocks, with every scene and cmatrix running side by side.

use std::io::{Read, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::answers::{ANSWERS, ASK_RECEIPT, Counter, answerer};
use super::trial::{Trial, WARM_UP, arguments, start};
use crate::rig::Process;

pub(super) fn measure(trial: &Trial) -> Result<()> {
    let rows = std::thread::scope(|scope| {
        let peer = scope.spawn(|| watch(trial, Path::new("cmatrix"), &[]));
        let ours = trial.scenes.iter().map(|scene| {
            scope.spawn(move || watch(trial, &trial.program, &arguments(scene, "blocks")))
        });
        let threads: Vec<_> = [peer].into_iter().chain(ours).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().expect("no panic"))
            .collect::<Result<Vec<_>>>()
    })?;
    println!("\nHalf blocks at 200x50\n{:<10} % of a core  times cmatrix      kB/s  frames/s", "");
    let names = ["cmatrix"].into_iter().chain(trial.scenes.iter().map(String::as_str));
    for (name, [cpu, bytes, frames]) in names.zip(&rows) {
        let (percent, ratio, kilobytes) = (cpu * 100.0, cpu / rows[0][0], bytes / 1000.0);
        let frames = if *frames > 0.0 { format!("{frames:.1}") } else { "-".into() };
        println!("{name:<10} {percent:>11.2} {ratio:>14.2} {kilobytes:>9.0} {frames:>9}");
    }
    Ok(())
}

/// A program's CPU seconds, bytes and frames, each in a second.
fn watch(trial: &Trial, program: &Path, arguments: &[&str]) -> Result<[f64; 3]> {
    let (mut pty, mut child) = start(program, arguments)?;
    let (mut answer, mut frames) = (answerer(&ANSWERS), Counter::new(ASK_RECEIPT));
    let (mut buffer, mut bytes) = (vec![0; 1 << 16], 0);
    let mut totals_after = |span| {
        let began = Instant::now();
        while began.elapsed() < span {
            let count = pty.read(&mut buffer).unwrap_or(0);
            ensure!(count > 0, "{} {arguments:?} ended early", program.display());
            pty.write_all(answer(&buffer[..count]).as_bytes())?;
            frames.feed(&buffer[..count]);
            bytes += count;
        }
        Ok((
            [Process(child.id()).cpu()?.as_secs_f64(), bytes as f64, frames.count as f64],
            began.elapsed(),
        ))
    };
    let ((before, _), (after, span)) = (totals_after(WARM_UP)?, totals_after(trial.span)?);
    child.kill()?;
    child.wait()?;
    Ok([0, 1, 2].map(|index| (after[index] - before[index]) / span.as_secs_f64()))
}
