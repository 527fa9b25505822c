use std::time::Duration;

use sim_kit::TICKS_PER_SECOND;

const NANOS_PER_SECOND: u64 = 1_000_000_000;

/// Turns real time into whole ticks.
pub struct Clock {
    /// Time not yet spent, in billionths of a tick.
    owed: u64,
    most_at_once: u64,
}

impl Clock {
    /// A clock that keeps up with frames at this rate, and a little under it.
    pub fn new(frames_per_second: u32) -> Self {
        let most_at_once = u64::from(TICKS_PER_SECOND.div_ceil(frames_per_second.max(1))) + 4;
        // Starting mid-tick keeps a little jitter from turning 1, 1, 1 into 0, 2, 1.
        Self { owed: NANOS_PER_SECOND / 2, most_at_once }
    }

    /// The ticks now due. After a suspend or a stall, the lost time is dropped and not caught up.
    pub fn ticks_for(&mut self, elapsed: Duration) -> u64 {
        let nanos = elapsed.min(Duration::from_secs(2)).as_nanos() as u64;
        self.owed += nanos * u64::from(TICKS_PER_SECOND);
        let due = self.owed / NANOS_PER_SECOND;
        self.owed %= NANOS_PER_SECOND;
        due.min(self.most_at_once)
    }
}
