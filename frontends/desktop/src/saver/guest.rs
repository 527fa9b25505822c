//! The saver in a window that an X11 host owns. The host ends it, and deals with passwords.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use host::{Error, Launch};
use render::Purpose;
use winit::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XcbDisplayHandle,
    XcbWindowHandle,
};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, EventMask, MapState, Visibility,
};

use super::reel::Reel;
use crate::pace::{LOOK_AROUND, Pace};
use crate::present::{Cpu, Fit};
use crate::x11::X11;
use crate::{capture, signals};

/// What happens to the window.
enum News {
    Resized([u32; 2]),
    Seen(bool),
    End,
}

/// Another program's window.
#[derive(Clone)]
struct Foreign(NonZeroU32);

#[allow(unsafe_code)]
impl HasDisplayHandle for Foreign {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: the handle holds no pointer; softbuffer opens a connection of its own.
        Ok(unsafe { DisplayHandle::borrow_raw(XcbDisplayHandle::new(None, 0).into()) })
    }
}

#[allow(unsafe_code)]
impl HasWindowHandle for Foreign {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: an X11 window is only a number, and the server refuses one that has gone.
        Ok(unsafe { WindowHandle::borrow_raw(XcbWindowHandle::new(self.0).into()) })
    }
}

/// Draws in a window, or with none in the root window, until it goes or a signal comes.
pub(super) fn run(launch: &Launch, window: Option<u64>) -> Result<(), Error> {
    let (sender, news) = mpsc::channel();
    let stopped = Arc::new(AtomicBool::new(false));
    let (stop, stopper) = (stopped.clone(), sender.clone());
    signals::on_stop(move || {
        stop.store(true, Ordering::Relaxed);
        let _ = stopper.send(News::End);
    })?;

    let x11 = Arc::new(X11::connect()?);
    let number = window.unwrap_or(x11.root.into());
    let missing = || Error::input(format!("there is no window {number:#x} to draw in"));
    let window = number.try_into().ok().and_then(NonZeroU32::new).ok_or_else(missing)?;
    let (size, is_seen) = watch(&x11, window.get(), sender).ok_or_else(missing)?;
    let desktop = capture::desktop(launch, || {
        capture::helpers::xscreensaver(&x11, window.get(), &|| stopped.load(Ordering::Relaxed))
    });
    if stopped.load(Ordering::Relaxed) {
        return Ok(());
    }

    let fit = Fit::new(size);
    let mut guest = Guest { reel: Reel::start(launch, fit, desktop)?, fit, is_seen, x11: &x11 };
    let shown = Cpu::new(Foreign(window)).and_then(|cpu| guest.show(cpu, launch, &news));
    let finished = guest.reel.go_black();
    // A host may take its window away at any moment, and that is no failure.
    if x11.size_of(window.get()).is_some() { shown.and(finished) } else { finished }
}

/// Starts sending news of a window, and returns its size and whether it is on the screen.
fn watch(x11: &Arc<X11>, window: u32, sender: Sender<News>) -> Option<([u32; 2], bool)> {
    let mask = EventMask::STRUCTURE_NOTIFY | EventMask::EXPOSURE | EventMask::VISIBILITY_CHANGE;
    let interest = ChangeWindowAttributesAux::new().event_mask(mask);
    x11.connection.change_window_attributes(window, &interest).ok()?.check().ok()?;
    let state = x11.connection.get_window_attributes(window).ok()?.reply().ok()?.map_state;
    let (size, x11) = (x11.size_of(window)?, x11.clone());
    std::thread::spawn(move || {
        while let Ok(event) = x11.connection.wait_for_event() {
            sender.send(match event {
                Event::ConfigureNotify(it) => News::Resized([it.width.into(), it.height.into()]),
                Event::VisibilityNotify(it) => News::Seen(it.state != Visibility::FULLY_OBSCURED),
                Event::Expose(_) => News::Seen(true),
                Event::UnmapNotify(_) => News::Seen(false),
                Event::DestroyNotify(_) => break,
                _ => continue,
            })?;
        }
        sender.send(News::End)
    });
    Some((size, state == MapState::VIEWABLE))
}

struct Guest<'a> {
    x11: &'a X11,
    reel: Reel,
    fit: Fit,
    is_seen: bool,
}

impl Guest<'_> {
    fn show(
        &mut self,
        mut presenter: Cpu<Foreign>,
        launch: &Launch,
        news: &Receiver<News>,
    ) -> Result<(), Error> {
        let mut looks_around_at = Instant::now();
        let mut pace = Pace::new(Purpose::Saver, launch.preferences.general().fps, looks_around_at);
        let mut blanks_at = launch.blanks_at(looks_around_at);
        let (mut is_exposed, mut is_asleep) = (true, false);
        loop {
            let wants_frame = self.is_seen && !is_asleep && (is_exposed || !self.reel.is_black());
            let due = if wants_frame { pace.due().min(looks_around_at) } else { looks_around_at };
            if let Ok(news) = news.recv_timeout(due.saturating_duration_since(Instant::now())) {
                match news {
                    News::Resized(size) => self.fit = Fit::new(size),
                    News::Seen(is_seen) => (self.is_seen, is_exposed) = (is_seen, true),
                    News::End => return Ok(()),
                }
                continue;
            }
            let now = Instant::now();
            if now >= looks_around_at {
                (is_asleep, looks_around_at) = (self.x11.is_asleep(), now + LOOK_AROUND);
            }
            if blanks_at.take_if(|time| now >= *time).is_some() {
                self.reel.go_black()?;
                is_exposed = true;
            }
            if wants_frame && now >= pace.due() {
                self.reel.resize(self.fit);
                let frame = self.reel.frame(now);
                if is_exposed || !frame.damage.is_empty() {
                    presenter.show(frame, self.fit, std::mem::take(&mut is_exposed))?;
                }
                frame.damage.clear();
                pace.cover(self.fit.pixels());
                pace.frame_done(now);
            }
        }
    }
}
