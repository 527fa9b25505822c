//! Waiting.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

/// How long anything may take. It is generous, for a busy machine.
const TIMEOUT: Duration = Duration::from_secs(120);

/// Tries until `attempt` gives something.
pub(crate) fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    let began = Instant::now();
    while began.elapsed() < TIMEOUT {
        if let Some(found) = attempt()? {
            return Ok(found);
        }
        // Often at first, so that short waits are timed closely.
        std::thread::sleep((began.elapsed() / 20).clamp(Duration::from_millis(2), TIMEOUT / 400));
    }
    bail!("waited in vain for {what}")
}

/// Lets time pass.
pub(crate) fn pause(seconds: f32) {
    std::thread::sleep(Duration::from_secs_f32(seconds));
}
