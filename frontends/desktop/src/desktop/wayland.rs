//! Questions for a Wayland compositor. Each has a connection of its own, and leaves nothing behind.

use host::Error;
use wayland_client::globals::{Global, GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::{
    Connection, Dispatch, Proxy, QueueHandle, WEnum, delegate_dispatch, delegate_noop,
};
use wayland_protocols_plasma::dpms::client::org_kde_kwin_dpms::{self, OrgKdeKwinDpms};
use wayland_protocols_plasma::dpms::client::org_kde_kwin_dpms_manager::OrgKdeKwinDpmsManager;
use wayland_protocols_wlr::output_power_management::v1::client::{
    zwlr_output_power_manager_v1::ZwlrOutputPowerManagerV1,
    zwlr_output_power_v1::{self, ZwlrOutputPowerV1},
};

use crate::display;

/// Connects to the compositor that the environment names.
pub(crate) fn connect() -> Result<Connection, Error> {
    Connection::connect_to_env()
        .map_err(|error| Error::failure(format!("cannot open the Wayland display: {error}")))
}

/// The protocols that a compositor offers.
pub(crate) struct Protocols(Vec<Global>);

impl Protocols {
    pub(crate) fn ask() -> Result<Self, Error> {
        let (globals, _) = registry_queue_init::<Dark>(&connect()?).map_err(display::lost)?;
        Ok(Self(globals.contents().clone_list()))
    }

    fn has(&self, interface: &str) -> bool {
        self.0.iter().any(|global| global.interface == interface)
    }

    /// Whether a program can lie behind the windows.
    pub(crate) fn has_layers(&self) -> bool {
        self.has("zwlr_layer_shell_v1")
    }

    /// Whether an output can be captured with no prompt.
    pub(crate) fn has_capture(&self) -> bool {
        self.has("zwlr_screencopy_manager_v1") || self.has("ext_image_copy_capture_manager_v1")
    }

    pub(crate) fn is_kwin(&self) -> bool {
        self.has("org_kde_plasma_shell")
    }
}

/// Whether no monitor is on.
pub(crate) fn is_dark() -> Option<bool> {
    let connection = connect().ok()?;
    let (globals, mut queue) = registry_queue_init(&connection).ok()?;
    let (handle, mut outputs) = (queue.handle(), globals.contents().clone_list());
    outputs.retain(|global| global.interface == WlOutput::interface().name);
    let kde: Option<OrgKdeKwinDpmsManager> = globals.bind(&handle, 1..=1, ()).ok();
    let wlr: Option<ZwlrOutputPowerManagerV1> = globals.bind(&handle, 1..=1, ()).ok();
    for global in &outputs {
        let output = globals.registry().bind(global.name, 1, &handle, ());
        match (&kde, &wlr) {
            (Some(kde), _) => drop(kde.get(&output, &handle, ())),
            (None, Some(wlr)) => drop(wlr.get_output_power(&output, &handle, ())),
            (None, None) => {}
        }
    }
    let mut dark = Dark(0);
    queue.roundtrip(&mut dark).ok()?;
    Some(dark.0 >= outputs.len())
}

/// Counts the monitors that are off.
struct Dark(usize);

impl Dispatch<OrgKdeKwinDpms, ()> for Dark {
    fn event(
        dark: &mut Self,
        _: &OrgKdeKwinDpms,
        event: org_kde_kwin_dpms::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        let on = org_kde_kwin_dpms::Mode::On as u32;
        dark.0 +=
            usize::from(matches!(event, org_kde_kwin_dpms::Event::Mode { mode } if mode != on));
    }
}

impl Dispatch<ZwlrOutputPowerV1, ()> for Dark {
    fn event(
        dark: &mut Self,
        _: &ZwlrOutputPowerV1,
        event: zwlr_output_power_v1::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        use zwlr_output_power_v1::{Event, Mode};
        dark.0 += usize::from(matches!(event, Event::Mode { mode: WEnum::Value(Mode::Off) }));
    }
}

/// The registry's handler for those who need only the globals that were there at the start.
pub(crate) struct FirstGlobals;

impl<State: Dispatch<WlRegistry, GlobalListContents>>
    Dispatch<WlRegistry, GlobalListContents, State> for FirstGlobals
{
    fn event(
        _: &mut State,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<State>,
    ) {
    }
}

delegate_dispatch!(Dark: [WlRegistry: GlobalListContents] => FirstGlobals);
delegate_noop!(Dark: ignore WlOutput);
delegate_noop!(Dark: OrgKdeKwinDpmsManager);
delegate_noop!(Dark: ZwlrOutputPowerManagerV1);
