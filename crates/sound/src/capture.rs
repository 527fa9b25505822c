//! Live sound as a device delivers it, and its pulse.

use std::time::{Duration, Instant};

use crate::{BeatTracker, Pulse, Tracking};

/// After this long without samples, the microphone counts as silent.
const STALE: Duration = Duration::from_millis(500);
/// Sound reaches us, and a frame reaches the screen, about this late.
const LEAD: Duration = Duration::from_millis(20);

/// What the device has delivered. Samples are analysed as they come, and not kept.
pub(crate) struct Capture {
    tracking: Tracking,
    stream: Option<LiveStream>,
}

struct LiveStream {
    tracker: BeatTracker,
    rate: u32,
    frames: u64,
    delivered_at: Instant,
    asked_seconds: f64,
}

impl Capture {
    pub(crate) fn new(tracking: Tracking) -> Self {
        Self { tracking, stream: None }
    }

    #[cfg_attr(not(feature = "devices"), allow(dead_code))]
    pub(crate) fn deliver(&mut self, frames: impl ExactSizeIterator<Item = [f32; 2]>, rate: u32) {
        let now = Instant::now();
        self.stream.take_if(|stream| stream.rate != rate);
        let stream = self.stream.get_or_insert_with(|| {
            let tracker = BeatTracker::live(rate, self.tracking);
            LiveStream { tracker, rate, frames: 0, delivered_at: now, asked_seconds: 0.0 }
        });
        stream.frames += frames.len() as u64;
        stream.delivered_at = now;
        stream.tracker.hear(frames);
    }

    pub(crate) fn pulse(&mut self, now: Instant) -> Option<Pulse> {
        self.stream.take_if(|stream| now - stream.delivered_at > 4 * STALE);
        let stream = self.stream.as_mut().filter(|stream| now - stream.delivered_at < STALE)?;
        let heard = stream.frames as f64 / f64::from(stream.rate);
        let present = heard + (now - stream.delivered_at + LEAD).as_secs_f64();
        stream.asked_seconds = stream.asked_seconds.max(present);
        Some(stream.tracker.pulse(stream.asked_seconds))
    }
}
