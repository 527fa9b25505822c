//! Finding a program's questions in its output, and answering as a terminal would.

/// Ends every frame, once a terminal has answered it.
pub(super) const ASK_RECEIPT: &str = "\x1b[5n";
/// What a modern terminal answers: receipts, synchronized output, and its attributes.
pub(super) const ANSWERS: [(&str, &str); 3] =
    [(ASK_RECEIPT, "\x1b[0n"), ("\x1b[?2026$p", "\x1b[?2026;2$y"), ("\x1b[c", "\x1b[?62;22c")];

/// Counts a text in a stream that comes in pieces.
pub(super) struct Counter {
    text: &'static [u8],
    matched: usize,
    pub(super) count: usize,
}

impl Counter {
    /// The text's first byte must not come again in it.
    pub(super) fn new(text: &'static str) -> Self {
        Self { text: text.as_bytes(), matched: 0, count: 0 }
    }

    /// Gives the number of times that the text ends in this piece.
    pub(super) fn feed(&mut self, bytes: &[u8]) -> usize {
        let before = self.count;
        for &byte in bytes {
            let goes_on = byte == self.text[self.matched];
            self.matched = if goes_on { self.matched + 1 } else { (byte == self.text[0]).into() };
            if self.matched == self.text.len() {
                (self.matched, self.count) = (0, self.count + 1);
            }
        }
        self.count - before
    }
}

/// Gives a terminal's answers to each piece of output.
pub(super) fn answerer(
    answers: &[(&'static str, &'static str)],
) -> impl FnMut(&[u8]) -> String + use<> {
    let mut asked: Vec<_> = answers.iter().map(|pair| (Counter::new(pair.0), pair.1)).collect();
    move |bytes| {
        asked.iter_mut().map(|(counter, answer)| answer.repeat(counter.feed(bytes))).collect()
    }
}
