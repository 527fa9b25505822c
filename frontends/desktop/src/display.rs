//! The connection to the display, and its event loop.

use std::time::Instant;

use host::Error;
use winit::application::ApplicationHandler;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use crate::signals::{self, Stop};

/// Connects to the display.
pub(crate) fn connect() -> Result<EventLoop<Stop>, Error> {
    let event_loop = EventLoop::with_user_event().build().map_err(|error| {
        let named = ["WAYLAND_DISPLAY", "DISPLAY"].into_iter().find_map(|variable| {
            let name = std::env::var(variable).ok().filter(|name| !name.is_empty())?;
            Some(format!("cannot open the display {name} ({})", cause(&error)))
        });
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
    ran.map_err(|cause| Error::failure(format!("lost the display: {cause}")))
}

/// Whether the display is a Wayland compositor.
pub(crate) fn is_wayland(event_loop: &ActiveEventLoop) -> bool {
    matches!(event_loop.display_handle().map(|h| h.as_raw()), Ok(RawDisplayHandle::Wayland(_)))
}

/// Sleeps until this time or the next event; with no time, until the next event.
pub(crate) fn sleep_until(event_loop: &ActiveEventLoop, time: Option<Instant>) {
    event_loop.set_control_flow(time.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
}
