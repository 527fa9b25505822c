//! Music and live sound, as scenes see them.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use sound::{Decoder, Input, Listener};
use stage::outside::{LiveSound, Outside, Pulse, Sound, Tracking, Tune};

use super::Machine;
use crate::Error;
use crate::collection::Collection;
use crate::devices::Speakers;

struct Music {
    tune: sound::Tune,
    speakers: Arc<Speakers>,
}

impl Tune for Music {
    fn pulse(&mut self, tick: u64) -> Pulse {
        if let Some(why) = self.tune.take_warning() {
            self.speakers.trouble.get_or_init(|| why);
        }
        let hushed = self.speakers.hushed.load(Ordering::Relaxed);
        for_scene(if hushed { self.tune.pulse_unheard(tick) } else { self.tune.pulse(tick) })
    }
}

impl Sound for Machine {
    fn tune(
        &mut self,
        path: &str,
        volume: f32,
        tracking: Tracking,
    ) -> Result<Box<dyn Tune>, Error> {
        let file = Path::new(path);
        // A recording holds the beats, so it needs none of a folder's or a playlist's files.
        let decoder = match Collection::open(file, &self.devices.speakers)? {
            Some(collection) => Decoder::in_turn(collection),
            None if self.taken.as_first_release => Decoder::open_as_first_release(file),
            None => Decoder::open(file),
        };
        let decoder = decoder.map_err(|error| Error::input(error).at(path))?;
        if file.is_file() {
            self.depend_on(file);
        }
        let tune = match self.attended && !self.muted && volume > 0.0 {
            true => sound::Tune::heard(decoder, for_sound(tracking), volume),
            false => sound::Tune::silent(decoder, for_sound(tracking)),
        };
        self.devices.speakers.hushed.store(self.replay.is_some(), Ordering::Relaxed);
        Ok(Box::new(Music { tune, speakers: Arc::clone(&self.devices.speakers) }))
    }

    fn listen(&mut self, to: LiveSound, tracking: Tracking) {
        let input = match to {
            LiveSound::Microphone => Input::Microphone,
            LiveSound::Computer => Input::Computer,
        };
        self.taken.live_sound = Some((to, tracking));
        if self.attended {
            self.devices.listener = Some((input, Listener::start(input, for_sound(tracking))));
        }
    }

    fn heard(&mut self) -> Option<Pulse> {
        if self.replay.is_some() {
            return None;
        }
        self.devices.speakers.hushed.store(false, Ordering::Relaxed);
        // Devices open on threads of their own, so their failures are collected here, each tick.
        if let Some(warning) = self.devices.take_warning() {
            self.warn(Error::failure(warning));
        }
        self.devices.listener.as_mut()?.1.heard().map(for_scene)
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
