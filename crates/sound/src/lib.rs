//! Internal to idlewild: music files, beat tracking, speakers and microphone.
//!
//! A [`Tune`] turns a file into one [`Pulse`] for each tick, and can play along through the
//! speakers. A [`Microphone`] does the same for live sound.

mod beat;
mod capture;
mod decode;
mod device;
mod error;
mod library;
mod microphone;
mod playback;
mod tune;

pub use beat::{BeatTracker, Pulse};
pub use decode::{Decoder, Frame};
pub use error::Error;
pub use microphone::Microphone;
pub use tune::Tune;

const TICKS_PER_SECOND: u64 = 60;
