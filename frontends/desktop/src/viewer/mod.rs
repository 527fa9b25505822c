//! Scenes and their settings in an ordinary window.

mod controls;
pub(crate) mod layer;
mod window;

use host::Error;
use stage::Role;
use window::{SIZE, Viewer};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use crate::display;
use crate::interface::Purpose;
use crate::present::{Fit, Method};
use crate::program::tell;
use crate::signals::Stop;

/// Shows a window until it is closed. `size` is in pixels.
pub(crate) fn run(purpose: Purpose, method: Method, size: Option<[u32; 2]>) -> Result<(), Error> {
    let event_loop = display::connect().map_err(|no_display| {
        // A mistake in the arguments comes first, as it would with a display.
        let view = Fit::new(SIZE).view(Role::Viewer);
        purpose.launch.start(view, 1, None).err().unwrap_or(no_display)
    })?;
    let unread = purpose.dialog.draft.load_error.clone().filter(|_| purpose.dialog.stands_alone);
    let mut app = App { purpose: Some(purpose), method, size, viewer: None, outcome: Ok(()) };
    let ran = display::run(event_loop, &mut app);
    app.finish();
    app.outcome.and(unread.map_or(Ok(()), Err)).and(ran)
}

struct App {
    purpose: Option<Purpose>,
    method: Method,
    size: Option<[u32; 2]>,
    viewer: Option<Viewer>,
    outcome: Result<(), Error>,
}

impl App {
    fn with_viewer(
        &mut self,
        event_loop: &ActiveEventLoop,
        act: impl FnOnce(&mut Viewer) -> Result<(), Error>,
    ) {
        let Some(viewer) = self.viewer.as_mut().filter(|_| !event_loop.exiting()) else { return };
        self.outcome = act(viewer);
        if viewer.should_exit || self.outcome.is_err() {
            event_loop.exit();
        }
    }

    fn finish(&mut self) {
        // The window goes first, since a recording has to wait for the end of a slow tick.
        let Some(mut session) = self.viewer.take().map(|viewer| viewer.interface.session) else {
            return;
        };
        let finished = session.finish();
        session.take_warnings().into_iter().for_each(tell);
        if finished.is_err() {
            std::mem::replace(&mut self.outcome, finished).unwrap_or_else(tell);
        }
    }
}

impl ApplicationHandler<Stop> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(purpose) = self.purpose.take() {
            let opened = Viewer::open(event_loop, purpose, self.method, self.size);
            self.outcome = opened.map(|viewer| self.viewer = Some(viewer));
        }
        if self.outcome.is_err() {
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_viewer(event_loop, |viewer| viewer.window_event(event));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, _: Stop) {
        event_loop.exit();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_viewer(event_loop, |viewer| {
            viewer.draw_if_due()?;
            display::sleep_until(event_loop, viewer.next_frame());
            Ok(())
        });
    }

    /// On macOS, quitting from the menu never returns from the event loop.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.finish();
    }
}
