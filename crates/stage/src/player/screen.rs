//! The picture that a player gives: the scene's, with any dissolve and text over it.

use raster::{Frame, View};
use render::Departure;

use crate::Run;

/// Draws text over a frame.
pub(super) type Overlay<'a> = &'a dyn Fn(&mut Frame);

pub(super) struct Screen {
    frame: Frame,
    /// The last picture of the scene before, while it dissolves.
    departure: Option<Departure>,
}

impl Screen {
    pub(super) fn new(view: View) -> Self {
        Self { frame: Frame::new(view), departure: None }
    }

    /// Gets ready for another painter. What is on show may stay, to dissolve into what comes.
    pub(super) fn hand_over(&mut self, dissolves: bool) {
        // The old caches go before any more memory is taken.
        self.frame.forget();
        self.departure = None;
        self.departure = dissolves.then(|| Departure::of(&self.frame.image));
    }

    pub(super) fn advance(&mut self) {
        self.departure.take_if(|departure| !departure.advance());
    }

    pub(super) fn draw(&mut self, run: &Run, overlay: Option<Overlay<'_>>) {
        let view = run.view();
        self.departure.take_if(|departure| departure.size() != view.size());
        run.draw(&mut self.frame);
        if overlay.is_some() || self.departure.is_some() {
            self.frame.spoil();
            self.frame.damage.add_all();
        }
        self.departure.iter().for_each(|departure| departure.lay_over(&mut self.frame.image));
        overlay.into_iter().for_each(|overlay| overlay(&mut self.frame));
    }

    pub(super) fn shown(&mut self) -> &mut Frame {
        &mut self.frame
    }
}
