//! How to stay at the back under each kind of window manager.

use x11rb::protocol::xproto::{Atom, Window};

use crate::x11::X11;

x11rb::atom_manager! {
    pub(super) Atoms: AtomsCookie {
        _GTK_WORKAREAS_D0,
        _MOTIF_WM_HINTS,
        _NET_CLIENT_LIST,
        _NET_SUPPORTED,
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_DESKTOP,
        _NET_WM_FRAME_DRAWN,
        _NET_WM_FRAME_TIMINGS,
        _NET_WM_STATE,
        _NET_WM_STATE_BELOW,
        _NET_WM_STATE_SKIP_PAGER,
        _NET_WM_STATE_SKIP_TASKBAR,
        _NET_WM_STATE_STICKY,
        _NET_WM_SYNC_REQUEST_COUNTER,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_DESKTOP,
        _NET_WM_WINDOW_TYPE_NORMAL,
    }
}

impl Atoms {
    /// Whether a change of this property of the root may change the manner or the areas.
    pub(super) fn tells_of_the_manager(&self, property: Atom) -> bool {
        [
            self._GTK_WORKAREAS_D0,
            self._NET_CLIENT_LIST,
            self._NET_SUPPORTED,
            self._NET_SUPPORTING_WM_CHECK,
        ]
        .contains(&property)
    }
}

/// What kind of window a wallpaper has to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Manner {
    /// There is no manager, or one like i3 that would tile a desktop window.
    Unmanaged,
    /// The manager keeps a desktop window at the back.
    Desktop,
    /// There is a desktop window already. A click would raise it over another, but not over a
    /// window that is kept below the rest.
    OverDesktop,
}

impl Manner {
    pub(super) fn now(x11: &X11, atoms: &Atoms, ours: &[Window]) -> Self {
        let desktop = atoms._NET_WM_WINDOW_TYPE_DESKTOP;
        let is_their_desktop = |window: &Window| {
            !ours.contains(window)
                && x11.words(*window, atoms._NET_WM_WINDOW_TYPE).contains(&desktop)
        };
        if !supports(x11, atoms, desktop) {
            Self::Unmanaged
        } else if x11.words(x11.root, atoms._NET_CLIENT_LIST).iter().any(is_their_desktop) {
            Self::OverDesktop
        } else {
            Self::Desktop
        }
    }
}

/// Whether a window manager is running, and knows a hint. One that has died leaves its list behind.
pub(super) fn supports(x11: &X11, atoms: &Atoms, hint: Atom) -> bool {
    let check = |window| x11.words(window, atoms._NET_SUPPORTING_WM_CHECK).first().copied();
    check(x11.root).is_some_and(|window| check(window) == Some(window))
        && x11.words(x11.root, atoms._NET_SUPPORTED).contains(&hint)
}
