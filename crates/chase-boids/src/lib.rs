//! A game of chase: runners mill about until one is singled out, and all the others go after it.
//!
//! ```
//! use chase_boids::{Chase, Config, Event, Input};
//!
//! let mut config = Config::default();
//! config.runners = Some(12);
//! let mut chase = Chase::new(&config, 7)?;
//!
//! let mut catches = 0;
//! for _ in 0..60 * 60 {
//!     chase.step(&Input::default());
//!     catches += chase.events().iter().filter(|e| matches!(e, Event::Catch { .. })).count();
//! }
//! assert!(catches >= 3);
//! assert_eq!(chase.state().runners.len(), 12);
//! # Ok::<(), chase_boids::ConfigError>(())
//! ```
//!
//! The world is about 1280 by 720 units, or more for a crowd, with the origin at a corner.
//!
//! The same config, seed and inputs give the same run on every platform. Two optional features
//! speed up a large crowd and change no result: `threads` and `simd`. Both need `std`.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod chase;
mod config;
mod escapist;
mod flow_field;
mod food;
mod jitter;
mod motion;
mod neighbours;
mod parallel;
mod player;
mod rules;
mod state;
mod steering;
mod swimming;

pub use chase::Chase;
pub use config::{Config, Input, Preset, Steering};
#[doc(hidden)]
pub use neighbours::Neighbours;
pub use sim_kit::{ConfigError, Simulation};
pub use state::{Event, Mood, Play, Role, Runner, State};
