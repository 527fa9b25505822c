//! The connection to the display, and its event loop.

use std::time::Instant;

use host::Error;
use winit::application::ApplicationHandler;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use crate::signals::{self, Stop};

/// Where our windows would open.
#[derive(Clone, Debug)]
pub(crate) struct Display {
    pub is_wayland: bool,
    pub name: String,
}

impl Display {
    /// The one that the environment names. Like winit, it prefers Wayland.
    pub(crate) fn named() -> Option<Self> {
        [true, false].into_iter().find_map(|is_wayland| {
            let name = std::env::var(variable(is_wayland)).ok().filter(|name| !name.is_empty())?;
            Some(Self { is_wayland, name })
        })
    }

    /// The environment variable that names it.
    #[cfg(free_desktop)]
    pub(crate) fn variable(&self) -> &'static str {
        variable(self.is_wayland)
    }

    /// What all its names share: one may have a path, a host or a screen's number.
    pub(crate) fn short_name(&self) -> &str {
        let last = self.name.rsplit([':', '/']).next().unwrap_or_default();
        last.split_once('.').filter(|_| !self.is_wayland).map_or(last, |(number, _)| number)
    }
}

fn variable(is_wayland: bool) -> &'static str {
    if is_wayland { "WAYLAND_DISPLAY" } else { "DISPLAY" }
}

/// Connects to the display.
pub(crate) fn connect() -> Result<EventLoop<Stop>, Error> {
    let event_loop = EventLoop::with_user_event().build().map_err(|error| {
        let named = Display::named()
            .map(|it| format!("cannot open the display {} ({})", it.name, cause(&error)));
        let problem = named.unwrap_or("there is no display to open a window on".into());
        Error::failure(format!("{problem}; idlewild-term shows the same scenes in a terminal"))
    })?;
    #[cfg(free_desktop)]
    crate::lost_server::watch(&event_loop);
    let proxy = event_loop.create_proxy();
    signals::on_stop(move || drop(proxy.send_event(Stop)))?;
    Ok(event_loop)
}

/// One of winit's errors, without the place in its source that it names first.
pub(crate) fn cause(error: &impl ToString) -> String {
    let text = error.to_string();
    let placed = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    placed.map_or(text.as_str(), |(_, cause)| cause).into()
}

/// Runs an event loop to its end.
pub(crate) fn run(
    event_loop: EventLoop<Stop>,
    app: &mut impl ApplicationHandler<Stop>,
) -> Result<(), Error> {
    let ran = event_loop.run_app(app).map_err(|error| cause(&error));
    #[cfg(free_desktop)]
    let ran = if crate::lost_server::is_lost() { Err("the X server has gone".into()) } else { ran };
    ran.map_err(lost)
}

/// The error for a connection that has broken.
pub(crate) fn lost(cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("lost the display: {cause}"))
}

/// Whether the display is a Wayland compositor.
pub(crate) fn is_wayland(event_loop: &ActiveEventLoop) -> bool {
    matches!(event_loop.display_handle().map(|h| h.as_raw()), Ok(RawDisplayHandle::Wayland(_)))
}

/// Sleeps until this time or the next event; with no time, until the next event.
pub(crate) fn sleep_until(event_loop: &ActiveEventLoop, time: Option<Instant>) {
    event_loop.set_control_flow(time.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
}

#[test]
fn each_way_to_name_a_display_has_one_short_name() {
    for (is_wayland, name, short) in [
        (false, ":1", "1"),
        (false, "unix:1.0", "1"),
        (true, "wayland-1", "wayland-1"),
        (true, "/run/user/1000/wayland-1.b", "wayland-1.b"),
    ] {
        assert_eq!(Display { is_wayland, name: name.into() }.short_name(), short);
    }
}
