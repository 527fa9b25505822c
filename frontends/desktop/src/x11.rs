//! What winit cannot ask an X server.

use host::Error;
use raster::{Image, Rect};
use x11rb::connection::Connection;
use x11rb::protocol::dpms::{ConnectionExt as _, DPMSMode};
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConnectionExt as _, EventMask, GetPropertyReply, GrabMode, GrabStatus,
    ImageFormat, ImageOrder, VisualClass, Visualid, Window, WindowClass, WindowWrapper,
};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use crate::packing::Packing;

/// A picture is fetched in bands of this many rows, so that it is never held twice.
const BAND: usize = 64;
/// The most words of a property that are read.
const LONGEST_PROPERTY: u32 = 1 << 14;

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

    /// The atom of this name, or 0 if the server has gone.
    pub(crate) fn atom(&self, name: &str) -> Atom {
        let asked = self.connection.intern_atom(false, name.as_bytes()).ok();
        asked.and_then(|cookie| cookie.reply().ok()).map_or(NONE, |reply| reply.atom)
    }

    /// A window's property, if it has it.
    pub(crate) fn property(&self, window: Window, name: Atom) -> Option<GetPropertyReply> {
        let asked =
            self.connection.get_property(false, window, name, AtomEnum::ANY, 0, LONGEST_PROPERTY);
        asked.ok()?.reply().ok().filter(|reply| reply.type_ != NONE)
    }

    /// The numbers, atoms or windows in a property.
    pub(crate) fn words(&self, window: Window, name: Atom) -> Vec<u32> {
        let words = self.property(window, name).and_then(|it| Some(it.value32()?.collect()));
        words.unwrap_or_default()
    }

    /// A window, its parent, and so on up to the root.
    pub(crate) fn ancestry(&self, window: Window) -> impl Iterator<Item = Window> {
        std::iter::successors(Some(window), |&window| {
            let parent = self.connection.query_tree(window).ok()?.reply().ok()?.parent;
            (parent != NONE).then_some(parent)
        })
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

    /// Whether a menu, a drag or a locker holds the keyboard or the pointer.
    pub(crate) fn is_input_held(&self) -> Option<bool> {
        let (connection, mode, mask) = (&self.connection, GrabMode::ASYNC, EventMask::NO_EVENT);
        let (root, class, plain) = (self.root, WindowClass::INPUT_ONLY, &Default::default());
        // A grab for a hidden window always fails, so it disturbs nobody, but it says why it failed.
        let made =
            WindowWrapper::create_window(connection, 0, root, 0, 0, 1, 1, 0, class, 0, plain);
        let hidden = made.ok()?;
        let (window, now) = (hidden.window(), CURRENT_TIME);
        let keyboard = connection.grab_keyboard(false, window, now, mode, mode).ok()?;
        let pointer = connection.grab_pointer(false, window, mask, mode, mode, NONE, NONE, now);
        let statuses = [keyboard.reply().ok()?.status, pointer.ok()?.reply().ok()?.status];
        Some(statuses.contains(&GrabStatus::ALREADY_GRABBED))
    }

    /// Whether a window, or one that it is inside, has this word in its class.
    pub(crate) fn belongs_to(&self, window: Window, class: &str) -> bool {
        self.ancestry(window)
            .filter_map(|window| self.property(window, AtomEnum::WM_CLASS.into()))
            .any(|it| String::from_utf8_lossy(&it.value).to_lowercase().contains(class))
    }

    /// How a true-colour visual's pixels are packed, and the bytes that a row is padded to. A
    /// pixmap has no visual, and gets the first of its depth.
    pub(crate) fn packing(&self, depth: u8, visual: Visualid) -> Option<(Packing, usize)> {
        let setup = self.connection.setup();
        let format = setup.pixmap_formats.iter().find(|format| format.depth == depth)?;
        let depths = setup.roots.iter().flat_map(|screen| &screen.allowed_depths);
        let visual = (depths.filter(|it| it.depth == depth).flat_map(|it| &it.visuals))
            .filter(|it| [VisualClass::TRUE_COLOR, VisualClass::DIRECT_COLOR].contains(&it.class))
            .find(|it| [it.visual_id, NONE].contains(&visual))?;
        let masks = [visual.red_mask, visual.green_mask, visual.blue_mask];
        let is_big_endian = setup.image_byte_order == ImageOrder::MSB_FIRST;
        let packing = Packing::new(format.bits_per_pixel, masks, is_big_endian)?;
        Some((packing, usize::from(format.scanline_pad / 8).max(1)))
    }

    /// Part of a window or a pixmap, if it is in true colour.
    pub(crate) fn picture(&self, drawable: u32, area: Rect) -> Option<Image> {
        let (left, width) = (area.left.try_into().ok()?, u16::try_from(area.width()).ok()?);
        formats::size::check(area.width().into(), area.height().into()).ok()?;
        let mut image = Image::new(area.width(), area.height());
        let bands = image.pixels_mut().chunks_mut(BAND * usize::from(width));
        for (band, top) in bands.zip((area.top..).step_by(BAND)) {
            let (top, rows) = (top.try_into().ok()?, (band.len() / usize::from(width)) as u16);
            let format = ImageFormat::Z_PIXMAP;
            let asked = self.connection.get_image(format, drawable, left, top, width, rows, !0);
            let reply = asked.ok()?.reply().ok()?;
            let (packing, padding) = self.packing(reply.depth, reply.visual)?;
            let stride = (usize::from(width) * packing.bytes).next_multiple_of(padding);
            for (row, bytes) in band.chunks_mut(width.into()).zip(reply.data.chunks(stride)) {
                packing.read_row(bytes, row);
            }
        }
        Some(image)
    }
}
