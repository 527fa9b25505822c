//! The desktops' ways of saying that nobody is there.

mod clock;
mod compositor;
mod ext;
mod kde;
mod mutter;
mod x11;

pub(crate) use clock::IdleClock;
use compositor::Compositor;
use host::Error;
use x11rb::connection::RequestConnection;

use super::event::Events;
use crate::desktop::Desktop;

/// The best clock that this desktop has. [`Event::End`](super::Event::End) comes when the display
/// goes.
pub(crate) fn connect(desktop: &Desktop, events: &Events) -> Result<Box<dyn IdleClock>, Error> {
    if desktop.display.is_none() {
        return Err(Error::failure("there is no display to watch; start this from the desktop"));
    }
    let mutter = || mutter::connect(desktop.bus.as_ref()?, events);
    if desktop.is_wayland() {
        let compositor = Compositor::connect(events)?;
        let found = ext::connect(&compositor).or_else(|| kde::connect(&compositor)).or_else(mutter);
        return found.ok_or_else(|| {
            Error::failure(
                "this compositor does not tell of idle time: it has none of ext-idle-notify, \
                 org_kde_kwin_idle and Mutter's IdleMonitor",
            )
        });
    }
    let plain = x11::connect(events)?;
    let is_xwayland = desktop
        .x11
        .as_ref()
        .is_some_and(|x11| matches!(x11.connection.extension_information("XWAYLAND"), Ok(Some(_))));
    mutter().or((!is_xwayland).then_some(plain)).ok_or_else(|| {
        Error::failure("Xwayland sees only its own windows' input; set WAYLAND_DISPLAY")
    })
}
