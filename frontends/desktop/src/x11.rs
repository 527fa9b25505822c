//! What winit cannot ask an X server.

use host::Error;
use raster::{Image, Rect, colour};
use x11rb::connection::Connection;
use x11rb::protocol::dpms::{ConnectionExt as _, DPMSMode};
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, ImageFormat, ImageOrder, Window};
use x11rb::rust_connection::RustConnection;

/// A picture is fetched in bands of this many rows, so that it is never held twice.
const BAND: usize = 64;

/// A connection of our own to the X server.
pub(crate) struct X11 {
    pub connection: RustConnection,
    pub root: Window,
}

impl X11 {
    pub(crate) fn connect() -> Result<Self, Error> {
        let (connection, screen) = RustConnection::connect(None)
            .map_err(|error| Error::failure(format!("cannot open the X display: {error}")))?;
        let root = connection.setup().roots[screen].root;
        Ok(Self { connection, root })
    }

    /// A window's size, if it is still there.
    pub(crate) fn size_of(&self, window: Window) -> Option<[u32; 2]> {
        let geometry = self.connection.get_geometry(window).ok()?.reply().ok()?;
        Some([geometry.width.into(), geometry.height.into()])
    }

    /// Each monitor's area, and whether it is the primary one. Unlike winit's list, this has a
    /// tiled panel as one monitor, and the monitors that `xrandr --setmonitor` makes.
    pub(crate) fn monitors(&self) -> Vec<(Rect, bool)> {
        let reply = self.connection.randr_get_monitors(self.root, true).ok();
        let listed = reply.and_then(|cookie| cookie.reply().ok()).map(|reply| reply.monitors);
        match listed.filter(|monitors| !monitors.is_empty()) {
            Some(monitors) => (monitors.iter())
                .map(|it| {
                    let area =
                        Rect::new(it.x.into(), it.y.into(), it.width.into(), it.height.into());
                    (area, it.primary)
                })
                .collect(),
            None => Vec::from_iter(
                self.size_of(self.root)
                    .map(|[width, height]| (Rect::new(0, 0, width, height), true)),
            ),
        }
    }

    /// Whether the monitors have been put to sleep.
    pub(crate) fn is_asleep(&self) -> bool {
        let info = self.connection.dpms_info().ok().and_then(|cookie| cookie.reply().ok());
        info.is_some_and(|info| info.state && info.power_level != DPMSMode::ON)
    }

    /// Whether a window, or one that it is inside, has this word in its class.
    pub(crate) fn belongs_to(&self, window: Window, class: &str) -> bool {
        let parent = |&window: &Window| {
            let parent = self.connection.query_tree(window).ok()?.reply().ok()?.parent;
            (parent != x11rb::NONE).then_some(parent)
        };
        let class_of = |window| {
            let asked = self.connection.get_property(
                false,
                window,
                AtomEnum::WM_CLASS,
                AtomEnum::ANY,
                0,
                64,
            );
            Some(String::from_utf8_lossy(&asked.ok()?.reply().ok()?.value).to_lowercase())
        };
        std::iter::successors(Some(window), parent)
            .filter_map(class_of)
            .any(|it| it.contains(class))
    }

    /// Part of a window or a pixmap, if it has eight bits a colour.
    pub(crate) fn picture(&self, drawable: u32, area: Rect) -> Option<Image> {
        let decode = match self.connection.setup().image_byte_order {
            ImageOrder::LSB_FIRST => u32::from_le_bytes,
            _ => u32::from_be_bytes,
        };
        let (left, width) = (area.left.try_into().ok()?, u16::try_from(area.width()).ok()?);
        formats::size::check(area.width().into(), area.height().into()).ok()?;
        let mut image = Image::new(area.width(), area.height());
        let bands = image.pixels_mut().chunks_mut(BAND * usize::from(width));
        for (band, top) in bands.zip((area.top..).step_by(BAND)) {
            let (top, rows) = (top.try_into().ok()?, (band.len() / usize::from(width)) as u16);
            let format = ImageFormat::Z_PIXMAP;
            let asked = self.connection.get_image(format, drawable, left, top, width, rows, !0);
            let reply = asked.ok()?.reply().ok()?;
            if !matches!(reply.depth, 24 | 32) || reply.data.len() != 4 * band.len() {
                return None;
            }
            for (pixel, &bytes) in band.iter_mut().zip(reply.data.as_chunks().0) {
                *pixel = colour::hex(decode(bytes));
            }
        }
        Some(image)
    }
}
