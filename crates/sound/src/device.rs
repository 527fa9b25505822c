//! Speakers and microphones, each served by a thread that holds the device only while ticks come.

#[cfg(all(feature = "devices", unix, not(target_os = "macos")))]
mod alsa;
#[cfg(all(feature = "devices", any(windows, target_os = "macos")))]
mod native;
#[cfg(all(feature = "devices", unix, not(target_os = "macos")))]
mod pulse;
mod shared;
#[cfg(all(feature = "devices", unix, not(target_os = "macos")))]
mod unix;

use std::sync::atomic::Ordering;
use std::sync::{Arc, MutexGuard};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

pub(crate) use platform::{overhear, play, record};
use shared::Shared;

/// A missing device is looked for again after the first wait, and ever more rarely up to the second.
const RETRY: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(30)];

/// Opens a device and serves it for as long as it is wanted.
type Serve<T> = fn(&Arc<Shared<T>>) -> Result<(), String>;

/// The ticking side of a device. Dropping it closes the device.
pub(crate) struct Device<T> {
    shared: Arc<Shared<T>>,
    thread: Option<Thread>,
    failure_told: bool,
}

impl<T: Send + 'static> Device<T> {
    pub(crate) fn start(state: T, serve: Serve<T>) -> Self {
        let shared = Arc::new(Shared::new(state));
        let for_thread = Arc::clone(&shared);
        let thread = thread::Builder::new()
            .name("sound".into())
            .spawn(move || keep_serving(&for_thread, serve))
            .map_err(|error| shared.first_failure.set(error.to_string()));
        Self {
            thread: thread.ok().map(|handle| handle.thread().clone()),
            shared,
            failure_told: false,
        }
    }

    /// The shared state, leaving the device as it is.
    pub(crate) fn state(&self) -> MutexGuard<'_, T> {
        self.shared.state()
    }

    /// The shared state. Asking for it this way opens the device, and keeps it open.
    pub(crate) fn poll(&self) -> MutexGuard<'_, T> {
        self.shared.note_poll();
        self.thread.iter().for_each(Thread::unpark);
        self.shared.state()
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.shared.first_failure.get().is_some()
    }

    pub(crate) fn take_failure(&mut self) -> Option<String> {
        let failure = self.shared.first_failure.get().filter(|_| !self.failure_told)?;
        self.failure_told = true;
        Some(failure.clone())
    }
}

impl<T> Drop for Device<T> {
    fn drop(&mut self) {
        // The thread is not joined: a stuck sound server must not keep a saver from ending.
        self.shared.closed.store(true, Ordering::Release);
        self.thread.iter().for_each(Thread::unpark);
    }
}

fn keep_serving<T>(shared: &Arc<Shared<T>>, serve: Serve<T>) {
    let mut wait = RETRY[0];
    while !shared.closed.load(Ordering::Acquire) {
        let started = Instant::now();
        if !shared.is_wanted() {
            thread::park();
        } else if let Err(failure) = serve(shared) {
            shared.first_failure.get_or_init(|| failure);
            if started.elapsed() > RETRY[1] {
                wait = RETRY[0];
            }
            thread::sleep(wait);
            wait = (2 * wait).min(RETRY[1]);
        }
    }
}

#[cfg(all(feature = "devices", any(windows, target_os = "macos")))]
use native as platform;

#[cfg(all(feature = "devices", unix, not(target_os = "macos")))]
use unix as platform;

#[cfg(not(all(feature = "devices", any(unix, windows))))]
mod platform {
    pub(crate) use self::{play as overhear, play as record};

    pub(crate) fn play<T>(_: &std::sync::Arc<super::Shared<T>>) -> Result<(), String> {
        Err("this build has no sound devices".into())
    }
}
