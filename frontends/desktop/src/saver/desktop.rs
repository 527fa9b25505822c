//! Where a saver's windows go, on each kind of desktop.

use raster::{Image, Rect};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId, WindowLevel};

use super::layout::{self, Monitor};
#[cfg(free_desktop)]
use super::x11_focus::Focus;
use crate::program::PROGRAM;
use crate::{display, screen};

/// The system that our windows are on.
pub(super) enum Desktop {
    #[cfg(free_desktop)]
    X11(Box<crate::x11::X11>, Focus),
    #[cfg(free_desktop)]
    Wayland,
    /// Windows or macOS, or an X server that takes no second connection.
    Native,
    /// The little screen in Windows' own dialog.
    #[cfg(windows)]
    Preview(crate::win32::Parent),
}

fn area_of(monitor: &MonitorHandle) -> Rect {
    let (position, size) = (monitor.position(), monitor.size());
    Rect::new(position.x, position.y, size.width, size.height)
}

impl Desktop {
    #[cfg(free_desktop)]
    pub(super) fn of(event_loop: &ActiveEventLoop) -> Self {
        if display::is_wayland(event_loop) {
            return Self::Wayland;
        }
        crate::x11::X11::connect()
            .map_or(Self::Native, |x11| Self::X11(Box::new(x11), Focus::default()))
    }

    #[cfg(not(free_desktop))]
    pub(super) fn of(_: &ActiveEventLoop) -> Self {
        Self::Native
    }

    /// Whether we are only a picture in a host's dialog, which the user does not end.
    pub(super) fn is_preview(&self) -> bool {
        #[cfg(windows)]
        if let Self::Preview(_) = self {
            return true;
        }
        false
    }

    /// The monitors to cover, or `None` if the host's window has gone.
    pub(super) fn monitors(&self, event_loop: &ActiveEventLoop) -> Option<Vec<Monitor>> {
        let monitors = match self {
            #[cfg(free_desktop)]
            Self::X11(x11, _) => {
                let monitor = |(area, is_primary)| {
                    let handle = event_loop.available_monitors().find(|it| area_of(it) == area);
                    Monitor { area, is_primary, handle }
                };
                x11.monitors().into_iter().map(monitor).collect()
            }
            #[cfg(windows)]
            Self::Preview(parent) => {
                vec![Monitor { area: parent.area()?, is_primary: true, handle: None }]
            }
            _ => {
                let primary = event_loop.primary_monitor();
                let monitor = |handle| Monitor {
                    area: area_of(&handle),
                    is_primary: primary.as_ref() == Some(&handle),
                    handle: Some(handle),
                };
                event_loop.available_monitors().map(monitor).collect()
            }
        };
        let areas_are_exact = !display::is_wayland(event_loop) && !cfg!(target_os = "macos");
        Some(layout::arrange(monitors, areas_are_exact))
    }

    /// What a monitor shows.
    #[cfg_attr(not(any(free_desktop, windows)), allow(unused_variables))]
    pub(super) fn capture(&self, monitor: &Monitor) -> Option<Image> {
        match self {
            #[cfg(free_desktop)]
            Self::X11(x11, _) => x11.picture(x11.root, monitor.area),
            #[cfg(free_desktop)]
            Self::Wayland => crate::capture::wayland::picture(&monitor.handle.as_ref()?.name()?),
            #[cfg(windows)]
            Self::Native => crate::capture::windows::picture(monitor.area),
            _ => None,
        }
    }

    /// Whether the monitors are asleep. On Wayland, the compositor stops asking for frames.
    pub(super) fn is_asleep(&self) -> bool {
        match self {
            #[cfg(free_desktop)]
            Self::X11(x11, _) => x11.is_asleep(),
            _ => false,
        }
    }

    /// Whether another program holds the keyboard or the pointer, so that we would not hear them.
    pub(super) fn is_input_held(&self) -> bool {
        match self {
            #[cfg(free_desktop)]
            Self::X11(x11, _) => x11.is_input_held() == Some(true),
            _ => false,
        }
    }

    /// Sees that keys go to one of these windows, and returns whether they now do.
    #[cfg_attr(not(free_desktop), allow(unused_variables))]
    pub(super) fn take_focus(&mut self, windows: impl Iterator<Item = WindowId>) -> bool {
        match self {
            #[cfg(free_desktop)]
            Self::X11(x11, focus) => {
                let ours: Vec<_> = windows.map(|window| u64::from(window) as u32).collect();
                focus.take(x11, &ours).is_some()
            }
            _ => true,
        }
    }

    /// Undoes that.
    pub(super) fn give_focus_back(&mut self) {
        #[cfg(free_desktop)]
        if let Self::X11(x11, focus) = self {
            focus.give_back(x11);
        }
    }

    /// A window that covers a monitor. It takes no grab, which would keep a locker from starting.
    pub(super) fn window(&self, monitor: &Monitor) -> WindowAttributes {
        // With no window manager, nobody acts on a request for full screen.
        let placed = screen::attributes(&format!("{PROGRAM} - saver"))
            .with_decorations(false)
            .with_position(PhysicalPosition::new(monitor.area.left, monitor.area.top))
            .with_inner_size(PhysicalSize::new(monitor.area.width(), monitor.area.height()));
        match self {
            // A window manager could not be told which monitor is meant, so it is passed over.
            #[cfg(free_desktop)]
            Self::X11(..) if monitor.handle.is_none() => {
                winit::platform::x11::WindowAttributesExtX11::with_override_redirect(placed, true)
            }
            #[cfg(windows)]
            Self::Preview(parent) => parent.adopt(placed.with_active(false)),
            #[cfg(windows)]
            Self::Native => {
                winit::platform::windows::WindowAttributesExtWindows::with_skip_taskbar(
                    placed.with_window_level(WindowLevel::AlwaysOnTop),
                    true,
                )
            }
            #[cfg(not(windows))]
            _ => placed
                .with_window_level(WindowLevel::AlwaysOnTop)
                .with_fullscreen(full_screen_on(monitor)),
        }
    }

    /// Puts that window on the screen.
    pub(super) fn reveal(&self, window: &Window, monitor: &Monitor) {
        // For a window that is made full screen, winit fakes a press of Alt, which would end us.
        if cfg!(windows) {
            window.set_fullscreen(full_screen_on(monitor));
        }
        window.set_cursor_visible(self.is_preview());
        window.set_visible(true);
    }
}

fn full_screen_on(monitor: &Monitor) -> Option<Fullscreen> {
    monitor.handle.clone().map(|handle| Fullscreen::Borderless(Some(handle)))
}
