//! Speakers and microphones, each served by a thread that holds the device only while ticks come.

#[cfg(all(feature = "devices", unix, not(target_os = "macos")))]
mod alsa;
#[cfg(all(feature = "devices", any(windows, target_os = "macos")))]
mod native;
#[cfg(all(feature = "devices", unix, not(target_os = "macos")))]
mod pulse;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

pub(crate) use platform::{play, record};

/// A device is let go after this long without a tick, so that it can sleep.
const IDLE: Duration = Duration::from_secs(2);
/// A missing device is looked for again after the first wait, and ever more rarely up to the second.
const RETRY: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(30)];

/// Opens a device and serves it for as long as the line is wanted.
type Serve<T> = fn(&Arc<Line<T>>) -> Result<(), String>;

/// The ticking side of a device. Dropping it closes the device.
pub(crate) struct Device<T> {
    line: Arc<Line<T>>,
    thread: Option<Thread>,
    failure_told: bool,
}

/// What the ticking side and the device's thread share.
pub(crate) struct Line<T> {
    state: Mutex<T>,
    polled_at: Mutex<Option<Instant>>,
    closed: AtomicBool,
    first_failure: OnceLock<String>,
}

impl<T: Send + 'static> Device<T> {
    pub(crate) fn start(state: T, serve: Serve<T>) -> Self {
        let line = Arc::new(Line {
            state: Mutex::new(state),
            polled_at: Mutex::new(None),
            closed: AtomicBool::new(false),
            first_failure: OnceLock::new(),
        });
        let shared = Arc::clone(&line);
        let thread = thread::Builder::new()
            .name("sound".into())
            .spawn(move || keep_serving(&shared, serve))
            .map_err(|error| line.first_failure.set(error.to_string()));
        Self {
            thread: thread.ok().map(|handle| handle.thread().clone()),
            line,
            failure_told: false,
        }
    }

    /// The shared state, leaving the device as it is.
    pub(crate) fn state(&self) -> MutexGuard<'_, T> {
        self.line.state()
    }

    /// The shared state. Asking for it this way opens the device, and keeps it open.
    pub(crate) fn poll(&self) -> MutexGuard<'_, T> {
        *lock(&self.line.polled_at) = Some(Instant::now());
        self.thread.iter().for_each(Thread::unpark);
        self.line.state()
    }

    pub(crate) fn take_failure(&mut self) -> Option<String> {
        let failure = self.line.first_failure.get().filter(|_| !self.failure_told)?;
        self.failure_told = true;
        Some(failure.clone())
    }
}

impl<T> Drop for Device<T> {
    fn drop(&mut self) {
        // The thread is not joined: a stuck sound server must not keep a saver from ending.
        self.line.closed.store(true, Ordering::Release);
        self.thread.iter().for_each(Thread::unpark);
    }
}

impl<T> Line<T> {
    fn state(&self) -> MutexGuard<'_, T> {
        lock(&self.state)
    }

    fn is_wanted(&self) -> bool {
        !self.closed.load(Ordering::Acquire)
            && lock(&self.polled_at).is_some_and(|at| at.elapsed() < IDLE)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_serving<T>(line: &Arc<Line<T>>, serve: Serve<T>) {
    let mut wait = RETRY[0];
    while !line.closed.load(Ordering::Acquire) {
        let started = Instant::now();
        if !line.is_wanted() {
            thread::park();
        } else if let Err(failure) = serve(line) {
            line.first_failure.get_or_init(|| failure);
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
mod platform {
    use super::{Line, alsa, pulse::Server};
    use crate::{microphone::Capture, playback::Playback};
    use std::sync::Arc;

    pub(super) const RATE: u32 = 48_000;

    pub(crate) fn play(line: &Arc<Line<Playback>>) -> Result<(), String> {
        serve(line, Server::play, alsa::play)
    }

    pub(crate) fn record(line: &Arc<Line<Capture>>) -> Result<(), String> {
        serve(line, Server::record, alsa::record)
    }

    /// Uses ALSA only when no sound server answers, since a server owns the card.
    fn serve<T>(
        line: &Line<T>,
        with_server: fn(Server, &Line<T>) -> Result<(), String>,
        with_alsa: fn(&Line<T>) -> Result<(), String>,
    ) -> Result<(), String> {
        match Server::connect() {
            Ok(server) => with_server(server, line).map_err(|why| format!("PulseAudio: {why}")),
            Err(server) => {
                with_alsa(line).map_err(|why| format!("PulseAudio: {server}; ALSA: {why}"))
            }
        }
    }
}

#[cfg(not(all(feature = "devices", any(unix, windows))))]
mod platform {
    pub(crate) use self::play as record;

    pub(crate) fn play<T>(_: &std::sync::Arc<super::Line<T>>) -> Result<(), String> {
        Err("this build has no sound devices".into())
    }
}
