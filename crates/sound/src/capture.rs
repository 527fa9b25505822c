//! Live sound as a device delivers it, and its pulse.

use std::time::{Duration, Instant};

use crate::{BeatTracker, Pulse};

/// After this long without samples, the microphone counts as silent.
const STALE: Duration = Duration::from_millis(500);
/// Sound reaches us, and a frame reaches the screen, about this late.
const LEAD: Duration = Duration::from_millis(20);

/// What the device has delivered. Samples are analysed as they come, and not kept.
#[derive(Default)]
pub(crate) struct Capture(Option<Take>);

struct Take {
    tracker: BeatTracker,
    rate: u32,
    samples: u64,
    delivered_at: Instant,
    asked_seconds: f64,
}

impl Capture {
    #[cfg_attr(not(feature = "devices"), allow(dead_code))]
    pub(crate) fn deliver(&mut self, samples: impl ExactSizeIterator<Item = f32>, rate: u32) {
        let now = Instant::now();
        self.0.take_if(|take| take.rate != rate);
        let take = self.0.get_or_insert_with(|| {
            let tracker = BeatTracker::new(rate);
            Take { tracker, rate, samples: 0, delivered_at: now, asked_seconds: 0.0 }
        });
        take.samples += samples.len() as u64;
        take.delivered_at = now;
        take.tracker.hear(samples.map(|sample| if sample.is_finite() { sample } else { 0.0 }));
    }

    pub(crate) fn pulse(&mut self, now: Instant) -> Pulse {
        self.0.take_if(|take| now - take.delivered_at > 4 * STALE);
        let Some(take) = self.0.as_mut().filter(|take| now - take.delivered_at < STALE) else {
            return Pulse::default();
        };
        let heard = take.samples as f64 / f64::from(take.rate);
        let present = heard + (now - take.delivered_at + LEAD).as_secs_f64();
        take.asked_seconds = take.asked_seconds.max(present);
        take.tracker.pulse(take.asked_seconds)
    }
}
