//! Telling a person at a terminal that long work is going on.

use std::io::{IsTerminal, Write, stderr};

/// A line on standard error, if that is a terminal. It wipes itself when dropped.
pub struct Progress {
    doing: &'static str,
    total: u64,
    shown: Option<u128>,
    wanted: bool,
}

impl Progress {
    /// For work of so many steps, with a word such as `exporting`.
    pub fn new(doing: &'static str, total: u64) -> Self {
        Self { doing, total: total.max(1), shown: None, wanted: stderr().is_terminal() }
    }

    /// Shows how many steps are done, as a percentage.
    pub fn show(&mut self, done: u64) {
        let percent = u128::from(done) * 100 / u128::from(self.total);
        if self.wanted && self.shown.replace(percent) != Some(percent) {
            let _ = write!(stderr(), "{} {percent:3}%\r", self.doing);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown.is_some() {
            let _ = write!(stderr(), "{:1$}\r", "", self.doing.len() + 5);
        }
    }
}
