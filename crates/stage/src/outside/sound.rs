use super::nowhere::{Nowhere, unavailable};
use crate::Error;

/// All that a scene learns of sound in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pulse {
    /// Whether a beat falls in this tick.
    pub beat: bool,
    /// How loud it is, from 0 to 1.
    pub loudness: f32,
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
    fn tune(&mut self, path: &str, _volume: f32) -> Result<Box<dyn Tune>, Error> {
        Err(unavailable(path))
    }

    /// Opens the microphone, until the next run begins. With none, it warns and carries on.
    fn listen(&mut self) {}

    /// What the microphone heard in this tick. The player asks, and hands it to the scene as an
    /// [`Event::Heard`](crate::Event::Heard), so that recordings hold it.
    fn heard(&mut self) -> Option<Pulse> {
        None
    }
}

impl Sound for Nowhere {}
