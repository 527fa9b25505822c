//! Requests to end that come from outside any window.

use host::Error;

/// The event that such a request becomes.
#[derive(Debug)]
pub(crate) struct Stop;

/// Calls `stop`, on another thread, at SIGTERM, SIGINT or SIGHUP. A second one ends the process.
#[cfg(unix)]
pub(crate) fn on_stop(stop: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let failed = |error| Error::failure(format!("cannot listen for signals: {error}"));
    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP]).map_err(failed)?;
    let listen = move || {
        signals.forever().next();
        stop();
        // Wrappers such as `timeout` send one signal twice, which must not cut saving short.
        std::thread::sleep(std::time::Duration::from_secs(2));
        signals.pending().for_each(drop);
        if let Some(signal) = signals.forever().next() {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(listen).map(drop).map_err(failed)
}

/// Windows asks a program to end by closing its window.
#[cfg(not(unix))]
pub(crate) fn on_stop(_stop: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    Ok(())
}
