use std::time::Duration;

use host::Error;

/// Something that counts the time without input. It only listens: no other timer is disturbed.
pub(crate) trait IdleClock {
    /// What to call it, for a person.
    fn name(&self) -> &'static str;

    /// Drops any earlier count. It sends `Idle(number)` once there has been no input for `time`,
    /// which may have begun before this call, and then `Input(number)` at the first input.
    fn count(&mut self, time: Duration, number: u32) -> Result<(), Error>;
}

/// A time as the protocols take it.
pub(super) fn milliseconds(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX).max(1)
}
