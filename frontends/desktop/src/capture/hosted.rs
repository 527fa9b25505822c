//! The picture for a saver in an X11 host's window, where the desktop is already hidden.

use std::process::Command;
use std::time::Duration;

use raster::{Image, Rect};
use x11rb::protocol::xproto::{ConnectionExt, PixmapWrapper, Window};

use crate::desktop::processes::output_of;
use crate::hosts::dotfile::Dotfile;
use crate::x11::X11;

/// The picture that XScreenSaver gives its savers: the desktop or a photograph, as its user chose.
pub(crate) fn xscreensaver(
    x11: &X11,
    window: Window,
    gives_up: &dyn Fn() -> bool,
) -> Option<Image> {
    let choices = Dotfile::read(&Dotfile::path()?).ok()?;
    if !choices.is_on("grabDesktopImages") && !choices.is_on("chooseRandomImages") {
        return None;
    }
    let connection = &x11.connection;
    let shape = connection.get_geometry(window).ok()?.reply().ok()?;
    let (width, height) = (shape.width, shape.height);
    let (pixmap, made) =
        PixmapWrapper::create_pixmap_and_get_cookie(connection, shape.depth, window, width, height)
            .ok()?;
    made.check().ok()?;
    let mut helper = Command::new("xscreensaver-getimage");
    helper.args([window, pixmap.pixmap()].map(|id| format!("{id:#x}")));
    output_of(&mut helper, Duration::from_secs(10), gives_up)?;
    // With nothing to give, it draws colour bars and names no file. Our own pictures are better.
    x11.property(window, x11.atom("_SCREENSAVER_IMAGE_FILENAME"))?;
    x11.picture(pixmap.pixmap(), Rect::new(0, 0, width.into(), height.into()))
}

/// The wallpaper behind a window's monitor, which MATE, Xfce and feh leave on the root window.
pub(crate) fn root_wallpaper(x11: &X11, window: Window) -> Option<Image> {
    let pixmap = *x11.words(x11.root, x11.atom("_XROOTPMAP_ID")).first()?;
    let corner = x11.connection.translate_coordinates(window, x11.root, 0, 0).ok()?.reply().ok()?;
    let mut monitors = x11.monitors().into_iter().map(|monitor| monitor.0);
    let monitor = monitors.find(|area| area.contains(corner.dst_x.into(), corner.dst_y.into()))?;
    x11.picture(pixmap, monitor)
}
