//! Setting the saver up for this user, in the way that works on their desktop.

use host::{Error, SceneOptions};

use super::status::Status;
use super::{autostart, launcher, watcher, xscreensaver};
use crate::desktop::wayland::Protocols;
use crate::desktop::{Desktop, Family, processes, x11};
use crate::instance;
use crate::watch::{self, Timing};

/// Whether XScreenSaver is to start the saver here, in place of our own watcher.
pub(crate) fn suits_xscreensaver(desktop: &Desktop) -> bool {
    let is_wayland_session = std::env::var("XDG_SESSION_TYPE").is_ok_and(|it| it == "wayland");
    if desktop.is_wayland() || is_wayland_session {
        return false;
    }
    // With no sign of any desktop, as over ssh, XScreenSaver's list is all that can be set up.
    let is_unknown = desktop.display.is_none() && desktop.name.is_empty();
    let is_running = desktop.x11.as_ref().is_some_and(x11::has_xscreensaver);
    let is_bare = desktop.family == Family::Bare && desktop.display.is_some();
    is_unknown || is_running || is_bare && processes::is_installed("xscreensaver")
}

pub(super) fn install() -> Result<Vec<String>, Error> {
    let mut messages = turn_on()?;
    messages.extend(launcher::add()?);
    Ok(messages)
}

/// Has the saver start by itself.
pub(super) fn turn_on() -> Result<Vec<String>, Error> {
    let desktop = Desktop::find();
    if suits_xscreensaver(&desktop) {
        let is_stopped = |server| !x11::has_xscreensaver(server);
        let advice = desktop.x11.as_ref().is_some_and(is_stopped).then_some(NO_DAEMON.into());
        return Ok(xscreensaver::install()?.into_iter().chain(advice).collect());
    }
    let clock = watch::clock_name(&desktop);
    // A compositor that answers, and tells of no idle time, will be no better at the next login.
    if desktop.family != Family::Gnome && desktop.is_wayland() && Protocols::ask().is_ok() {
        clock.clone()?;
    }
    let timing = Timing::read(&SceneOptions::default(), &desktop)?;
    let mut messages = vec![autostart::write()?];
    messages.extend(autostart::by_hand(&desktop));
    messages.push(match (clock, &desktop.display) {
        (Ok(_), _) => watcher::start()?,
        (Err(error), Some(_)) => format!("It cannot start before then: {error}."),
        (Err(_), None) => "There is no display here, so it first starts then.".into(),
    });
    messages.push(timing.summary());
    let warnings = timing.warnings().into_iter().chain(desktop.bus.iter().flat_map(watch::unheard));
    messages.extend(warnings.map(|warning| format!("Warning: {warning}")));
    Ok(messages)
}

pub(crate) const NO_DAEMON: &str = "XScreenSaver is not running. Have your session start `xscreensaver`, or else `idlewild watch`.";

/// Undoes either way, since the desktop may have changed since.
pub(super) fn turn_off() -> Result<Vec<String>, Error> {
    let mut messages = Vec::from_iter(autostart::remove()?);
    messages.extend(watcher::end_all()?);
    messages.extend(xscreensaver::uninstall()?);
    Ok(messages)
}

pub(super) fn status(minutes: Option<f32>) -> Status {
    let desktop = Desktop::find();
    if suits_xscreensaver(&desktop) {
        let is_running = desktop.x11.as_ref().is_some_and(x11::has_xscreensaver);
        let note = "XScreenSaver starts it here, among the others on its list.";
        let notes = vec![if is_running { note } else { NO_DAEMON }.into()];
        return Status { is_on: xscreensaver::lists_ours(), notes };
    }
    let timing = Timing::of(minutes, &desktop);
    let is_on = autostart::is_in_force() || instance::running(watch::JOB).is_some();
    let mut notes = Vec::new();
    match watch::clock_name(&desktop) {
        Err(error) => notes.push(format!("It cannot start by itself here: {error}.")),
        Ok(_) if is_on => {
            notes.push(timing.summary());
            notes.extend(timing.warnings().into_iter().chain(autostart::by_hand(&desktop)));
        }
        Ok(_) => {}
    }
    Status { is_on, notes }
}

/// The watcher follows the settings file by itself, but XScreenSaver has a time of its own.
pub(super) fn set_wait(minutes: f32) -> Result<(), Error> {
    if xscreensaver::lists_ours() { xscreensaver::set_wait(minutes) } else { Ok(()) }
}

pub(super) fn uninstall() -> Result<Vec<String>, Error> {
    let mut messages = turn_off()?;
    messages.extend(launcher::remove()?);
    if messages.is_empty() {
        messages.push("idlewild is not set up to start, so nothing was changed.".into());
    }
    Ok(messages)
}
