//! Learning from Mutter that Wayland windows, which X11 cannot see, hide one of ours.

use std::io::IoSlice;

use raster::Rect;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, PropMode, Window};
use x11rb::wrapper::ConnectionExt as _;

use super::manager::Atoms;
use crate::x11::X11;

/// Requests of the SYNC extension.
const CREATE_COUNTER: u8 = 2;
const SET_COUNTER: u8 = 3;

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
    extension: u8,
    counter: u32,
    frames: u32,
    unanswered: u32,
    was_painted: bool,
}

impl Probe {
    /// Gives a window the two counters of `_NET_WM_SYNC_REQUEST_COUNTER`, before it is mapped.
    pub(super) fn new(x11: &X11, atoms: &Atoms, window: Window) -> Option<Self> {
        let connection = &x11.connection;
        let extension = connection.extension_information("SYNC").ok()??.major_opcode;
        let counters @ [_, counter] =
            [connection.generate_id().ok()?, connection.generate_id().ok()?];
        let probe = Self { extension, counter, frames: 0, unanswered: 0, was_painted: true };
        counters.iter().for_each(|&it| probe.send(x11, CREATE_COUNTER, it));
        let (name, kind) = (atoms._NET_WM_SYNC_REQUEST_COUNTER, AtomEnum::CARDINAL);
        connection.change_property32(PropMode::REPLACE, window, name, kind, &counters).ok()?;
        Some(probe)
    }

    pub(super) fn ask(&mut self, x11: &X11) {
        // An even value ends a frame. An odd one would freeze the window.
        self.frames += 4;
        self.unanswered += 1;
        self.send(x11, SET_COUNTER, self.counter);
    }

    pub(super) fn hear(&mut self, atoms: &Atoms, message: &ClientMessageEvent) {
        if message.type_ == atoms._NET_WM_FRAME_TIMINGS {
            let [_, _, _, refresh_interval, _] = message.data.as_data32();
            (self.was_painted, self.unanswered) = (refresh_interval != 0, 0);
        }
    }

    /// With the monitors off, no answer may come at all.
    pub(super) fn is_hidden(&self) -> bool {
        !self.was_painted || self.unanswered > 2
    }

    /// Both requests are four words: a header, the counter, and the value's high and low halves.
    fn send(&self, x11: &X11, request: u8, counter: u32) {
        let [first, second] = 4_u16.to_ne_bytes();
        let [counter, value] = [counter, self.frames].map(u32::to_ne_bytes);
        let words = [[self.extension, request, first, second], counter, [0; 4], value];
        let bytes = [IoSlice::new(words.as_flattened())];
        // A server that has gone is noticed elsewhere.
        let _ = x11.connection.send_request_without_reply(&bytes, Vec::new());
    }
}
