//! What wakes the watcher. Each source waits on a thread of its own.

use std::sync::mpsc::Sender;

use host::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The count with this number has run out.
    Idle(u32),
    /// Someone has come back since that count ran out.
    Input(u32),
    /// A lock or an inhibitor may have come or gone.
    Changed,
    /// The count starts afresh: the computer sleeps or wakes, or is about to lock.
    Afresh,
    /// A file of settings has changed.
    Settings,
    /// A child process has ended.
    Child,
    /// The desktop has gone, or we have been asked to go.
    End,
}

/// The way to the watcher.
#[derive(Clone)]
pub(crate) struct Events(pub Sender<Event>);

impl Events {
    pub(super) fn send(&self, event: Event) {
        // With nobody listening, the program is ending.
        let _ = self.0.send(event);
    }

    /// Starts a thread that sends events.
    pub(super) fn feed(&self, source: impl FnOnce(Self) + Send + 'static) -> Result<(), Error> {
        let events = self.clone();
        let started = std::thread::Builder::new().spawn(move || source(events));
        started.map(drop).map_err(|error| Error::failure(format!("cannot start a thread: {error}")))
    }
}
