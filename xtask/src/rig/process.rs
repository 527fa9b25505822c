//! Processes, and what they cost.

use std::fs;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::wait::{pause, wait_for};
use crate::shell::Checked;

/// Any process, by its number.
#[derive(Clone, Copy)]
pub(crate) struct Process(pub u32);

impl Process {
    fn read(self, file: &str) -> Option<String> {
        fs::read_to_string(format!("/proc/{}/{file}", self.0)).ok()
    }

    fn status(self, key: &str) -> Option<String> {
        let status = self.read("status")?;
        Some(
            status
                .lines()
                .find_map(|line| line.strip_prefix(key))?
                .split_whitespace()
                .next()?
                .into(),
        )
    }

    pub(crate) fn parent(&self) -> Option<Self> {
        self.status("PPid:")?.parse().ok().map(Self)
    }

    /// Its command line, with a NUL after each word.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub(crate) fn arguments(self) -> String {
        self.read("cmdline").unwrap_or_default()
    }

    /// Whether it has yet to end.
    pub(crate) fn is_alive(self) -> bool {
        self.status("State:").is_some_and(|state| state != "Z")
    }

    /// A living process that descends from this one, and whose name starts like this.
    pub(crate) fn descendant(self, name: &str) -> Option<Self> {
        let all = fs::read_dir("/proc").ok()?.flatten();
        all.filter_map(|entry| entry.file_name().to_str()?.parse().ok().map(Self)).find(|process| {
            process.read("comm").is_some_and(|it| it.starts_with(name))
                && process.is_alive()
                && std::iter::successors(process.parent(), Self::parent).any(|it| it.0 == self.0)
        })
    }

    /// Sends a signal, such as `TERM`.
    pub(crate) fn signal(self, name: &str) -> Result<()> {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0)]).run()
    }

    /// The time that its threads have run for.
    pub(crate) fn cpu(self) -> Result<Duration> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0)).context("it has ended")?;
        let nanoseconds = threads.flatten().filter_map(|thread| {
            let counts = fs::read_to_string(thread.path().join("schedstat")).ok()?;
            counts.split(' ').next()?.parse::<u64>().ok()
        });
        Ok(Duration::from_nanos(nanoseconds.sum()))
    }

    /// The most memory that it has held, in MiB, with libraries and shared memory.
    pub(crate) fn peak_memory(self) -> Result<f32> {
        self.mebibytes("VmHWM:")
    }

    /// The memory that it holds now, likewise.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub(crate) fn memory(self) -> Result<f32> {
        self.mebibytes("VmRSS:")
    }

    /// The part of that which is not mapped from a file or shared.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub(crate) fn own_memory(self) -> Result<f32> {
        self.mebibytes("RssAnon:")
    }

    fn mebibytes(self, key: &str) -> Result<f32> {
        Ok(self.status(key).context("it has ended")?.parse::<f32>()? / 1024.0)
    }

    /// The percentage of a core that each takes over the next seconds.
    pub(crate) fn loads<const N: usize>(all: [Self; N], seconds: f32) -> Result<[f32; N]> {
        let (before, began) = (all.map(Self::cpu), Instant::now());
        pause(seconds);
        let mut loads = [0.0; N];
        for ((load, process), before) in loads.iter_mut().zip(all).zip(before) {
            *load =
                100.0 * process.cpu()?.saturating_sub(before?).div_duration_f32(began.elapsed());
        }
        Ok(loads)
    }
}

/// A process that we started. It is ended when this is dropped.
pub(crate) struct Running(Child);

impl Running {
    pub(super) fn new(child: Child) -> Self {
        Self(child)
    }

    pub(crate) fn process(&self) -> Process {
        Process(self.0.id())
    }

    /// Waits for it to end.
    pub(crate) fn status(&mut self) -> Result<ExitStatus> {
        wait_for("the program to end", || Ok(self.0.try_wait()?))
    }

    /// Waits for it to end well.
    pub(crate) fn ends(&mut self) -> Result<()> {
        let status = self.status()?;
        ensure!(status.success(), "the program ended with {status}");
        Ok(())
    }

    /// Checks that it is still there after a second.
    pub(crate) fn goes_on(&mut self) -> Result<()> {
        pause(1.0);
        self.0
            .try_wait()?
            .map_or(Ok(()), |status| anyhow::bail!("it ended too soon, with {status}"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait()
            && self.process().signal("TERM").and_then(|()| self.status()).is_err()
        {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
}
