//! What winit cannot ask Windows.

#![allow(unsafe_code)]

use std::ffi::OsString;
use std::num::NonZeroIsize;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use raster::Rect;
use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetClientRect, SPI_SETSCREENSAVEACTIVE, SPI_SETSCREENSAVETIMEOUT, SPIF_SENDCHANGE,
    SPIF_UPDATEINIFILE, SystemParametersInfoW,
};
use winit::raw_window_handle::Win32WindowHandle;
use winit::window::WindowAttributes;

use crate::program::PROGRAM;

/// Lets messages reach the console that we were started from. We open none of our own.
pub(crate) fn attach_parent_console() {
    // SAFETY: the call takes no pointer, and failing only leaves things as they were.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Shows a message in a box, if there is no console or pipe for it to have gone to.
pub(crate) fn show_if_unseen(message: &str) {
    if std::io::stderr().as_raw_handle().is_null() {
        rfd::MessageDialog::new().set_title(PROGRAM).set_description(message).show();
    }
}

/// Has Windows start a screen saver when the user is idle. Returns whether it agreed.
pub(crate) fn activate_savers() -> bool {
    let flags = SPIF_UPDATEINIFILE | SPIF_SENDCHANGE;
    // SAFETY: this action reads no pointer.
    unsafe { SystemParametersInfoW(SPI_SETSCREENSAVEACTIVE, 1, null_mut(), flags) != 0 }
}

/// Sets the idle time after which Windows starts the saver. Returns whether it agreed.
pub(crate) fn set_saver_wait(seconds: u32) -> bool {
    let flags = SPIF_UPDATEINIFILE | SPIF_SENDCHANGE;
    // SAFETY: this action reads no pointer.
    unsafe { SystemParametersInfoW(SPI_SETSCREENSAVETIMEOUT, seconds, null_mut(), flags) != 0 }
}

/// A file's 8.3 name, which is how Windows' own dialog stores a saver; else the path as it is.
pub(crate) fn short_name(path: &Path) -> PathBuf {
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; 1024];
    // SAFETY: `long` ends with a zero, and `short` has the length that is stated.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    let name = short.get(..length as usize).filter(|name| !name.is_empty());
    name.map_or_else(|| path.into(), |name| OsString::from_wide(name).into())
}

/// The window in which a host wants a preview.
pub(crate) struct Parent(NonZeroIsize);

impl Parent {
    /// The window with this handle, if there is one.
    pub(crate) fn new(handle: u64) -> Option<Self> {
        NonZeroIsize::new(handle as isize).map(Self).filter(|parent| parent.area().is_some())
    }

    /// The room inside it, or `None` once it has gone.
    pub(crate) fn area(&self) -> Option<Rect> {
        let mut inside = RECT::default();
        // SAFETY: the pointer is to a whole structure, and a stale handle is refused.
        let is_there = unsafe { GetClientRect(self.0.get() as HWND, &mut inside) != 0 };
        is_there.then(|| Rect::new(0, 0, inside.right.max(1) as u32, inside.bottom.max(1) as u32))
    }

    /// Makes a window its child, which Windows destroys along with it.
    pub(crate) fn adopt(&self, child: WindowAttributes) -> WindowAttributes {
        // SAFETY: the handle was a window's a moment ago; with a stale one, creation just fails.
        unsafe { child.with_parent_window(Some(Win32WindowHandle::new(self.0).into())) }
    }
}
