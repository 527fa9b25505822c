//! What a saver shows in one place: its playlist, and in the end black.

use std::time::Instant;

use host::{Error, Launch, Session};
use raster::{Frame, Image, View};
use stage::Event;
use stage::Role;

use crate::present::Fit;
use crate::program::tell;

/// The lowest rate at which a scene still keeps time, when frames are slow to draw.
const SLOWEST_RATE: u32 = 10;

/// A source of frames that needs no display.
pub(crate) struct Playback {
    session: Option<Session>,
    /// That of the run that was last on show.
    seed: Option<u64>,
    black: Frame,
}

impl Playback {
    /// Shows nothing. A frame that is too small gets black edges, so one pixel is enough.
    pub(crate) fn black() -> Self {
        Self { session: None, seed: None, black: Frame::new(View::full(1, 1)) }
    }

    pub(crate) fn start(launch: &Launch, fit: Fit, desktop: Option<Image>) -> Result<Self, Error> {
        let rate = launch.preferences.general().fps.unwrap_or(SLOWEST_RATE);
        let session = launch.start(fit.view(Role::Saver), rate, desktop)?;
        Ok(Self { session: Some(session), ..Self::black() })
    }

    /// Whether its picture will never change again.
    pub(crate) fn is_black(&self) -> bool {
        self.session.is_none()
    }

    /// Follows the window's size.
    pub(crate) fn resize(&mut self, fit: Fit) {
        if let Some(session) = &mut self.session {
            session.handle(Event::Resize(fit.frame()[0], fit.frame()[1]));
        }
    }

    /// The picture at this time, if it is ready. Clear its damage once it has been shown.
    pub(crate) fn frame(&mut self, now: Instant) -> Option<&mut Frame> {
        let Some(session) = &mut self.session else { return Some(&mut self.black) };
        session.catch_up(now);
        let seed = session.on_show().seed;
        if self.seed.replace(seed).is_some_and(|last| last != seed) {
            crate::memory::return_free_pages();
        }
        session.take_warnings().into_iter().for_each(tell);
        session.draw()
    }

    /// Ends the scene, and frees its memory and any sound device.
    pub(crate) fn go_black(&mut self) -> Result<(), Error> {
        self.session.take().map_or(Ok(()), |mut session| session.finish())
    }

    #[cfg(test)]
    pub(crate) fn tick(&self) -> u64 {
        self.session.as_ref().map_or(0, |session| session.on_show().tick)
    }
}
