//! A value for each of the latest frames.

use std::collections::VecDeque;

/// Twelve seconds: more than a file is heard ahead, and the beats just past.
const FRAMES: usize = 720;

pub(super) struct Recent<T> {
    values: VecDeque<T>,
    oldest: i64,
}

impl<T> Recent<T> {
    pub(super) fn new() -> Self {
        Self { values: VecDeque::with_capacity(FRAMES), oldest: 0 }
    }

    pub(super) fn push(&mut self, value: T) {
        if self.values.len() == FRAMES {
            self.values.pop_front();
            self.oldest += 1;
        }
        self.values.push_back(value);
    }

    /// The number of the latest frame, or -1 before the first.
    pub(super) fn newest(&self) -> i64 {
        self.oldest + self.values.len() as i64 - 1
    }

    pub(super) fn at(&self, frame: i64) -> Option<&T> {
        self.values.get(usize::try_from(frame.checked_sub(self.oldest)?).ok()?)
    }
}
