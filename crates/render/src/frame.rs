use std::any::Any;

use crate::{Damage, Image, Pen, Rect, text};

/// The bytes that a label has room for from the start, so that it seldom has to grow.
const LINE: usize = 128;

/// What a scene is shown on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// Whether a pixel is half of a terminal's character cell. A painter then comes closer,
    /// thickens its lines and drops fine detail.
    pub coarse: bool,
    /// Whether each pixel that changes has to be written to a terminal.
    pub in_terminal: bool,
    /// Who is watching.
    pub purpose: Purpose,
}

/// Who is watching. It may change how finely a scene is drawn, but never what happens in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Tests and exports: full detail, whatever it costs.
    Exact,
    /// Someone who wants it smooth.
    Viewer,
    /// Nobody in particular, so power matters most.
    Saver,
}

impl View {
    /// The most pixels along one side of a frame.
    pub const MAX_SIDE: u32 = 16_384;

    /// A view of real pixels, in full detail.
    pub fn exact(width: u32, height: u32) -> Self {
        Self { width: 1, height: 1, coarse: false, in_terminal: false, purpose: Purpose::Exact }
            .resized(width, height)
    }

    /// The same view at another size, kept within 1 and [`View::MAX_SIDE`].
    pub fn resized(self, width: u32, height: u32) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, Self::MAX_SIDE));
        Self { width, height, ..self }
    }

    /// Whether few pixels should change in a frame: they cost a saver power, and a terminal bytes.
    pub fn is_thrifty(self) -> bool {
        self.in_terminal || self.purpose == Purpose::Saver
    }

    /// The width and height of one character of [`Frame::text`]. All are equally wide.
    pub fn character(self, size: f32) -> [f32; 2] {
        if self.coarse { [1.0, 2.0] } else { [size * text::ADVANCE, size] }
    }
}

/// Text for a terminal to write as text, over a coarse frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The character cell where it starts, which may be off the screen.
    pub column: i32,
    /// The row of character cells.
    pub row: i32,
    /// Its colour.
    pub colour: u32,
    /// The text, free of control characters.
    pub text: String,
}

/// A picture that is drawn again and again, with a record of what changed.
///
/// It also carries a memo for its painter: caches, and what was last drawn here. That is how a
/// painter draws only what moved while changing nothing of its own.
pub struct Frame {
    /// The pixels. Whoever changes them adds to `damage`.
    pub image: Image,
    /// What has changed since the frame was last shown.
    pub damage: Damage,
    /// The text over a coarse frame. It is emptied before each draw, and is not part of `damage`.
    pub labels: Vec<Label>,
    /// The texts of past labels, kept for their memory.
    spare_texts: Vec<String>,
    view: View,
    memo: Option<Box<dyn Any + Send>>,
}

impl Frame {
    /// A black frame that has never been shown.
    pub fn new(view: View) -> Self {
        let mut damage = Damage::new(view.width, view.height);
        damage.add_all();
        let image = Image::new(view.width, view.height);
        Self { image, damage, labels: Vec::new(), spare_texts: Vec::new(), view, memo: None }
    }

    /// What the frame is shown on. A resize makes a new frame.
    pub fn view(&self) -> View {
        self.view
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
    }

    /// Drops the memo, before another painter takes over the frame.
    pub fn forget(&mut self) {
        self.memo = None;
    }

    /// Draws smooth shapes, and returns the area that they damaged.
    pub fn paint(&mut self, draw: impl FnOnce(&mut Pen<'_>)) -> Rect {
        let mut pen = self.image.pen();
        draw(&mut pen);
        let touched = pen.touched();
        self.damage.add(touched);
        touched
    }

    /// Copies a rectangle back from a cached background.
    pub fn restore(&mut self, background: &Image, area: Rect) {
        self.image.copy_from(background, area);
        self.damage.add(area);
    }

    /// Takes away all labels.
    pub fn clear_labels(&mut self) {
        self.spare_texts.extend(self.labels.drain(..).map(|label| label.text));
    }

    /// Writes a line of text, `size` pixels high, from its top left corner, and returns the area
    /// damaged. In a coarse frame it becomes a [`Label`], and so must be written at every draw.
    pub fn text(&mut self, at: [f32; 2], size: f32, colour: u32, text: &str) -> Rect {
        if self.view.coarse {
            let (column, row) = (at[0].round() as i32, (at[1] / 2.0).round() as i32);
            let mut line = self.spare_texts.pop().unwrap_or_else(|| String::with_capacity(LINE));
            line.clear();
            line.extend(text::printable(text));
            self.labels.push(Label { column, row, colour, text: line });
            self.spare_texts.reserve(self.labels.len());
            return Rect::default();
        }
        let touched = self.image.text(at, size, colour, text);
        self.damage.add(touched);
        touched
    }
}
