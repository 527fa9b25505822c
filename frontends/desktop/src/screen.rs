//! A window that shows frames, and knows when nobody can see them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use host::Error;
use raster::Frame;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use crate::display;
use crate::present::{Fit, Method, Presenter};
#[cfg(free_desktop)]
use crate::program::PROGRAM;

/// X11 sends no event when a window is minimised, so it is asked this often.
const MINIMISED_CHECK: Duration = Duration::from_secs(1);

/// What all our windows have in common. They start hidden.
pub(crate) fn attributes(title: &str) -> WindowAttributes {
    let attributes = Window::default_attributes().with_title(title).with_visible(false);
    // This is the class on X11 and the application's id on Wayland alike.
    #[cfg(free_desktop)]
    let attributes =
        winit::platform::x11::WindowAttributesExtX11::with_name(attributes, PROGRAM, PROGRAM);
    attributes
}

/// A window and its presenter.
pub(crate) struct Screen {
    /// Made for the first frame, so that bad input is refused before a GPU is woken.
    presenter: Option<Presenter>,
    pub window: Arc<Window>,
    method: Method,
    fit: Fit,
    is_wayland: bool,
    /// Whether the compositor has yet to ask for another frame. For a hidden window it never does.
    awaits_compositor: bool,
    is_hidden: bool,
    minimised_checked: Instant,
    is_exposed: bool,
}

impl Screen {
    pub(crate) fn new(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        method: Method,
    ) -> Result<Self, Error> {
        let window = event_loop.create_window(attributes).map_err(|error| {
            Error::failure(format!("cannot open a window: {}", display::cause(&error)))
        })?;
        Ok(Self {
            presenter: None,
            fit: Fit::new(window.inner_size().into()),
            window: Arc::new(window),
            method,
            is_wayland: display::is_wayland(event_loop),
            awaits_compositor: false,
            is_hidden: false,
            minimised_checked: Instant::now(),
            is_exposed: true,
        })
    }

    pub(crate) fn fit(&self) -> Fit {
        self.fit
    }

    /// Follows the window's size and whether it can be seen.
    pub(crate) fn observe(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Resized(size) => {
                (self.fit, self.is_exposed) = (Fit::new(size.into()), true);
            }
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            WindowEvent::Focused(true) => self.is_hidden = false,
            WindowEvent::RedrawRequested if self.awaits_compositor => {
                self.awaits_compositor = false;
            }
            WindowEvent::RedrawRequested => (self.is_exposed, self.is_hidden) = (true, false),
            _ => {}
        }
    }

    /// Whether a frame would be seen. If not, an event comes when that changes.
    pub(crate) fn is_ready(&self) -> bool {
        !self.is_hidden && !self.awaits_compositor && self.fit.pixels() > 0
    }

    /// Whether the window has lost its pixels, and needs a frame even if nothing changed.
    pub(crate) fn is_exposed(&self) -> bool {
        self.is_exposed
    }

    /// Has the next frame shown whole.
    pub(crate) fn expose(&mut self) {
        self.is_exposed = true;
    }

    /// Shows what changed in a frame. The caller then clears its damage.
    pub(crate) fn show(&mut self, frame: &Frame) -> Result<(), Error> {
        if !self.is_ready() {
            // This frame's damage is missed, so the next is shown whole.
            self.is_exposed |= !frame.damage.is_empty();
            return Ok(());
        }
        let whole = std::mem::take(&mut self.is_exposed);
        if whole || !frame.damage.is_empty() {
            self.present(frame, whole)?;
        }
        if self.minimised_checked.elapsed() > MINIMISED_CHECK {
            self.minimised_checked = Instant::now();
            self.is_hidden = self.window.is_minimized() == Some(true);
        }
        Ok(())
    }

    fn present(&mut self, frame: &Frame, whole: bool) -> Result<(), Error> {
        let presenter = match &mut self.presenter {
            Some(presenter) => presenter,
            none => none.insert(Presenter::new(&self.window, self.method)?),
        };
        self.window.pre_present_notify();
        if let Err(error) = presenter.show(frame, self.fit, whole) {
            if matches!(presenter, Presenter::Cpu(_)) || self.method == Method::Gpu {
                return Err(error);
            }
            (self.presenter, self.method) = (None, Method::Cpu);
            return self.present(frame, true);
        }
        if self.is_wayland {
            self.awaits_compositor = true;
            self.window.request_redraw();
        }
        Ok(())
    }
}
