//! Frame rates and memory in real terminals. Frames are sent only as the terminal confirms earlier
//! ones, so counting them in a copy of the output counts what it has taken.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::answers::{ASK_RECEIPT, Counter};
use super::trial::{NO_SETTINGS, Trial, WARM_UP, arguments};
use crate::rig::Process;

/// Commands for a window of 960x540, or the next size up in whole cells.
pub(super) const XTERM: &str = "xterm -ti vt340 -fn 6x13 -geometry 160x43 -e";
pub(super) const KITTY: &str = "kitty --config NONE -o remember_window_size=no \
    -o initial_window_width=960 -o initial_window_height=540";

pub(super) fn measure(trial: &Trial, graphics: &str, terminal: &str) -> Result<()> {
    let terminal: Vec<_> = terminal.split(' ').collect();
    if std::env::var_os("DISPLAY").is_none() {
        println!("\n{graphics}: not measured, as there is no X display; try under xvfb-run");
        return Ok(());
    }
    println!("\n{graphics} at 960x540, in {}", terminal[0]);
    println!("{:<28} {:>22} {:>22}", "", "CPU ms a frame", "the terminal's MiB");
    println!("{:<10} frames/s     kB/s       ours  terminal's    halfway  at the end", "");
    for scene in &trial.scenes {
        let copy = tempfile::NamedTempFile::new()?;
        let id_file = tempfile::NamedTempFile::new()?;
        let shown = arguments(scene, graphics).join(" ");
        let shown = format!("echo $$ > \"$ID_FILE\"; exec \"$PROGRAM\" {shown}");
        let mut window = Command::new(terminal[0]);
        window.args(&terminal[1..]).args(["script", "-qfc", &shown, "-O"]).arg(copy.path());
        window.env("PROGRAM", &trial.program).envs([NO_SETTINGS]).env_remove("TMUX");
        window.env("ID_FILE", id_file.path()).env("SHELL", "/bin/sh").stderr(Stdio::null());
        let mut window = window.spawn().with_context(|| format!("cannot start {}", terminal[0]))?;

        let mut file = File::open(copy.path())?;
        while file.metadata()?.len() == 0 && window.try_wait()?.is_none() {
            std::thread::sleep(WARM_UP / 30);
        }
        std::thread::sleep(WARM_UP);
        let ours = std::fs::read_to_string(id_file.path())?.trim().parse();
        let processes = [ours.context("the terminal did not start")?, window.id()].map(Process);
        let cpu = || anyhow::Ok([processes[0].cpu()?, processes[1].cpu()?]);
        let before = cpu()?;
        let start = file.seek(SeekFrom::End(0))?;
        let [halfway, at_end] = [(); 2].map(|()| {
            std::thread::sleep(trial.span / 2);
            processes[1].memory()
        });
        let (length, after) = (file.metadata()?.len() - start, cpu()?);
        // `script` can outlive the window, and would keep the program running.
        Command::new("kill").arg(processes[0].0.to_string()).status()?;
        window.kill()?;
        window.wait()?;

        let (mut frames, mut buffer) = (Counter::new(ASK_RECEIPT), vec![0; 1 << 16]);
        let mut watched = file.take(length);
        while let count @ 1.. = watched.read(&mut buffer)? {
            frames.feed(&buffer[..count]);
        }
        let [ours, its] = [0, 1].map(|at| {
            after[at].saturating_sub(before[at]).as_secs_f64() * 1000.0 / frames.count as f64
        });
        let [frames, kilobytes] =
            [frames.count as f64, length as f64 / 1000.0].map(|all| all / trial.span.as_secs_f64());
        print!("{scene:<10} {frames:>8.1} {kilobytes:>8.0} {ours:>10.1} {its:>11.1}");
        println!("{:>11.1} {:>11.1}", halfway?, at_end?);
    }
    Ok(())
}
