//! `ext-idle-notify`: KWin and most other compositors. They honour windows' inhibitors themselves.

use std::time::Duration;

use host::Error;
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, delegate_noop};
use wayland_protocols::ext::idle_notify::v1::client::{
    ext_idle_notification_v1::{self as notification, ExtIdleNotificationV1},
    ext_idle_notifier_v1::{ExtIdleNotifierV1, REQ_GET_INPUT_IDLE_NOTIFICATION_SINCE},
};

use super::clock::{IdleClock, milliseconds};
use super::compositor::{Compositor, Listener};
use crate::watch::event::Event;

struct Ext {
    compositor: Compositor,
    notifier: ExtIdleNotifierV1,
    seat: WlSeat,
    notifications: Vec<ExtIdleNotificationV1>,
}

/// What a notification is for.
struct Purpose {
    number: u32,
    is_only_for_input: bool,
}

pub(super) fn connect(compositor: &Compositor) -> Option<Box<dyn IdleClock>> {
    let notifier = compositor.globals.bind(&compositor.queue, 1..=2, ()).ok()?;
    let (seat, compositor) = (compositor.seat()?, compositor.clone());
    Some(Box::new(Ext { compositor, notifier, seat, notifications: Vec::new() }))
}

impl IdleClock for Ext {
    fn name(&self) -> &'static str {
        "ext-idle-notify"
    }

    fn count(&mut self, time: Duration, number: u32) -> Result<(), Error> {
        let Self { compositor, notifier, seat, notifications } = self;
        let (time, queue) = (milliseconds(time), &compositor.queue);
        notifications.drain(..).for_each(|old| old.destroy());
        let purpose = |is_only_for_input| Purpose { number, is_only_for_input };
        notifications.push(notifier.get_idle_notification(time, seat, queue, purpose(false)));
        // KWin does not tell the first kind of input while a window inhibits.
        if notifier.version() >= REQ_GET_INPUT_IDLE_NOTIFICATION_SINCE {
            notifications.push(notifier.get_input_idle_notification(
                time,
                seat,
                queue,
                purpose(true),
            ));
        }
        compositor.flush();
        Ok(())
    }
}

impl Dispatch<ExtIdleNotificationV1, Purpose> for Listener {
    fn event(
        Listener(events): &mut Self,
        _: &ExtIdleNotificationV1,
        event: notification::Event,
        &Purpose { number, is_only_for_input }: &Purpose,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            notification::Event::Idled if !is_only_for_input => events.send(Event::Idle(number)),
            notification::Event::Resumed => events.send(Event::Input(number)),
            _ => {}
        }
    }
}

delegate_noop!(Listener: ExtIdleNotifierV1);
