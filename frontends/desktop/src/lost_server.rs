//! Outliving the X server. Left alone, Xlib ends the process, and unsaved work with it.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering};

use libloading::os::unix::Library;
use winit::event_loop::{EventLoop, EventLoopProxy};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use crate::signals::Stop;

type Display = *mut c_void;
type SetErrorHandler = unsafe extern "C" fn(extern "C" fn(Display) -> c_int) -> *mut c_void;
type SetExitHandler = unsafe extern "C" fn(Display, extern "C" fn(Display, Proxy), Proxy);
type Proxy = &'static EventLoopProxy<Stop>;

static IS_LOST: AtomicBool = AtomicBool::new(false);

/// Whether the connection has broken.
pub(crate) fn is_lost() -> bool {
    IS_LOST.load(Ordering::Relaxed)
}

/// Has a broken connection stop the event loop. On Wayland, or before Xlib 1.7, it does nothing.
pub(crate) fn watch(event_loop: &EventLoop<Stop>) -> Option<()> {
    let RawDisplayHandle::Xlib(handle) = event_loop.display_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: winit has loaded this library and keeps it, the types are those of Xlib.h, the
    // display is open, and the proxy is never freed.
    unsafe {
        let xlib = Library::new("libX11.so.6").ok()?;
        let set_error_handler = xlib.get::<SetErrorHandler>("XSetIOErrorHandler").ok()?;
        let set_exit_handler = xlib.get::<SetExitHandler>("XSetIOErrorExitHandler").ok()?;
        set_exit_handler(
            handle.display?.as_ptr(),
            stop,
            Box::leak(Box::new(event_loop.create_proxy())),
        );
        set_error_handler(ignore_error);
    }
    Some(())
}

/// Xlib's own handler would end the process too.
extern "C" fn ignore_error(_: Display) -> c_int {
    0
}

extern "C" fn stop(_: Display, proxy: Proxy) {
    if !IS_LOST.swap(true, Ordering::Relaxed) {
        // If the loop has already ended, there is nothing to stop.
        let _ = proxy.send_event(Stop);
    }
}
