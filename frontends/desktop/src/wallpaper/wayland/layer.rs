//! A layer at the back of one output.

use host::Error;
use raster::{Frame, Rect};
use smithay_client_toolkit::shell::WaylandSurface;
use smithay_client_toolkit::shell::wlr_layer::LayerSurface;
use wayland_client::Connection;
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_protocols::wp::fractional_scale::v1::client::wp_fractional_scale_v1::WpFractionalScaleV1;
use wayland_protocols::wp::viewporter::client::wp_viewport::WpViewport;

use super::scale::Scale;
use crate::present::{Cpu, Fit, ForeignWindow};
use crate::wallpaper::show::Surface;

/// What the compositor knows a layer by.
pub(super) struct Parts {
    pub layer: LayerSurface,
    pub viewport: Option<WpViewport>,
    pub scale: Option<WpFractionalScaleV1>,
    pub ask_for_frame: Box<dyn Fn(&WlSurface)>,
}

impl Drop for Parts {
    fn drop(&mut self) {
        self.viewport.iter().for_each(WpViewport::destroy);
        self.scale.iter().for_each(WpFractionalScaleV1::destroy);
    }
}

pub(super) struct Backdrop {
    pub output: WlOutput,
    /// Where the output is, in the compositor's coordinates.
    pub area: Option<Rect>,
    /// The layer's size in those, once it has been told.
    pub size: Option<[u32; 2]>,
    pub output_scale: Scale,
    pub preferred_scale: Option<Scale>,
    pub is_covered: bool,
    /// Whether the compositor has yet to ask for another frame. If it draws none, it never does.
    pub awaits_compositor: bool,
    presenter: Cpu<ForeignWindow>,
    parts: Parts,
}

impl Backdrop {
    pub(super) fn new(
        connection: &Connection,
        output: WlOutput,
        parts: Parts,
    ) -> Result<Self, Error> {
        Ok(Self {
            presenter: Cpu::new(ForeignWindow::Layer(parts.layer.clone(), connection.clone()))?,
            output,
            area: None,
            size: None,
            output_scale: Scale::ONE,
            preferred_scale: None,
            is_covered: false,
            awaits_compositor: false,
            parts,
        })
    }

    pub(super) fn is(&self, surface: &WlSurface) -> bool {
        self.parts.layer.wl_surface() == surface
    }

    fn scale(&self) -> Scale {
        self.preferred_scale.unwrap_or(self.output_scale)
    }
}

impl Surface for Backdrop {
    fn ready_size(&self) -> Option<[u32; 2]> {
        self.scale().pixels(self.size.filter(|_| !self.awaits_compositor)?)
    }

    fn is_hidden(&self) -> bool {
        self.is_covered
    }

    fn show(&mut self, frame: &Frame, fit: Fit, whole: bool) -> Result<(), Error> {
        let surface = self.parts.layer.wl_surface();
        match (&self.parts.viewport, self.size) {
            _ if !whole => {}
            (Some(viewport), Some([width, height])) => {
                viewport.set_destination(width as i32, height as i32);
            }
            _ => surface.set_buffer_scale(self.scale().whole()),
        }
        (self.parts.ask_for_frame)(surface);
        self.awaits_compositor = true;
        self.presenter.show(frame, fit, whole)
    }
}
