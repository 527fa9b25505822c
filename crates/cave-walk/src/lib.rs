//! A hero is shut in a dark cave, and must find Alice and the way out.
//!
//! This crate holds the rules: the tunnel, collision, the choice of viewpoint, the lamps, the
//! monsters and an autopilot. It draws nothing.
//!
//! ```
//! use cave_walk::{Cave, Config, Event, Input};
//!
//! let mut config = Config::default();
//! config.length = 60;
//! let mut cave = Cave::new(&config, 7)?;
//! while !cave.events().iter().any(|event| matches!(event, Event::Escaped { .. })) {
//!     cave.step(&Input::default()); // Nobody at the keys, so the autopilot plays.
//! }
//! assert!(cave.state().alice.following);
//! # Ok::<(), cave_walk::ConfigError>(())
//! ```
//!
//! Lengths are in metres, and y is up in a right-handed frame. A heading `h` faces
//! `[sin h, 0, cos h]`, so turning left raises it.
//!
//! The same config, seed and inputs give the same run on every platform.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod alice;
mod assist;
mod body;
mod camera;
mod cave;
mod config;
mod event;
mod framing;
mod game;
mod generate;
mod heading;
mod hero;
mod input;
mod lamps;
mod mesh;
mod monster;
mod pilot;
mod placing;
mod rock;
mod route;
mod rules;
mod set_piece;
mod state;
mod survey;
mod tunnel;
mod view;
mod way_ahead;

pub use alice::Alice;
pub use camera::Camera;
pub use cave::Cave;
pub use config::{Config, Controls, Generator, Pilot, Transition, Up};
pub use event::Event;
pub use game::Phase;
pub use hero::{Action, Hero};
pub use input::Input;
pub use lamps::Lamp;
pub use mesh::Mesh;
pub use monster::{Monster, Mood};
pub use placing::Gem;
pub use set_piece::{SetPiece, Sight};
pub use sim_kit::{ConfigError, Simulation};
pub use state::State;
pub use tunnel::Tunnel;
pub use view::View;

/// The length of a tick in seconds.
const TICK: f32 = 1.0 / sim_kit::TICKS_PER_SECOND as f32;
