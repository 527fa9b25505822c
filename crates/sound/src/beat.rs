//! Beats and loudness from sound, by either of two methods.

mod comb;
mod learned;
mod pulse;

use comb::Comb;
use learned::{Learned, Timing};
pub use pulse::Pulse;

use crate::TICKS_PER_SECOND;

/// How the beat is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracking {
    /// Slides an even comb over the onsets. It needs drums, and knows nothing of bars.
    Comb,
    /// Asks a small trained network where in the beat and the bar each moment lies.
    Learned,
}

/// Finds the beat in a stream of stereo sound.
pub struct BeatTracker(Method);

enum Method {
    Comb(Box<Comb>),
    Learned(Box<Learned>),
}

impl BeatTracker {
    /// A tracker for sound of `rate` frames a second that is heard as it happens.
    pub fn live(rate: u32, tracking: Tracking) -> Self {
        Self::new(rate, tracking, Timing::Prompt)
    }

    /// A more accurate one, for sound that is heard [`Tracking::seconds_ahead`] before its time.
    pub fn ahead(rate: u32, tracking: Tracking) -> Self {
        Self::new(rate, tracking, Timing::Hindsight)
    }

    fn new(rate: u32, tracking: Tracking, timing: Timing) -> Self {
        Self(match tracking {
            Tracking::Comb => Method::Comb(Box::new(Comb::new(rate))),
            Tracking::Learned => Method::Learned(Box::new(Learned::new(rate, timing))),
        })
    }

    /// Takes the next left and right samples, between -1 and 1.
    pub fn hear(&mut self, frames: impl IntoIterator<Item = [f32; 2]>) {
        let tame = |sample: f32| if sample.is_finite() { sample.clamp(-8.0, 8.0) } else { 0.0 };
        let frames = frames.into_iter().map(|frame| frame.map(tame));
        match &mut self.0 {
            Method::Comb(comb) => comb.hear(frames.map(|[left, right]| (left + right) / 2.0)),
            Method::Learned(learned) => learned.hear(frames),
        }
    }

    /// The pulse at `seconds` into the sound, to be asked for once a tick. That moment may lie
    /// a few seconds before the end of what was heard, or a little after it.
    pub fn pulse(&mut self, seconds: f64) -> Pulse {
        match &mut self.0 {
            Method::Comb(comb) => comb.pulse(seconds),
            Method::Learned(learned) => learned.pulse(seconds),
        }
    }
}

impl Tracking {
    /// How far ahead of the dance a file should be heard.
    pub fn seconds_ahead(self) -> u64 {
        match self {
            Self::Comb => 3,
            Self::Learned => 8,
        }
    }

    /// How far ahead it is heard at a tick. That starts at a second, so that the first frame is
    /// not kept waiting, and grows by a few ticks each tick.
    pub fn ticks_ahead(self, tick: u64) -> u64 {
        (TICKS_PER_SECOND + 5 * tick).min(self.seconds_ahead() * TICKS_PER_SECOND)
    }
}
