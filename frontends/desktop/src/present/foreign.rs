//! Windows that winit did not make, as a presenter needs to know them.

#![allow(unsafe_code)]

use std::num::NonZeroU32;
use std::ptr::NonNull;

use smithay_client_toolkit::shell::WaylandSurface;
use smithay_client_toolkit::shell::wlr_layer::LayerSurface;
use wayland_client::{Connection, Proxy};
use winit::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, RawDisplayHandle,
    RawWindowHandle, WaylandDisplayHandle, WaylandWindowHandle, WindowHandle, XcbDisplayHandle,
    XcbWindowHandle,
};

/// Something to draw in.
#[derive(Clone)]
pub(crate) enum ForeignWindow {
    X11(u32),
    Layer(LayerSurface, Connection),
}

impl HasDisplayHandle for ForeignWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let raw: RawDisplayHandle = match self {
            // softbuffer opens a connection of its own.
            Self::X11(_) => XcbDisplayHandle::new(None, 0).into(),
            Self::Layer(_, connection) => {
                let display = NonNull::new(connection.backend().display_ptr().cast());
                WaylandDisplayHandle::new(display.ok_or(HandleError::Unavailable)?).into()
            }
        };
        // SAFETY: the only pointer is to a connection that `self` keeps open.
        Ok(unsafe { DisplayHandle::borrow_raw(raw) })
    }
}

impl HasWindowHandle for ForeignWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let raw: Option<RawWindowHandle> = match self {
            Self::X11(window) => NonZeroU32::new(*window).map(|it| XcbWindowHandle::new(it).into()),
            Self::Layer(layer, _) => NonNull::new(layer.wl_surface().id().as_ptr().cast())
                .map(|surface| WaylandWindowHandle::new(surface).into()),
        };
        let raw = raw.ok_or(HandleError::Unavailable)?;
        // SAFETY: `self` keeps its surface alive. An X11 window is only a number, and the server
        // refuses one that has gone.
        Ok(unsafe { WindowHandle::borrow_raw(raw) })
    }
}
