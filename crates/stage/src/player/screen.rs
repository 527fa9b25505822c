//! The picture that a player gives: the scene's, with any dissolve and text over it.

use raster::{Frame, View};
use render::Departure;

use crate::Run;

/// Draws text over a frame.
pub(super) type Overlay<'a> = &'a dyn Fn(&mut Frame);

pub(super) struct Screen {
    frame: Frame,
    /// A copy with something over it, since a painter must find its frame as it left it.
    covered: Option<Frame>,
    /// The last picture of the scene before, while it dissolves.
    departure: Option<Departure>,
}

impl Screen {
    pub(super) fn new(view: View) -> Self {
        Self { frame: Frame::new(view), covered: None, departure: None }
    }

    /// Gets ready for another painter. What is on show may stay, to dissolve into what comes.
    pub(super) fn hand_over(&mut self, dissolves: bool) {
        // The old caches go before any more memory is taken.
        self.frame.forget();
        let is_dissolving = self.departure.take().is_some();
        let shown = self.covered.as_ref().filter(|_| is_dissolving).unwrap_or(&self.frame);
        self.departure = dissolves.then(|| Departure::of(&shown.image));
    }

    pub(super) fn advance(&mut self) {
        self.departure.take_if(|departure| !departure.advance());
    }

    pub(super) fn draw(&mut self, run: &Run, overlay: Option<Overlay<'_>>) {
        let view = run.view();
        self.departure.take_if(|departure| departure.size() != view.size());
        let has_cover = overlay.is_some() || self.departure.is_some();
        let needs_copy = has_cover && !run.scene().redraws_every_pixel();
        let was_covered =
            self.covered.take_if(|covered| !needs_copy || covered.view() != view).is_some();
        run.draw(&mut self.frame);
        if needs_copy {
            let covered = self.covered.get_or_insert_with(|| Frame::new(view));
            covered.image.copy_from(&self.frame.image, self.frame.image.bounds());
            covered.labels.shown.clone_from(&self.frame.labels.shown);
        }
        let shown = self.covered.as_mut().unwrap_or(&mut self.frame);
        if has_cover || was_covered {
            shown.damage.add_all();
        }
        self.departure.iter().for_each(|departure| departure.lay_over(&mut shown.image));
        overlay.into_iter().for_each(|overlay| overlay(shown));
    }

    pub(super) fn shown(&mut self) -> &mut Frame {
        self.covered.as_mut().unwrap_or(&mut self.frame)
    }
}
