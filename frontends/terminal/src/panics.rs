//! Holds a panic's message back while the scene is up, where it would be drawn over and lost.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use host::Error;

use crate::cli::PROGRAM;

static MESSAGES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// From now on, keeps the messages of panics on every thread for [`print_messages`].
pub(crate) fn hold_messages() {
    panic::set_hook(Box::new(|about| {
        let trace = Backtrace::capture();
        let message = match trace.status() {
            BacktraceStatus::Captured => format!("{about}\n{trace}"),
            _ => about.to_string(),
        };
        MESSAGES.lock().unwrap_or_else(PoisonError::into_inner).push(message);
    }));
}

/// Does some work, and turns a panic in it into an error.
pub(crate) fn catch_as_error(work: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::failure("stopped by a bug in idlewild")))
}

/// Writes the messages that were held, and holds no more.
pub(crate) fn print_messages() {
    drop(panic::take_hook());
    for message in MESSAGES.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
        host::program::tell(PROGRAM, message);
    }
}
