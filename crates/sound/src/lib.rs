//! Internal to idlewild: music files, beat tracking, speakers and microphone.
//!
//! A [`BeatTracker`] turns samples into one [`Pulse`] for each tick. With the `native` feature, a
//! `Tune` does so for a file, and can play along through the speakers, and a `Listener` does so
//! for live sound.

mod beat;
#[cfg(feature = "native")]
mod capture;
#[cfg(feature = "native")]
mod decode;
#[cfg(feature = "native")]
mod device;
#[cfg(feature = "native")]
mod error;
#[cfg(feature = "native")]
mod frame;
#[cfg(feature = "native")]
mod library;
#[cfg(feature = "native")]
mod listener;
#[cfg(feature = "native")]
mod playback;
#[cfg(feature = "native")]
mod resample;
#[cfg(feature = "native")]
mod tune;

pub use beat::{BeatTracker, Pulse, Tracking};
#[cfg(feature = "native")]
pub use decode::{Decoder, Programme, is_music};
#[cfg(feature = "native")]
pub use error::Error;
#[cfg(feature = "native")]
pub use frame::Frame;
#[cfg(feature = "native")]
pub use listener::{Input, Listener};
#[cfg(feature = "native")]
pub use tune::Tune;

const TICKS_PER_SECOND: u64 = 60;
