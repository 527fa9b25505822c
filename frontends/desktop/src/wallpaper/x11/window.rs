//! A window at the back of one monitor, which takes no input.

use std::sync::Arc;

use host::Error;
use raster::{Frame, Rect};
use x11rb::connection::Connection;
use x11rb::errors::{ConnectionError, ReplyOrIdError};
use x11rb::properties::{WmHints, WmSizeHints, WmSizeHintsSpecification};
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    AtomEnum, ClipOrdering, ConfigureWindowAux, ConnectionExt as _, CreateWindowAux, EventMask,
    PropMode, StackMode, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::manager::{Atoms, Manner};
use super::mutter::Probe;
use crate::present::{Cpu, Fit, ForeignWindow};
use crate::program::PROGRAM;
use crate::wallpaper::show::Surface;
use crate::x11::X11;

pub(super) struct Backdrop {
    pub window: Window,
    pub area: Rect,
    pub manner: Manner,
    pub is_mapped: bool,
    /// By what the server says.
    pub is_obscured: bool,
    /// By where the other windows are.
    pub is_covered: bool,
    pub probe: Option<Probe>,
    is_asleep: bool,
    presenter: Cpu<ForeignWindow>,
    x11: Arc<X11>,
}

impl Backdrop {
    pub(super) fn open(
        x11: &Arc<X11>,
        atoms: &Atoms,
        area: Rect,
        manner: Manner,
        is_probed: bool,
    ) -> Result<Self, Error> {
        let failed = |error| Error::failure(format!("cannot open a window: {error}"));
        let window = create(x11, area, manner).map_err(failed)?;
        let probe = is_probed.then(|| Probe::new(x11, atoms, window)).flatten();
        describe(x11, atoms, window, area, manner).map_err(failed)?;
        Ok(Self {
            presenter: Cpu::new(ForeignWindow::X11(window))?,
            window,
            area,
            manner,
            is_mapped: false,
            is_obscured: false,
            is_covered: false,
            probe,
            is_asleep: false,
            x11: x11.clone(),
        })
    }

    pub(super) fn note_mapped(&mut self) {
        self.is_mapped = true;
        // Openbox gives its frame our input region only when that changes. A server that has gone
        // is noticed elsewhere.
        let _ = refuse_input(&self.x11, self.window);
    }

    /// Takes in, and asks after, what no event tells of.
    pub(super) fn poll(&mut self, is_asleep: bool) {
        self.is_asleep = is_asleep;
        if let Some(probe) = self.probe.as_mut().filter(|_| self.is_mapped) {
            probe.ask(&self.x11);
        }
    }
}

fn create(x11: &X11, area: Rect, manner: Manner) -> Result<Window, ReplyOrIdError> {
    let (connection, window) = (&x11.connection, x11.connection.generate_id()?);
    let values = CreateWindowAux::new()
        .background_pixel(0)
        .override_redirect(u32::from(manner == Manner::Unmanaged))
        .event_mask(
            EventMask::EXPOSURE | EventMask::VISIBILITY_CHANGE | EventMask::STRUCTURE_NOTIFY,
        );
    let [left, top] = [area.left, area.top].map(|it| it as i16);
    let [width, height] = [area.width(), area.height()].map(|it| it as u16);
    let (root, class) = (x11.root, WindowClass::INPUT_OUTPUT);
    connection.create_window(0, window, root, left, top, width, height, 0, class, 0, &values)?;
    refuse_input(x11, window)?;
    Ok(window)
}

/// With no input region, clicks reach the desktop's own menus.
fn refuse_input(x11: &X11, window: Window) -> Result<(), ConnectionError> {
    let order = ClipOrdering::UNSORTED;
    x11.connection.shape_rectangles(SO::SET, SK::INPUT, order, window, 0, 0, &[])?;
    x11.connection.flush()
}

/// Tells a window manager what the window is, and maps it.
fn describe(
    x11: &X11,
    atoms: &Atoms,
    window: Window,
    area: Rect,
    manner: Manner,
) -> Result<(), ReplyOrIdError> {
    let (connection, replace) = (&x11.connection, PropMode::REPLACE);
    for (name, text) in [
        (AtomEnum::WM_NAME, format!("{PROGRAM} - wallpaper")),
        (AtomEnum::WM_CLASS, format!("{PROGRAM}\0{PROGRAM}\0")),
    ] {
        connection.change_property8(replace, window, name, AtomEnum::STRING, text.as_bytes())?;
    }
    let kind = match manner {
        Manner::OverDesktop => atoms._NET_WM_WINDOW_TYPE_NORMAL,
        _ => atoms._NET_WM_WINDOW_TYPE_DESKTOP,
    };
    let states = [
        atoms._NET_WM_STATE_BELOW,
        atoms._NET_WM_STATE_STICKY,
        atoms._NET_WM_STATE_SKIP_TASKBAR,
        atoms._NET_WM_STATE_SKIP_PAGER,
    ];
    let (every_workspace, undecorated) = ([u32::MAX], [2, 0, 0, 0, 0]);
    for (name, kind, words) in [
        (atoms._NET_WM_WINDOW_TYPE, AtomEnum::ATOM.into(), &[kind][..]),
        (atoms._NET_WM_STATE, AtomEnum::ATOM.into(), &states),
        (atoms._NET_WM_DESKTOP, AtomEnum::CARDINAL.into(), &every_workspace),
        (atoms._MOTIF_WM_HINTS, atoms._MOTIF_WM_HINTS, &undecorated),
    ] {
        connection.change_property32(replace, window, name, kind, words)?;
    }
    WmHints { input: Some(false), ..WmHints::new() }.set(connection, window)?;
    let size = Some((area.width() as i32, area.height() as i32));
    let position = Some((WmSizeHintsSpecification::UserSpecified, area.left, area.top));
    WmSizeHints { position, min_size: size, max_size: size, ..WmSizeHints::new() }
        .set_normal_hints(connection, window)?;
    connection.configure_window(window, &ConfigureWindowAux::new().stack_mode(StackMode::BELOW))?;
    Ok(connection.map_window(window)?.check()?)
}

impl Surface for Backdrop {
    fn ready_size(&self) -> Option<[u32; 2]> {
        self.is_mapped.then(|| [self.area.width(), self.area.height()])
    }

    fn is_hidden(&self) -> bool {
        let is_unpainted = self.probe.as_ref().is_some_and(Probe::is_hidden);
        self.is_obscured || self.is_covered || self.is_asleep || is_unpainted
    }

    fn show(&mut self, frame: &Frame, fit: Fit, whole: bool) -> Result<(), Error> {
        self.presenter.show(frame, fit, whole)
    }
}

impl Drop for Backdrop {
    fn drop(&mut self) {
        let _ = self.x11.connection.destroy_window(self.window).map(|cookie| cookie.check());
    }
}
