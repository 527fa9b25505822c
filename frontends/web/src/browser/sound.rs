//! Finds the beat in sound that the browser has decoded or heard. The script does the playing.

use std::sync::Arc;

use serde_json::json;
use sound::BeatTracker;
use stage::outside::{LiveSound, Outside, Pulse, Sound, Tracking, Tune};
use stage::{Error, TICKS_PER_SECOND};

use super::Browser;
use super::files::{File, Form};

/// A browser decodes a tune whole, and this much takes 600 MB.
const MOST_SECONDS: u64 = 20 * 60;
const TICKS: u64 = TICKS_PER_SECOND as u64;

/// Music that repeats for ever.
struct Music {
    samples: Arc<Vec<u8>>,
    rate: u32,
    tracking: sound::Tracking,
    tracker: BeatTracker,
    frames_heard: u64,
}

fn frames(samples: &[u8]) -> &[[u8; 4]] {
    samples.as_chunks().0
}

fn levels(frame: [u8; 4]) -> [f32; 2] {
    bytemuck::must_cast::<_, [i16; 2]>(frame).map(|side| f32::from(side) / 32768.0)
}

impl Tune for Music {
    fn pulse(&mut self, tick: u64) -> Pulse {
        let until = (tick + self.tracking.ticks_ahead(tick)) * u64::from(self.rate) / TICKS;
        let (frames, from) = (frames(&self.samples), self.frames_heard);
        self.tracker
            .hear((from..until).map(|at| levels(frames[(at % frames.len() as u64) as usize])));
        self.frames_heard = until.max(from);
        for_scene(self.tracker.pulse(tick as f64 / TICKS as f64))
    }
}

/// The microphone. It has a tracker from when its rate is known.
pub(super) struct Listener {
    tracking: sound::Tracking,
    tracker: Option<BeatTracker>,
    heard_seconds: f64,
    asked_seconds: f64,
}

impl Browser {
    pub(crate) fn hear(&mut self, rate: u32, samples: &[u8]) {
        let Some(listener) = &mut self.own.listener else { return };
        let tracker =
            listener.tracker.get_or_insert_with(|| BeatTracker::live(rate, listener.tracking));
        tracker.hear(frames(samples).iter().map(|&frame| levels(frame)));
        listener.heard_seconds += frames(samples).len() as f64 / f64::from(rate);
    }
}

impl Sound for Browser {
    fn tune(
        &mut self,
        path: &str,
        volume: f32,
        tracking: Tracking,
    ) -> Result<Box<dyn Tune>, Error> {
        let (samples, rate) = match self.files.get(path, Form::Tune, MOST_SECONDS)? {
            File::Tune(samples, rate) if !frames(samples).is_empty() => (samples.clone(), *rate),
            _ => return Err(Error::input("it holds no sound").at(path)),
        };
        self.errands.push(json!(["play", path, volume]));
        let tracking = for_sound(tracking);
        let tracker = BeatTracker::ahead(rate, tracking);
        Ok(Box::new(Music { samples, rate, tracking, tracker, frames_heard: 0 }))
    }

    fn listen(&mut self, to: LiveSound, tracking: Tracking) {
        if to == LiveSound::Computer {
            let cause = "a page cannot hear what the computer plays; use the microphone or a file";
            return self.warn(Error::failure(cause));
        }
        self.errands.push(json!(["listen"]));
        let tracking = for_sound(tracking);
        self.own.listener =
            Some(Listener { tracking, tracker: None, heard_seconds: 0.0, asked_seconds: 0.0 });
    }

    fn heard(&mut self) -> Option<Pulse> {
        let Listener { tracker, heard_seconds, asked_seconds, .. } = self.own.listener.as_mut()?;
        let tracker = tracker.as_mut()?;
        // Samples come in bursts, and ticks evenly, a little ahead of them.
        let next = *asked_seconds + 1.0 / TICKS as f64;
        *asked_seconds = next.clamp(*heard_seconds, *heard_seconds + 0.06);
        Some(for_scene(tracker.pulse(*asked_seconds)))
    }
}

fn for_scene(sound::Pulse { beat, loudness, in_bar }: sound::Pulse) -> Pulse {
    Pulse { beat, loudness, in_bar }
}

fn for_sound(tracking: Tracking) -> sound::Tracking {
    match tracking {
        Tracking::Comb => sound::Tracking::Comb,
        Tracking::Learned => sound::Tracking::Learned,
    }
}
