//! Bugs eat a picture, breed, starve and are thinned out, until it is black.
//!
//! ```
//! use pixel_bugs::{Colony, Config, Input, Picture};
//!
//! let mut config = Config::default();
//! config.picture = Picture::from_fn(160, 90, |x, y| [x as u8, y as u8, 255])?;
//! config.sustenance = 40;
//! let mut colony = Colony::new(&config, 7)?;
//! for _ in 0..600 {
//!     colony.step(&Input::default());
//! }
//! let state = colony.state();
//! assert!(state.population > 1 && state.eaten_fraction > 0.0);
//! # Ok::<(), pixel_bugs::ConfigError>(())
//! ```
//!
//! Positions are a cell's column and row, from the top left. The picture wraps round at its edges.
//!
//! The same config and seed give the same run on every platform. Two optional features speed up a
//! large colony and change no result: `threads` and `simd`. Both need `std`.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod bug;
mod colony;
mod config;
mod event;
mod field;
mod food;
mod pace;
mod parallel;
mod picture;
mod round;
mod state;
mod swarm;
mod sweep;
mod turns;

pub use colony::{Colony, Input};
pub use config::{After, Config, Seeding};
pub use event::Event;
pub use picture::Picture;
pub use sim_kit::{ConfigError, Simulation};
pub use state::{Bug, State};
