//! Showing frames through shared memory: MIT-SHM on X11, `wl_shm` on Wayland, a DIB on Windows.

use std::num::NonZeroU32;

use host::Error;
use raster::{Damage, Frame, Rect};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};

use super::blit::{self, Fit};
#[cfg(free_desktop)]
use super::repacked::Repacked;

/// Changed runs that are this many pixels apart, or fewer, are sent as one.
const GAP: i32 = 32;
/// Wayland's socket is small, and a compositor sorts every rectangle into a region.
const MOST_WAYLAND_RECTANGLES: usize = 256;

enum Target<W> {
    Shared(Surface<W, W>),
    #[cfg(free_desktop)]
    Repacked(Box<Repacked>),
}

/// Sends a window only what changed.
pub(crate) struct Cpu<W> {
    target: Target<W>,
    is_wayland: bool,
    /// The fit and the frame's bounds when a frame was last shown.
    shown: Option<(Fit, Rect)>,
    /// What changed then. With two buffers, the one to be filled next lacks that too.
    last_damage: Option<Damage>,
    joined: Vec<Rect>,
    sent: Vec<softbuffer::Rect>,
}

impl<W: HasDisplayHandle + HasWindowHandle + Clone> Cpu<W> {
    pub(crate) fn new(window: W) -> Result<Self, Error> {
        let handle = window.window_handle().map(|handle| handle.as_raw());
        let is_wayland = matches!(handle, Ok(RawWindowHandle::Wayland(_)));
        let context = Context::new(window.clone()).map_err(failed)?;
        let target = match (Surface::new(&context, window), handle) {
            #[cfg(free_desktop)]
            (Err(_), Ok(RawWindowHandle::Xlib(it))) => {
                Target::Repacked(Box::new(Repacked::new(it.window as u32)?))
            }
            #[cfg(free_desktop)]
            (Err(_), Ok(RawWindowHandle::Xcb(it))) => {
                Target::Repacked(Box::new(Repacked::new(it.window.get())?))
            }
            (surface, _) => Target::Shared(surface.map_err(failed)?),
        };
        let (joined, sent) = (Vec::new(), Vec::new());
        Ok(Self { target, is_wayland, shown: None, last_damage: None, joined, sent })
    }

    /// Shows the frame's damage, or with `whole` all of it.
    pub(crate) fn show(&mut self, frame: &Frame, fit: Fit, whole: bool) -> Result<(), Error> {
        let [Some(width), Some(height)] = fit.window.map(NonZeroU32::new) else { return Ok(()) };
        let shape = Some((fit, frame.image.bounds()));
        let whole = std::mem::replace(&mut self.shown, shape) != shape || whole;
        #[cfg_attr(not(free_desktop), allow(clippy::infallible_destructuring_match))]
        let surface = match &mut self.target {
            Target::Shared(surface) => surface,
            #[cfg(free_desktop)]
            Target::Repacked(repacked) => return repacked.show(frame, fit, whole),
        };
        surface.resize(width, height).map_err(failed)?;
        let mut buffer = surface.buffer_mut().map_err(failed)?;

        let copy = |damage: &Damage, pixels: &mut [u32]| {
            damage.rects().for_each(|area| fit.copy(&frame.image, area, pixels));
        };
        match (whole, buffer.age(), &mut self.last_damage) {
            (false, 1, _) => copy(&frame.damage, &mut buffer),
            (false, 2, Some(missed)) => {
                missed.merge(&frame.damage);
                copy(missed, &mut buffer);
            }
            _ => fit.copy_all(&frame.image, &mut buffer),
        }
        self.last_damage = (self.is_wayland && !whole).then(|| frame.damage.clone());
        if whole {
            return buffer.present().map_err(failed);
        }

        blit::join(frame.damage.rects(), GAP, &mut self.joined);
        if self.is_wayland && self.joined.len() > MOST_WAYLAND_RECTANGLES {
            blit::join(frame.damage.rects(), i32::MAX, &mut self.joined);
        }
        self.sent.clear();
        self.sent.extend(self.joined.iter().filter_map(|&area| {
            let area = fit.place(area);
            let (width, height) = (NonZeroU32::new(area.width())?, NonZeroU32::new(area.height())?);
            Some(softbuffer::Rect { x: area.left as u32, y: area.top as u32, width, height })
        }));
        buffer.present_with_damage(&self.sent).map_err(failed)
    }
}

fn failed(error: SoftBufferError) -> Error {
    Error::failure(format!("cannot draw in the window: {error}"))
}
