//! Music and the microphone, as scenes see them.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use sound::Microphone;
use stage::outside::{Outside, Pulse, Sound, Tune};

use crate::{Error, Machine};

/// The sound devices of the current run.
#[derive(Default)]
pub(crate) struct Devices {
    microphone: Option<Microphone>,
    /// Why the speakers are silent. The scene holds the tune, which leaves word here.
    speaker_trouble: Arc<OnceLock<String>>,
    warned_of_speakers: bool,
}

impl Devices {
    pub(crate) fn stop_listening(&mut self) {
        self.microphone = None;
    }

    fn take_warning(&mut self) -> Option<String> {
        if let Some(why) = self.speaker_trouble.get()
            && !std::mem::replace(&mut self.warned_of_speakers, true)
        {
            return Some(format!("no sound device, so the music is silent ({why})"));
        }
        let why = self.microphone.as_mut()?.take_warning()?;
        Some(format!("no microphone to listen to ({why})"))
    }
}

struct Music {
    tune: sound::Tune,
    speaker_trouble: Arc<OnceLock<String>>,
}

impl Tune for Music {
    fn pulse(&mut self, tick: u64) -> Pulse {
        if let Some(why) = self.tune.take_warning() {
            self.speaker_trouble.get_or_init(|| why);
        }
        for_scene(self.tune.pulse(tick))
    }
}

impl Machine {
    fn may_use_devices(&self) -> bool {
        self.attended && !self.replaying
    }
}

impl Sound for Machine {
    fn tune(&mut self, path: &str, volume: f32) -> Result<Box<dyn Tune>, Error> {
        let file = Path::new(path);
        let tune = if self.may_use_devices() && volume > 0.0 {
            sound::Tune::play(file, volume)
        } else {
            sound::Tune::open(file)
        };
        let tune = tune.map_err(|error| Error::input(error).at(path))?;
        self.depend_on(file);
        Ok(Box::new(Music { tune, speaker_trouble: Arc::clone(&self.devices.speaker_trouble) }))
    }

    fn listen(&mut self) {
        if self.may_use_devices() {
            self.devices.microphone = Some(Microphone::start());
        }
    }

    fn heard(&mut self) -> Option<Pulse> {
        // Devices open on threads of their own, so their failures are collected here, each tick.
        if let Some(warning) = self.devices.take_warning() {
            self.warn(Error::failure(warning));
        }
        self.devices.microphone.as_mut().map(|microphone| for_scene(microphone.heard()))
    }
}

fn for_scene(sound::Pulse { beat, loudness }: sound::Pulse) -> Pulse {
    Pulse { beat, loudness }
}
