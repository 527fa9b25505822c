//! Questions for a Wayland compositor. Each has a connection of its own, and leaves nothing behind.

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, WEnum, delegate_noop};
use wayland_protocols_plasma::dpms::client::org_kde_kwin_dpms::{self, OrgKdeKwinDpms};
use wayland_protocols_plasma::dpms::client::org_kde_kwin_dpms_manager::OrgKdeKwinDpmsManager;
use wayland_protocols_wlr::output_power_management::v1::client::{
    zwlr_output_power_manager_v1::ZwlrOutputPowerManagerV1,
    zwlr_output_power_v1::{self, ZwlrOutputPowerV1},
};

/// The names of the protocols that it offers.
pub(crate) fn protocols() -> Option<Vec<String>> {
    let (globals, _) = registry_queue_init::<Dark>(&Connection::connect_to_env().ok()?).ok()?;
    Some(globals.contents().clone_list().into_iter().map(|global| global.interface).collect())
}

/// Whether no monitor is on.
pub(crate) fn is_dark() -> Option<bool> {
    let connection = Connection::connect_to_env().ok()?;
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

impl Dispatch<WlRegistry, GlobalListContents> for Dark {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Dark: ignore WlOutput);
delegate_noop!(Dark: OrgKdeKwinDpmsManager);
delegate_noop!(Dark: ZwlrOutputPowerManagerV1);
