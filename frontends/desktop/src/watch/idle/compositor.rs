//! The connection that both Wayland protocols use.

use std::rc::Rc;

use host::Error;
use wayland_client::globals::{GlobalList, GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::WlRegistry;
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, QueueHandle, delegate_dispatch, delegate_noop};

use crate::desktop::wayland::{self, FirstGlobals};
use crate::display;
use crate::watch::event::{Event, Events};

#[derive(Clone)]
pub(super) struct Compositor {
    connection: Connection,
    pub globals: Rc<GlobalList>,
    pub queue: QueueHandle<Listener>,
}

/// Hears the compositor's events, on a thread of its own.
pub(super) struct Listener(pub Events);

impl Compositor {
    pub(super) fn connect(events: &Events) -> Result<Self, Error> {
        let connection = wayland::connect()?;
        let (globals, mut queue) = registry_queue_init(&connection).map_err(display::lost)?;
        let handle = queue.handle();
        events.feed(move |events| {
            let mut listener = Listener(events);
            while queue.blocking_dispatch(&mut listener).is_ok() {}
            listener.0.send(Event::End);
        })?;
        Ok(Self { connection, globals: Rc::new(globals), queue: handle })
    }

    pub(super) fn seat(&self) -> Option<WlSeat> {
        self.globals.bind(&self.queue, 1..=1, ()).ok()
    }

    /// Sends the requests made so far. If the compositor has gone, the listener says so.
    pub(super) fn flush(&self) {
        let _ = self.connection.flush();
    }
}

delegate_dispatch!(Listener: [WlRegistry: GlobalListContents] => FirstGlobals);
delegate_noop!(Listener: ignore WlSeat);
