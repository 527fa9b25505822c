//! The saver in a window that an X11 host owns. The host ends it, and deals with passwords.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use host::{Error, Launch};
use stage::Role;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, EventMask, MapState, Visibility,
};

use super::playback::Playback;
use crate::pace::{POLL_INTERVAL, Pace};
use crate::present::{Cpu, Fit, ForeignWindow};
use crate::x11::X11;
use crate::{capture, signals};

/// What happens to the window.
enum WindowChange {
    Resized([u32; 2]),
    Visible(bool),
    End,
}

/// Draws in a window, or with none in the root window, until it goes or a signal comes.
pub(super) fn run(launch: &Launch, window: Option<u64>) -> Result<(), Error> {
    let (sender, changes) = mpsc::channel();
    let stopped = Arc::new(AtomicBool::new(false));
    let (stop, stopper) = (stopped.clone(), sender.clone());
    signals::on_stop(move || {
        stop.store(true, Ordering::Relaxed);
        let _ = stopper.send(WindowChange::End);
    })?;

    let x11 = Arc::new(X11::connect()?);
    let number = window.unwrap_or(x11.root.into());
    let missing = || Error::input(format!("there is no window {number:#x} to draw in"));
    let window = u32::try_from(number).map_err(|_| missing())?;
    let (size, is_visible) = watch(&x11, window, sender).ok_or_else(missing)?;
    let is_xscreensaver = x11.belongs_to(window, "xscreensaver");
    let desktop = if is_xscreensaver {
        let gives_up = || stopped.load(Ordering::Relaxed);
        capture::desktop(launch, || capture::hosted::xscreensaver(&x11, window, &gives_up))
    } else {
        capture::desktop(launch, || capture::hosted::root_wallpaper(&x11, window))
            .or_else(|| capture::wallpaper(launch, size[0].max(size[1])))
    };
    if stopped.load(Ordering::Relaxed) {
        return Ok(());
    }

    let fit = Fit::new(size);
    let mut saver = HostedSaver {
        playback: Playback::start(launch, fit, desktop)?,
        fit,
        is_visible,
        may_be_painted_over: !is_xscreensaver,
        x11: &x11,
    };
    let shown =
        Cpu::new(ForeignWindow::X11(window)).and_then(|cpu| saver.show(cpu, launch, &changes));
    let finished = saver.playback.go_black();
    // A host may take its window away at any moment, and that is no failure.
    if x11.size_of(window).is_some() { shown.and(finished) } else { finished }
}

/// Starts sending a window's changes, and returns its size and whether it is on the screen.
fn watch(x11: &Arc<X11>, window: u32, sender: Sender<WindowChange>) -> Option<([u32; 2], bool)> {
    let mask = EventMask::STRUCTURE_NOTIFY | EventMask::EXPOSURE | EventMask::VISIBILITY_CHANGE;
    let interest = ChangeWindowAttributesAux::new().event_mask(mask);
    x11.connection.change_window_attributes(window, &interest).ok()?.check().ok()?;
    let state = x11.connection.get_window_attributes(window).ok()?.reply().ok()?.map_state;
    let (size, x11) = (x11.size_of(window)?, x11.clone());
    std::thread::spawn(move || {
        while let Ok(event) = x11.connection.wait_for_event() {
            sender.send(match event {
                Event::ConfigureNotify(it) => {
                    WindowChange::Resized([it.width.into(), it.height.into()])
                }
                Event::VisibilityNotify(it) => {
                    WindowChange::Visible(it.state != Visibility::FULLY_OBSCURED)
                }
                Event::Expose(_) => WindowChange::Visible(true),
                Event::UnmapNotify(_) => WindowChange::Visible(false),
                Event::DestroyNotify(_) => break,
                _ => continue,
            })?;
        }
        sender.send(WindowChange::End)
    });
    Some((size, state == MapState::VIEWABLE))
}

struct HostedSaver<'a> {
    x11: &'a X11,
    playback: Playback,
    fit: Fit,
    is_visible: bool,
    /// MATE and Xfce may paint the window black, and no event tells of that.
    may_be_painted_over: bool,
}

impl HostedSaver<'_> {
    fn show(
        &mut self,
        mut presenter: Cpu<ForeignWindow>,
        launch: &Launch,
        changes: &Receiver<WindowChange>,
    ) -> Result<(), Error> {
        let mut next_poll = Instant::now();
        let mut pace = Pace::new(Role::Saver, launch.preferences.general().fps, next_poll);
        let mut blanks_at = launch.blanks_at(next_poll);
        let (mut is_exposed, mut is_asleep) = (true, false);
        loop {
            let wants_frame =
                self.is_visible && !is_asleep && (is_exposed || !self.playback.is_black());
            let due = if wants_frame { pace.due().min(next_poll) } else { next_poll };
            if let Ok(change) = changes.recv_timeout(due.saturating_duration_since(Instant::now()))
            {
                match change {
                    WindowChange::Resized(size) => self.fit = Fit::new(size),
                    WindowChange::Visible(is_visible) => {
                        (self.is_visible, is_exposed) = (is_visible, true)
                    }
                    WindowChange::End => return Ok(()),
                }
                continue;
            }
            let now = Instant::now();
            if now >= next_poll {
                (is_asleep, next_poll) = (self.x11.is_asleep(), now + POLL_INTERVAL);
                is_exposed |= self.may_be_painted_over && !self.playback.is_black();
            }
            if blanks_at.take_if(|time| now >= *time).is_some() {
                self.playback.go_black()?;
                is_exposed = true;
            }
            if wants_frame && now >= pace.due() {
                self.playback.resize(self.fit);
                let mut frame = self.playback.frame(now);
                if let Some(frame) = frame.as_mut().filter(|it| is_exposed || !it.damage.is_empty())
                {
                    presenter.show(frame, self.fit, std::mem::take(&mut is_exposed))?;
                    frame.damage.clear();
                }
                pace.set_pixel_count(self.fit.pixels());
                pace.frame_tried(now, frame.is_some());
            }
        }
    }
}
