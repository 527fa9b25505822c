//! Learning from Mutter that Wayland windows, which X11 cannot see, hide one of ours.

use std::time::Duration;

use raster::Rect;
use x11rb::connection::Connection;
use x11rb::protocol::sync::{ConnectionExt as _, Int64};
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, PropMode, Window};
use x11rb::wrapper::ConnectionExt as _;

use super::manager::Atoms;
use crate::x11::X11;

/// Mutter now and then paints a hidden window along with another, so it must say so this often.
const PROOFS: u32 = 4;
/// How soon to ask again meanwhile. Mutter holds back its word on a hidden window for six frames.
pub(super) const AGAIN: Duration = Duration::from_millis(200);

/// The part of a monitor that the shell's bars leave. They are no windows, so Mutter would never
/// call a window hidden that reached under them.
pub(super) fn work_area(x11: &X11, atoms: &Atoms, monitor: Rect) -> Rect {
    let words = x11.words(x11.root, atoms._GTK_WORKAREAS_D0);
    let area = |&[x, y, width, height]: &[u32; 4]| Rect::new(x as i32, y as i32, width, height);
    let mut parts = words.as_chunks().0.iter().map(|words| area(words).intersect(monitor));
    parts.find(|part| !part.is_empty()).unwrap_or(monitor)
}

/// Marks a frame as finished now and then. Mutter answers each with its timings, and those of a
/// frame that it did not paint are 0.
pub(super) struct Probe {
    counter: u32,
    frames: u32,
    unanswered: u32,
    /// The last frames in a row that were painted.
    painted: u32,
}

impl Probe {
    /// Gives a window the two counters of `_NET_WM_SYNC_REQUEST_COUNTER`, before it is mapped.
    pub(super) fn new(x11: &X11, atoms: &Atoms, window: Window) -> Option<Self> {
        let connection = &x11.connection;
        connection.sync_initialize(3, 1).ok()?.reply().ok()?;
        let counters @ [_, counter] =
            [connection.generate_id().ok()?, connection.generate_id().ok()?];
        for counter in counters {
            connection.sync_create_counter(counter, Int64::default()).ok()?;
        }
        let (name, kind) = (atoms._NET_WM_SYNC_REQUEST_COUNTER, AtomEnum::CARDINAL);
        connection.change_property32(PropMode::REPLACE, window, name, kind, &counters).ok()?;
        Some(Self { counter, frames: 0, unanswered: 0, painted: PROOFS })
    }

    pub(super) fn ask(&mut self, x11: &X11) {
        // An even value ends a frame. An odd one would freeze the window.
        self.frames += 4;
        self.unanswered += 1;
        // A server that has gone is noticed elsewhere.
        let _ = x11.connection.sync_set_counter(self.counter, Int64 { hi: 0, lo: self.frames });
    }

    pub(super) fn hear(&mut self, atoms: &Atoms, message: &ClientMessageEvent) {
        if message.type_ == atoms._NET_WM_FRAME_TIMINGS {
            let [_, _, _, refresh_interval, _] = message.data.as_data32();
            self.painted = if refresh_interval == 0 { 0 } else { PROOFS.min(self.painted + 1) };
            self.unanswered = 0;
        }
    }

    /// Whether the window may have come back into sight.
    pub(super) fn is_in_doubt(&self) -> bool {
        (1..PROOFS).contains(&self.painted)
    }

    /// With the monitors off, no answer may come at all.
    pub(super) fn is_hidden(&self) -> bool {
        self.painted < PROOFS || self.unanswered > 2
    }
}
