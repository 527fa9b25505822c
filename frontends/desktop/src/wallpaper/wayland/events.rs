//! What a compositor says to the wallpaper.

use smithay_client_toolkit::compositor::CompositorHandler;
use smithay_client_toolkit::output::{OutputHandler, OutputState};
use smithay_client_toolkit::registry::{ProvidesRegistryState, RegistryState};
use smithay_client_toolkit::shell::WaylandSurface;
use smithay_client_toolkit::shell::wlr_layer::{
    LayerShellHandler, LayerSurface, LayerSurfaceConfigure,
};
use smithay_client_toolkit::{
    delegate_compositor, delegate_layer, delegate_output, delegate_registry, registry_handlers,
};
use wayland_client::protocol::wl_output::{Transform, WlOutput};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, QueueHandle, delegate_noop};
use wayland_protocols::wp::fractional_scale::v1::client::{
    wp_fractional_scale_manager_v1 as scales, wp_fractional_scale_v1 as scale,
};
use wayland_protocols::wp::viewporter::client::{wp_viewport, wp_viewporter};

use super::scale::Scale;
use super::state::State;

type Handle = QueueHandle<State>;

impl CompositorHandler for State {
    fn frame(&mut self, _: &Connection, _: &Handle, surface: &WlSurface, _: u32) {
        self.show
            .surfaces()
            .filter(|it| it.is(surface))
            .for_each(|it| it.awaits_compositor = false);
    }

    // A layer stays on one output, which tells of these.
    fn scale_factor_changed(&mut self, _: &Connection, _: &Handle, _: &WlSurface, _: i32) {}

    fn transform_changed(&mut self, _: &Connection, _: &Handle, _: &WlSurface, _: Transform) {}

    fn surface_enter(&mut self, _: &Connection, _: &Handle, _: &WlSurface, _: &WlOutput) {}

    fn surface_leave(&mut self, _: &Connection, _: &Handle, _: &WlSurface, _: &WlOutput) {}
}

impl LayerShellHandler for State {
    fn closed(&mut self, _: &Connection, _: &Handle, layer: &LayerSurface) {
        self.show.sheets.retain(|sheet| !sheet.surface.is(layer.wl_surface()));
    }

    fn configure(
        &mut self,
        _: &Connection,
        _: &Handle,
        layer: &LayerSurface,
        configure: LayerSurfaceConfigure,
        _: u32,
    ) {
        for sheet in self.show.sheets.iter_mut().filter(|it| it.surface.is(layer.wl_surface())) {
            sheet.surface.size = Some(configure.new_size.into());
            sheet.expose();
        }
    }
}

impl Dispatch<scale::WpFractionalScaleV1, WlSurface> for State {
    fn event(
        state: &mut Self,
        _: &scale::WpFractionalScaleV1,
        event: scale::Event,
        surface: &WlSurface,
        _: &Connection,
        _: &Handle,
    ) {
        if let scale::Event::PreferredScale { scale } = event {
            let backdrops = state.show.surfaces().filter(|it| it.is(surface));
            backdrops.for_each(|it| it.preferred_scale = Some(Scale(scale)));
        }
    }
}

impl OutputHandler for State {
    fn output_state(&mut self) -> &mut OutputState {
        &mut self.outputs
    }

    fn new_output(&mut self, _: &Connection, _: &Handle, _: WlOutput) {
        self.have_outputs_changed = true;
    }

    fn update_output(&mut self, _: &Connection, _: &Handle, _: WlOutput) {
        self.have_outputs_changed = true;
    }

    fn output_destroyed(&mut self, _: &Connection, _: &Handle, _: WlOutput) {
        self.have_outputs_changed = true;
    }
}

impl ProvidesRegistryState for State {
    fn registry(&mut self) -> &mut RegistryState {
        &mut self.registry
    }

    registry_handlers![OutputState];
}

delegate_registry!(State);
delegate_output!(State);
delegate_compositor!(State);
delegate_layer!(State);
delegate_noop!(State: wp_viewporter::WpViewporter);
delegate_noop!(State: wp_viewport::WpViewport);
delegate_noop!(State: scales::WpFractionalScaleManagerV1);
