//! Beats and loudness from sound, by either of two methods.

mod comb;
mod learned;

use comb::Comb;
use learned::{Learned, Timing};

/// Loudness is 0 at this level, in decibels below full scale, and 1 at the next.
const SILENT_DB: f32 = -55.0;
const LOUD_DB: f32 = -12.0;

/// What the dance is told about one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pulse {
    /// Whether a beat falls on this tick.
    pub beat: bool,
    /// From 0 (silence) to 1, in steps of 1/64.
    pub loudness: f32,
    /// The beat's place in its bar, from 1 at the downbeat. It is 0 on a tick without a beat,
    /// and always under [`Tracking::Comb`].
    pub in_bar: u8,
}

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
}

fn loudness(power: f32) -> f32 {
    let decibels = 10.0 * libm::log10f(power.max(1e-12));
    (((decibels - SILENT_DB) / (LOUD_DB - SILENT_DB)).clamp(0.0, 1.0) * 64.0).round() / 64.0
}
