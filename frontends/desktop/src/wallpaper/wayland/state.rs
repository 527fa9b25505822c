//! The outputs, and a layer on each.

use std::time::Instant;

use host::{Error, Launch};
use raster::Rect;
use smithay_client_toolkit::compositor::{CompositorState, Region};
use smithay_client_toolkit::output::OutputState;
use smithay_client_toolkit::registry::RegistryState;
use smithay_client_toolkit::shell::WaylandSurface;
use smithay_client_toolkit::shell::wlr_layer::{Anchor, KeyboardInteractivity, Layer, LayerShell};
use wayland_client::globals::GlobalList;
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, QueueHandle};
use wayland_protocols::wp::fractional_scale::v1::client::wp_fractional_scale_manager_v1::WpFractionalScaleManagerV1;
use wayland_protocols::wp::viewporter::client::wp_viewporter::WpViewporter;

use super::layer::{Backdrop, Parts};
use super::scale::Scale;
use crate::program::PROGRAM;
use crate::wallpaper::cover;
use crate::wallpaper::show::Show;

/// What other threads find out.
pub(super) enum News {
    /// What windows hide, in the compositor's coordinates.
    Covers(Vec<Rect>),
    Stop,
}

pub(super) struct State {
    pub show: Show<Backdrop>,
    pub registry: RegistryState,
    pub outputs: OutputState,
    pub have_outputs_changed: bool,
    pub is_stopped: bool,
    maker: Maker,
    covers: Vec<Rect>,
}

/// What layers are made with.
struct Maker {
    connection: Connection,
    handle: QueueHandle<State>,
    compositor: CompositorState,
    shell: LayerShell,
    viewporter: Option<WpViewporter>,
    scales: Option<WpFractionalScaleManagerV1>,
    is_plasma: bool,
}

impl State {
    pub(super) fn new(
        connection: &Connection,
        globals: &GlobalList,
        handle: &QueueHandle<Self>,
        is_plasma: bool,
        launch: Launch,
    ) -> Result<Self, Error> {
        let failed = |error| Error::failure(format!("cannot use the compositor: {error}"));
        let maker = Maker {
            connection: connection.clone(),
            handle: handle.clone(),
            compositor: CompositorState::bind(globals, handle).map_err(failed)?,
            shell: LayerShell::bind(globals, handle).map_err(failed)?,
            viewporter: globals.bind(handle, 1..=1, ()).ok(),
            scales: globals.bind(handle, 1..=1, ()).ok(),
            is_plasma,
        };
        Ok(Self {
            show: Show::new(launch),
            registry: RegistryState::new(globals),
            outputs: OutputState::new(globals, handle),
            have_outputs_changed: true,
            is_stopped: false,
            maker,
            covers: Vec::new(),
        })
    }

    pub(super) fn take(&mut self, news: News) {
        match news {
            News::Covers(covers) => {
                self.covers = covers;
                self.find_covered();
            }
            News::Stop => self.is_stopped = true,
        }
    }

    /// Does whatever is due, and returns when more will be.
    pub(super) fn run_due_work(&mut self) -> Result<Option<Instant>, Error> {
        if std::mem::take(&mut self.have_outputs_changed) {
            self.follow_outputs()?;
        }
        self.show.draw(Instant::now())
    }

    fn follow_outputs(&mut self) -> Result<(), Error> {
        let known = self.outputs.outputs().filter_map(|it| Some((self.outputs.info(&it)?, it)));
        let mut known: Vec<_> = known.collect();
        known.sort_by_key(|(info, _)| info.logical_position.unwrap_or(info.location));
        self.show.arrange(&known, |it, known| it.output == known.1, |it| self.maker.open(&it.1))?;
        for backdrop in self.show.surfaces() {
            let Some(info) = self.outputs.info(&backdrop.output) else { continue };
            backdrop.output_scale = Scale::of_output(&info, self.maker.viewporter.is_some());
            backdrop.area = (info.logical_position.zip(info.logical_size))
                .map(|((x, y), (width, height))| Rect::new(x, y, width as u32, height as u32));
        }
        self.find_covered();
        Ok(())
    }

    fn find_covered(&mut self) {
        for it in self.show.surfaces() {
            it.is_covered = it.area.is_some_and(|area| cover::is_hidden(area, &self.covers));
        }
    }
}

impl Maker {
    fn open(&self, output: &WlOutput) -> Result<Backdrop, Error> {
        let (handle, surface) = (&self.handle, self.compositor.create_surface(&self.handle));
        // With no input region, clicks reach the desktop's own menus.
        let nothing = Region::new(&self.compositor).map_err(Error::failure)?;
        surface.set_input_region(Some(nothing.wl_region()));
        let viewport = self.viewporter.as_ref().map(|it| it.get_viewport(&surface, handle, ()));
        let scales = self.scales.as_ref().filter(|_| viewport.is_some());
        let scale = scales.map(|it| it.get_fractional_scale(&surface, handle, surface.clone()));
        // The desktop's own wallpaper is in the background layer, where the order is not ours to say.
        let layer = self.shell.create_layer_surface(
            handle,
            surface,
            Layer::Bottom,
            Some(PROGRAM),
            Some(output),
        );
        layer.set_anchor(Anchor::all());
        // Bars may be in our layer too, so we keep clear of them. Plasma's are above it.
        layer.set_exclusive_zone(if self.is_plasma { -1 } else { 0 });
        layer.set_keyboard_interactivity(KeyboardInteractivity::None);
        layer.commit();
        let handle = handle.clone();
        let ask_for_frame = Box::new(move |it: &WlSurface| drop(it.frame(&handle, it.clone())));
        let parts = Parts { layer, viewport, scale, ask_for_frame };
        Backdrop::new(&self.connection, output.clone(), parts)
    }
}
