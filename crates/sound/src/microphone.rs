//! Live sound, tick by tick.

use std::time::Instant;

use crate::Pulse;
use crate::capture::Capture;
use crate::device::{self, Device};

/// The default microphone or line-in. It is open only while it is polled.
pub struct Microphone(Device<Capture>);

impl Microphone {
    /// Prepares to listen. The device is opened by the first poll.
    pub fn start() -> Self {
        Self(Device::start(Capture::default(), device::record))
    }

    /// The pulse of the present moment, to be polled once a tick.
    pub fn heard(&mut self) -> Pulse {
        self.0.poll().pulse(Instant::now())
    }

    /// Why nothing is heard. This is said once, however often the device fails.
    pub fn take_warning(&mut self) -> Option<String> {
        self.0.take_failure()
    }
}
