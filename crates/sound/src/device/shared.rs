//! The state that passes between the ticks and a device.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

/// A device is let go after this long without a tick, so that it can sleep.
const IDLE: Duration = Duration::from_secs(2);

/// What the ticking side and the device's thread share.
pub(crate) struct Shared<T> {
    state: Mutex<T>,
    polled_at: Mutex<Option<Instant>>,
    pub(super) closed: AtomicBool,
    pub(super) first_failure: OnceLock<String>,
}

impl<T> Shared<T> {
    pub(super) fn new(state: T) -> Self {
        Self {
            state: Mutex::new(state),
            polled_at: Mutex::new(None),
            closed: AtomicBool::new(false),
            first_failure: OnceLock::new(),
        }
    }

    /// Keeps the device wanted for a while longer.
    pub(super) fn note_poll(&self) {
        *lock(&self.polled_at) = Some(Instant::now());
    }

    pub(super) fn state(&self) -> MutexGuard<'_, T> {
        lock(&self.state)
    }

    pub(super) fn is_wanted(&self) -> bool {
        !self.closed.load(Ordering::Acquire)
            && lock(&self.polled_at).is_some_and(|at| at.elapsed() < IDLE)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
