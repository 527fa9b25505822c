//! Starting the watcher now, and ending it.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use host::Error;
use rustix::process::{Signal, kill_process};

use super::error::file_error;
use super::{executable, files};
use crate::instance;
use crate::program::PROGRAM;
use crate::watch::JOB;

const PATIENCE: Duration = Duration::from_secs(10);

fn comes_true(mut condition: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        if condition() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    false
}

/// Starts one that outlives this terminal, and says so.
pub(super) fn start() -> Result<String, Error> {
    if instance::running(JOB).is_some() {
        return Ok("The watcher is already running.".into());
    }
    let program = executable::path()?;
    let mut command = Command::new(&program);
    command.arg("watch").current_dir("/").process_group(0);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().map_err(|error| file_error("start", &program, &error))?;
    comes_true(|| instance::running(JOB).is_some() || !matches!(child.try_wait(), Ok(None)));
    instance::running(JOB).map(|_| "Started the watcher.".into()).ok_or_else(|| {
        Error::failure(format!("the watcher did not start; run `{PROGRAM} watch` to see why"))
    })
}

/// Ends this user's watchers, on any display, and says so of each.
pub(super) fn end_all() -> Result<Vec<String>, Error> {
    let mut messages = Vec::new();
    for file in instance::files(JOB) {
        if let Some(process) = instance::holder(&file) {
            let is_asked = kill_process(process, Signal::TERM).is_ok();
            if !is_asked || !comes_true(|| instance::holder(&file).is_none()) {
                return Err(Error::failure(format!(
                    "the watcher (process {process}) does not end"
                )));
            }
            messages.push("Ended the watcher.".into());
        }
        files::remove(&file)?;
    }
    Ok(messages)
}
