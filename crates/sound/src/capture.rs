//! Live sound as a device delivers it, and its pulse.

use std::time::{Duration, Instant};

use crate::{BeatTracker, Pulse};

/// After this long without samples, the microphone counts as silent.
const STALE: Duration = Duration::from_millis(500);
/// Sound reaches us, and a frame reaches the screen, about this late.
const LEAD: Duration = Duration::from_millis(20);

/// What the device has delivered. Samples are analysed as they come, and not kept.
#[derive(Default)]
pub(crate) struct Capture(Option<LiveStream>);

struct LiveStream {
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
        self.0.take_if(|stream| stream.rate != rate);
        let stream = self.0.get_or_insert_with(|| {
            let tracker = BeatTracker::new(rate);
            LiveStream { tracker, rate, samples: 0, delivered_at: now, asked_seconds: 0.0 }
        });
        stream.samples += samples.len() as u64;
        stream.delivered_at = now;
        stream.tracker.hear(samples.map(|sample| if sample.is_finite() { sample } else { 0.0 }));
    }

    pub(crate) fn pulse(&mut self, now: Instant) -> Pulse {
        self.0.take_if(|stream| now - stream.delivered_at > 4 * STALE);
        let Some(stream) = self.0.as_mut().filter(|stream| now - stream.delivered_at < STALE)
        else {
            return Pulse::default();
        };
        let heard = stream.samples as f64 / f64::from(stream.rate);
        let present = heard + (now - stream.delivered_at + LEAD).as_secs_f64();
        stream.asked_seconds = stream.asked_seconds.max(present);
        stream.tracker.pulse(stream.asked_seconds)
    }
}
