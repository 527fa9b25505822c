use super::nowhere::{Nowhere, unavailable};
use crate::Error;

/// All that a scene learns of sound in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pulse {
    /// Whether a beat falls in this tick.
    pub beat: bool,
    /// How loud it is, from 0 to 1.
    pub loudness: f32,
    /// The beat's place in its bar, from 1; or 0 if there is none, or it is not known.
    pub in_bar: u8,
}

/// How the beat is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracking {
    /// From the drums, with no bars. It never changes, since hashes depend on it.
    Comb,
    /// By a trained network, which also counts the bars.
    Learned,
}

/// What is listened to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveSound {
    /// The microphone or line-in.
    Microphone,
    /// What the speakers play.
    Computer,
}

/// Music from a file. Where there are speakers they follow the ticks, until it is dropped.
pub trait Tune: Send {
    /// The sound of a tick. It is asked for each tick in turn, from 0, and depends only on the
    /// file and the tick.
    fn pulse(&mut self, tick: u64) -> Pulse;
}

/// Speakers and microphone.
pub trait Sound {
    /// Opens a music file, a folder or a playlist, to be played at a volume from 0 to 1.
    fn tune(&mut self, path: &str, _volume: f32, _: Tracking) -> Result<Box<dyn Tune>, Error> {
        Err(unavailable(path))
    }

    /// Listens until the next run begins. With no device, it warns and carries on.
    fn listen(&mut self, _: LiveSound, _: Tracking) {}

    /// What was heard in this tick, if there is a device. The player asks, and hands it to the scene as an
    /// [`Event::Heard`](crate::Event::Heard), so that recordings hold it.
    fn heard(&mut self) -> Option<Pulse> {
        None
    }
}

impl Sound for Nowhere {}
