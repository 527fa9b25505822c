//! Questions for an X server, about what its other clients are doing.

use std::io::IoSlice;

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::screensaver::{ConnectionExt as _, State};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConnectionExt as _, GrabMode, GrabStatus, WindowClass, WindowWrapper,
};
use x11rb::{COPY_FROM_PARENT, CURRENT_TIME};

use crate::x11::X11;

/// Whether the monitors sleep, or the server has blanked them.
pub(crate) fn is_dark(x11: &X11) -> bool {
    let info = x11.connection.screensaver_query_info(x11.root).ok().and_then(|it| it.reply().ok());
    x11.is_asleep() || info.is_some_and(|info| State::from(info.state) == State::ON)
}

/// Whether a program holds the keyboard, as every locker and any open menu does.
pub(crate) fn is_grabbed(x11: &X11) -> Option<bool> {
    let (connection, class, mode) = (&x11.connection, WindowClass::INPUT_ONLY, GrabMode::ASYNC);
    let plain = &Default::default();
    // A grab for a hidden window always fails, so it disturbs nobody, but it says why it failed.
    let hidden = WindowWrapper::create_window(
        connection,
        0,
        x11.root,
        0,
        0,
        1,
        1,
        0,
        class,
        COPY_FROM_PARENT,
        plain,
    );
    let hidden = hidden.ok()?;
    let asked = connection.grab_keyboard(false, hidden.window(), CURRENT_TIME, mode, mode).ok()?;
    Some(asked.reply().ok()?.status == GrabStatus::ALREADY_GRABBED)
}

/// Whether a player has called `XScreenSaverSuspend`. The only sign of that is a resource of its.
pub(crate) fn is_suspended(x11: &X11) -> Option<bool> {
    const QUERY_CLIENTS: u8 = 1;
    const QUERY_CLIENT_RESOURCES: u8 = 2;
    let is_suspending = |&[client, _]: &[u32; 2]| {
        let kinds = resources(x11, QUERY_CLIENT_RESOURCES, &client.to_ne_bytes());
        // The server makes the atom when it first lists such a resource.
        let suspension = atom(x11, "SaverSuspend");
        kinds.is_some_and(|kinds| kinds.iter().any(|&[kind, _]| Some(kind) == suspension))
    };
    Some(resources(x11, QUERY_CLIENTS, &[])?.iter().any(is_suspending))
}

/// Makes a request of the X-Resource extension, whose answer is a list of pairs.
fn resources(x11: &X11, request: u8, argument: &[u8]) -> Option<Vec<[u32; 2]>> {
    let extension = x11.connection.extension_information("X-Resource").ok()??.major_opcode;
    let words = (1 + argument.len() as u16 / 4).to_ne_bytes();
    let bytes = [&[extension, request], &words, argument].concat();
    let asked = x11.connection.send_request_with_reply::<u8>(&[IoSlice::new(&bytes)], Vec::new());
    let reply = asked.ok()?.raw_reply().ok()?;
    let pairs = reply.get(32..)?.as_chunks::<4>().0.as_chunks::<2>().0;
    Some(pairs.iter().map(|pair| pair.map(u32::from_ne_bytes)).collect())
}

fn atom(x11: &X11, name: &str) -> Option<Atom> {
    let atom = x11.connection.intern_atom(true, name.as_bytes()).ok()?.reply().ok()?.atom;
    (atom != x11rb::NONE).then_some(atom)
}

/// Whether XScreenSaver's daemon runs, which marks a window of its own.
pub(crate) fn has_xscreensaver(x11: &X11) -> Option<bool> {
    let (connection, mark) = (&x11.connection, atom(x11, "_SCREENSAVER_VERSION")?);
    let is_marked = |window| {
        let asked = connection.get_property(false, window, mark, AtomEnum::ANY, 0, 1).ok();
        asked.and_then(|cookie| cookie.reply().ok()).is_some_and(|it| it.type_ != x11rb::NONE)
    };
    Some(connection.query_tree(x11.root).ok()?.reply().ok()?.children.into_iter().any(is_marked))
}

/// Stops the server's own timers for a player that has asked us to, or lets them run again.
pub(crate) fn suspend(x11: &X11, is_wanted: bool) {
    // A server that has gone is noticed elsewhere.
    let _ = x11.connection.screensaver_suspend(is_wanted.into()).map(|it| it.ignore_error());
    let _ = x11.connection.flush();
}
