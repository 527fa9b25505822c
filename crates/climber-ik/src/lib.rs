//! A figure climbs generated crags, hold by hold. It tires, leaps, falls and sometimes tops out.
//!
//! ```
//! use climber_ik::{Climber, Config, Input};
//!
//! let mut climber = Climber::new(&Config::default(), 7)?;
//! let start = climber.state().joints.pelvis[1];
//! for _ in 0..20 * 60 {
//!     climber.step(&Input::default());
//! }
//! assert!(climber.state().joints.pelvis[1] > start + 50.0);
//! # Ok::<(), climber_ik::ConfigError>(())
//! ```
//!
//! The inverse kinematics stand alone: [`Stance::solve`] takes two hands and two heels, and
//! gives the whole body, flat. [`Stance::balanced`] poses a body of any [`Proportions`] in three
//! dimensions, as a climber would hang.
//!
//! Units are those of the usual body, whose leg is 70 long; y is up, and the ground is at 0. The
//! figure is seen from behind, so its left is towards negative x. Only a route, a stature and an
//! arm span are given in centimetres: see [`CENTIMETRE`].
//!
//! The same config and seed give the same run on every platform.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod action;
mod balanced;
mod body;
mod climber;
mod config;
mod crag;
mod footing;
mod generator;
mod greedy;
mod memory;
mod path;
mod plan;
mod pose;
mod posture;
mod proportions;
mod route;
mod square;
mod stance;
mod state;

pub use body::{Joints, Limb};
pub use climber::Climber;
pub use config::{Config, Feet, Input, Planner, Posture, Rhythm};
pub use crag::{Hold, HoldKind, Shape};
pub use proportions::{CENTIMETRE, Proportions};
pub use route::RouteHold;
pub use sim_kit::{ConfigError, Simulation};
pub use stance::Stance;
pub use state::{Event, FallCause, Gesture, Grips, Phase, State};
