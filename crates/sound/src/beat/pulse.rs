//! What a tracker says of each tick.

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
    /// and always under [`Tracking::Comb`](crate::Tracking::Comb).
    pub in_bar: u8,
}

pub(super) fn loudness(power: f32) -> f32 {
    let decibels = 10.0 * libm::log10f(power.max(1e-12));
    (((decibels - SILENT_DB) / (LOUD_DB - SILENT_DB)).clamp(0.0, 1.0) * 64.0).round() / 64.0
}
