//! The speakers and the microphone.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};

use sound::{Input, Listener};

use crate::Error;

/// The sound devices of the current run.
#[derive(Default)]
pub(crate) struct Devices {
    pub(crate) listener: Option<(Input, Listener)>,
    pub(crate) speakers: Arc<Speakers>,
    warned_of_speakers: bool,
}

/// What the machine shares with a tune, which the scene holds.
#[derive(Default)]
pub(crate) struct Speakers {
    /// Set during a replay. The music is heard once the run carries on from there.
    pub(crate) hushed: AtomicBool,
    pub(crate) trouble: OnceLock<String>,
    /// The files of a folder or a playlist that could not be played.
    pub(crate) skipped: Mutex<Vec<Error>>,
}

impl Speakers {
    pub(crate) fn take_skipped(&self) -> Vec<Error> {
        self.skipped.lock().map(|mut skipped| std::mem::take(&mut *skipped)).unwrap_or_default()
    }
}

impl Devices {
    pub(crate) fn take_warning(&mut self) -> Option<String> {
        if let Some(why) = self.speakers.trouble.get()
            && !std::mem::replace(&mut self.warned_of_speakers, true)
        {
            return Some(format!("no sound device, so the music is silent ({why})"));
        }
        let (input, listener) = self.listener.as_mut()?;
        let why = listener.take_warning()?;
        Some(match input {
            Input::Microphone => format!("no microphone to listen to ({why})"),
            Input::Computer => format!("cannot hear what the computer plays ({why})"),
        })
    }
}
