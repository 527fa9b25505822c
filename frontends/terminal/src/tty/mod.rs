//! The platform's side of a terminal: line settings, size, signals, and bytes in and out.

#![allow(unsafe_code)]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

pub(crate) use platform::{Tty, size};

/// A terminal's size, with zeros for what it does not tell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    /// Columns and rows.
    pub(crate) grid: [u32; 2],
    pub(crate) pixels: [u32; 2],
}

/// What the system tells us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    End,
    Resize,
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no job control"))]
    Stop,
    Continue,
}
