//! Live sound, tick by tick.

use std::time::Instant;

use crate::capture::Capture;
use crate::device::{self, Device};
use crate::{Pulse, Tracking};

/// What is listened to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The default microphone or line-in.
    Microphone,
    /// What the default speakers play. Where that cannot be had, nothing is heard.
    Computer,
}

/// A source of live sound. It is open only while it is polled.
pub struct Listener(Device<Capture>);

impl Listener {
    /// Prepares to listen. The device is opened by the first poll.
    pub fn start(input: Input, tracking: Tracking) -> Self {
        let serve = match input {
            Input::Microphone => device::record,
            Input::Computer => device::overhear,
        };
        Self(Device::start(Capture::new(tracking), serve))
    }

    /// The pulse of the present moment, to be polled once a tick. None means that there is no
    /// device; one that only delivers nothing, as idle speakers may, is silent.
    pub fn heard(&mut self) -> Option<Pulse> {
        let pulse = self.0.poll().pulse(Instant::now());
        pulse.or_else(|| (!self.0.has_failed()).then(Pulse::default))
    }

    /// Why nothing is heard. This is said once, however often the device fails.
    pub fn take_warning(&mut self) -> Option<String> {
        self.0.take_failure()
    }
}
