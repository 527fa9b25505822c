use std::any::Any;

use crate::{Canvas, Damage, Image, Labels, View};

/// A picture that is drawn again and again, with a record of what changed.
///
/// It also carries a memo for its painter: caches, and what was last drawn here. That is how a
/// painter draws only what moved while changing nothing of its own.
pub struct Frame {
    /// The pixels. Whoever changes them without a [`Canvas`] adds to `damage`.
    pub image: Image,
    /// What has changed since the frame was last shown.
    pub damage: Damage,
    /// The text over a coarse frame. It is emptied before each draw, and is not part of `damage`.
    pub labels: Labels,
    view: View,
    memo: Option<Box<dyn Any + Send>>,
    is_spoiled: bool,
}

impl Frame {
    /// A black frame that has never been shown.
    pub fn new(view: View) -> Self {
        let mut damage = Damage::new(view.width, view.height);
        damage.add_all();
        let image = Image::new(view.width, view.height);
        Self { image, damage, labels: Labels::default(), view, memo: None, is_spoiled: false }
    }

    /// What the frame is drawn for. A resize makes a new frame.
    pub fn view(&self) -> View {
        self.view
    }

    /// Gets it ready for a painter, as a new frame if the view has changed.
    pub fn begin(&mut self, view: View) {
        if self.view != view {
            // The old one goes first, so that two large frames are never held at once.
            *self = Self::new(View::full(1, 1));
            *self = Self::new(view);
        }
        self.labels.clear();
    }

    /// A canvas on all of it.
    pub fn canvas(&mut self) -> Canvas<'_> {
        let labels = self.view.is_coarse().then_some(&mut self.labels);
        Canvas::new(&mut self.image).noting(&mut self.damage).with_labels(labels)
    }

    /// Draws with the painter's memo. `fresh` makes one when the frame has none, and the painter
    /// must then draw every pixel.
    pub fn with_memo<M: Any + Send>(
        &mut self,
        fresh: impl FnOnce(View) -> M,
        draw: impl FnOnce(&mut Frame, &mut M),
    ) {
        let kept = self.memo.take().and_then(|memo| memo.downcast().ok());
        let mut memo = kept.unwrap_or_else(|| Box::new(fresh(self.view)));
        draw(self, &mut memo);
        self.memo = Some(memo);
        self.is_spoiled = false;
    }

    /// Tells its painter that somebody else has drawn on it.
    pub fn spoil(&mut self) {
        self.is_spoiled = true;
    }

    /// Whether its painter must draw every pixel, though the caches in its memo still hold.
    pub fn is_spoiled(&self) -> bool {
        self.is_spoiled
    }

    /// Drops the memo, before another painter takes over the frame.
    pub fn forget(&mut self) {
        self.memo = None;
    }
}
