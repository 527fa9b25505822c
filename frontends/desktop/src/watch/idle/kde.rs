//! `org_kde_kwin_idle`: older KWin and wlroots. They honour windows' inhibitors themselves.

use std::time::Duration;

use host::Error;
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, QueueHandle, delegate_noop};
use wayland_protocols_plasma::idle::client::{
    org_kde_kwin_idle::OrgKdeKwinIdle,
    org_kde_kwin_idle_timeout::{self as timeout, OrgKdeKwinIdleTimeout},
};

use super::clock::{IdleClock, milliseconds};
use super::compositor::{Compositor, Listener};
use crate::watch::event::Event;

struct Kde {
    compositor: Compositor,
    idle: OrgKdeKwinIdle,
    seat: WlSeat,
    timeout: Option<OrgKdeKwinIdleTimeout>,
}

pub(super) fn connect(compositor: &Compositor) -> Option<Box<dyn IdleClock>> {
    let idle = compositor.globals.bind(&compositor.queue, 1..=1, ()).ok()?;
    let (seat, compositor) = (compositor.seat()?, compositor.clone());
    Some(Box::new(Kde { compositor, idle, seat, timeout: None }))
}

impl IdleClock for Kde {
    fn name(&self) -> &'static str {
        "org_kde_kwin_idle"
    }

    fn count(&mut self, time: Duration, number: u32) -> Result<(), Error> {
        let queue = &self.compositor.queue;
        let new = self.idle.get_idle_timeout(&self.seat, milliseconds(time), queue, number);
        self.timeout.replace(new).inspect(|old| old.release());
        self.compositor.flush();
        Ok(())
    }
}

impl Dispatch<OrgKdeKwinIdleTimeout, u32> for Listener {
    fn event(
        Listener(events): &mut Self,
        _: &OrgKdeKwinIdleTimeout,
        event: timeout::Event,
        &number: &u32,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            timeout::Event::Idle => events.send(Event::Idle(number)),
            timeout::Event::Resumed => events.send(Event::Input(number)),
            _ => {}
        }
    }
}

delegate_noop!(Listener: OrgKdeKwinIdle);
