//! Showing frames in an X11 window whose pixels softbuffer cannot write, as at depth 16 or 30.

use host::Error;
use raster::{Frame, Image, Rect};
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, Gcontext, ImageFormat, Window};

use super::blit::{self, Fit};
use crate::packing::Packing;
use crate::x11::X11;

/// The most bytes in one request, unless a row has more. Every server takes this many.
const BAND: usize = 1 << 17;

/// Converts what changed, and sends it over the socket.
pub(super) struct Repacked {
    x11: X11,
    window: Window,
    context: Gcontext,
    depth: u8,
    packing: Packing,
    /// Rows are padded to a multiple of this many bytes.
    padding: usize,
    /// What the window shows.
    shown: Image,
    changed: Vec<Rect>,
    band: Vec<u8>,
}

impl Repacked {
    pub(super) fn new(window: Window) -> Result<Self, Error> {
        let x11 = X11::connect()?;
        let connection = &x11.connection;
        let ask = || {
            let context = connection.generate_id()?;
            connection.create_gc(context, window, &CreateGCAux::new())?.check()?;
            let visual = connection.get_window_attributes(window)?.reply()?.visual;
            Ok((context, visual, connection.get_geometry(window)?.reply()?.depth))
        };
        let (context, visual, depth) = ask().map_err(failed)?;
        let (packing, padding) = x11.packing(depth, visual).ok_or_else(|| {
            Error::failure(format!(
                "cannot draw in a window of depth {depth}; it needs true colour, at depth 15 or more"
            ))
        })?;
        let (shown, changed, band) = (Image::new(1, 1), Vec::new(), Vec::new());
        Ok(Self { x11, window, context, depth, packing, padding, shown, changed, band })
    }

    /// Shows the frame's damage, or with `whole` all of it.
    pub(super) fn show(&mut self, frame: &Frame, fit: Fit, whole: bool) -> Result<(), Error> {
        if whole {
            if self.shown.size() != fit.window {
                formats::size::check(fit.window[0].into(), fit.window[1].into())?;
                self.shown = Image::new(fit.window[0], fit.window[1]);
            }
            fit.copy_all(&frame.image, self.shown.words_mut());
            self.changed = vec![fit.bounds()];
        } else {
            blit::join(frame.damage.rects(), 0, &mut self.changed);
            for area in &mut self.changed {
                fit.copy(&frame.image, *area, self.shown.words_mut());
                *area = fit.place(*area);
            }
        }
        self.send().map_err(failed)
    }

    fn send(&mut self) -> Result<(), ReplyOrIdError> {
        let (connection, packing) = (&self.x11.connection, self.packing);
        for area in self.changed.iter().filter(|area| !area.is_empty()) {
            let stride = (area.columns().len() * packing.bytes).next_multiple_of(self.padding);
            let most_rows = (BAND / stride).max(1);
            for top in area.rows().step_by(most_rows) {
                let rows = most_rows.min(area.rows().end - top);
                self.band.resize(rows * stride, 0);
                for (row, y) in self.band.chunks_mut(stride).zip(top..) {
                    let colours = &self.shown.row(y)[area.columns()];
                    let pixels = row.chunks_mut(packing.bytes).zip(colours);
                    pixels.for_each(|(bytes, &colour)| packing.write(colour, bytes));
                }
                connection.put_image(
                    ImageFormat::Z_PIXMAP,
                    self.window,
                    self.context,
                    area.width() as u16,
                    rows as u16,
                    area.left as i16,
                    top as i16,
                    0,
                    self.depth,
                    &self.band,
                )?;
            }
        }
        // Waiting for an answer keeps frames from piling up before a slow server.
        Ok(connection.get_input_focus()?.reply().map(drop)?)
    }
}

fn failed(error: ReplyOrIdError) -> Error {
    Error::failure(format!("cannot draw in the window: {error}"))
}
