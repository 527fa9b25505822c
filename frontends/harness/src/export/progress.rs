use std::io::{IsTerminal, Write, stderr};

/// A percentage on standard error, if that is a terminal. It wipes itself when dropped.
pub(super) struct Progress {
    total: u64,
    shown: Option<u128>,
    wanted: bool,
}

impl Progress {
    pub(super) fn new(total: u64) -> Self {
        Self { total, shown: None, wanted: stderr().is_terminal() }
    }

    pub(super) fn show(&mut self, done: u64) {
        let percent = u128::from(done) * 100 / u128::from(self.total);
        if self.wanted && self.shown.replace(percent) != Some(percent) {
            let _ = write!(stderr(), "exporting {percent:3}%\r");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown.is_some() {
            let _ = write!(stderr(), "{:14}\r", "");
        }
    }
}
