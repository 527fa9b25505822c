use crate::{Colour, text};

/// The bytes that a label has room for from the start, so that it seldom has to grow.
const LINE: usize = 128;

/// Text for a terminal to write as text, over a coarse frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The character cell where it starts, which may be off the screen.
    pub column: i32,
    /// The row of character cells.
    pub row: i32,
    /// Its colour.
    pub colour: Colour,
    /// The text, free of control characters.
    pub text: String,
}

/// The text over a coarse frame.
#[derive(Default)]
pub struct Labels {
    /// In the order of writing.
    pub shown: Vec<Label>,
    /// The texts of past labels, kept for their memory.
    spare_texts: Vec<String>,
}

impl Labels {
    /// Takes them all away.
    pub fn clear(&mut self) {
        self.spare_texts.extend(self.shown.drain(..).map(|label| label.text));
    }

    /// Adds one whose top left corner is nearest to a pixel.
    pub(crate) fn add(&mut self, at: [f32; 2], colour: Colour, text: &str) {
        let (column, row) = (at[0].round() as i32, (at[1] / 2.0).round() as i32);
        let mut line = self.spare_texts.pop().unwrap_or_else(|| String::with_capacity(LINE));
        line.clear();
        line.extend(text::printable(text));
        self.shown.push(Label { column, row, colour, text: line });
        self.spare_texts.reserve(self.shown.len());
    }
}
