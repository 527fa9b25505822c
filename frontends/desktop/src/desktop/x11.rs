//! Questions for an X server, about what its other clients are doing.

use x11rb::connection::Connection;
use x11rb::protocol::res::{Client, ConnectionExt as _};
use x11rb::protocol::screensaver::{ConnectionExt as _, State};
use x11rb::protocol::xproto::ConnectionExt as _;

use crate::x11::X11;

/// Whether the monitors sleep, or the server has blanked them.
pub(crate) fn is_dark(x11: &X11) -> bool {
    let info = x11.connection.screensaver_query_info(x11.root).ok().and_then(|it| it.reply().ok());
    x11.is_asleep() || info.is_some_and(|info| State::from(info.state) == State::ON)
}

/// Whether a player has called `XScreenSaverSuspend`. The only sign of that is a resource of its.
pub(crate) fn is_suspended(x11: &X11) -> bool {
    let (connection, suspension) = (&x11.connection, x11.atom("SaverSuspend"));
    let is_suspending = |client: &Client| {
        let asked = connection.res_query_client_resources(client.resource_base).ok();
        let kinds = asked.and_then(|it| it.reply().ok()).map(|it| it.types);
        kinds.iter().flatten().any(|kind| kind.resource_type == suspension)
    };
    let all = connection.res_query_clients().ok().and_then(|it| it.reply().ok());
    all.is_some_and(|all| all.clients.iter().any(is_suspending))
}

/// Whether XScreenSaver's daemon runs, which marks a window of its own.
pub(crate) fn has_xscreensaver(x11: &X11) -> bool {
    let mark = x11.atom("_SCREENSAVER_VERSION");
    let tree = x11.connection.query_tree(x11.root).ok().and_then(|it| it.reply().ok());
    tree.is_some_and(|tree| tree.children.iter().any(|&it| x11.property(it, mark).is_some()))
}

/// Stops the server's own timers for a player that has asked us to, or lets them run again.
pub(crate) fn suspend(x11: &X11, is_wanted: bool) {
    // A server that has gone is noticed elsewhere.
    let _ = x11.connection.screensaver_suspend(is_wanted.into()).map(|it| it.ignore_error());
    let _ = x11.connection.flush();
}
