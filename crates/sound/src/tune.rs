//! Music, tick by tick.

use std::time::Instant;

use crate::device::{self, Device};
use crate::frame::{self, Mono};
use crate::playback::Playback;
use crate::{BeatTracker, Decoder, Pulse, TICKS_PER_SECOND, Tracking};

/// Music that repeats for ever. Dropping it stops the sound.
pub struct Tune {
    decoder: Decoder,
    mono: Mono,
    tracking: Tracking,
    tracker: BeatTracker,
    speakers: Option<Device<Playback>>,
    frames_decoded: u64,
    next_tick: u64,
    pulse: Pulse,
}

impl Tune {
    /// Music that makes no sound.
    pub fn silent(decoder: Decoder, tracking: Tracking) -> Self {
        Self {
            tracker: BeatTracker::ahead(decoder.rate(), tracking),
            decoder,
            mono: Mono::default(),
            tracking,
            speakers: None,
            frames_decoded: 0,
            next_tick: 0,
            pulse: Pulse::default(),
        }
    }

    /// Music that is also heard, at a `volume` from 0 to 1, for as long as ticks come.
    pub fn heard(decoder: Decoder, tracking: Tracking, volume: f32) -> Self {
        let playback = Playback::new(decoder.rate(), volume);
        Self {
            speakers: Some(Device::start(playback, device::play)),
            ..Self::silent(decoder, tracking)
        }
    }

    /// The pulse `tick` sixtieths of a second into the music. Ticks must not go back. It depends
    /// on the file and the tick alone, and never on the speakers or the clock.
    pub fn pulse(&mut self, tick: u64) -> Pulse {
        let pulse = self.pulse_unheard(tick);
        if let Some(speakers) = &self.speakers {
            speakers.poll().cue(self.frame_at(tick), Instant::now());
        }
        pulse
    }

    /// Like [`Tune::pulse`], for winding forward: the speakers are left alone.
    pub fn pulse_unheard(&mut self, tick: u64) -> Pulse {
        while self.next_tick <= tick {
            let now = self.next_tick;
            self.decode_until(self.frame_at(now + self.tracking.ticks_ahead(now)));
            self.pulse = self.tracker.pulse(now as f64 / TICKS_PER_SECOND as f64);
            if let Some(speakers) = &self.speakers {
                speakers.state().forget_before(self.frame_at(now));
            }
            self.next_tick += 1;
        }
        self.pulse
    }

    /// Why the speakers are silent. This is said once, however often they fail.
    pub fn take_warning(&mut self) -> Option<String> {
        self.speakers.as_mut()?.take_failure()
    }

    fn frame_at(&self, tick: u64) -> u64 {
        tick * u64::from(self.decoder.rate()) / TICKS_PER_SECOND
    }

    fn decode_until(&mut self, frame: u64) {
        while self.frames_decoded < frame {
            let only_adds = self.decoder.is_as_first_release;
            let block = self.decoder.next_block();
            self.frames_decoded += block.len() as u64;
            if self.tracking == Tracking::Comb {
                let sign = if only_adds { 1.0 } else { self.mono.sign(block) };
                self.tracker.hear(block.iter().map(|&both| [frame::sum(both, sign); 2]));
            } else {
                self.tracker.hear(block.iter().map(|both| both.map(|it| f32::from(it) / 32768.0)));
            }
            if let Some(speakers) = &self.speakers {
                speakers.state().extend(block);
            }
        }
    }
}
