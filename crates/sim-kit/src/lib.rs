//! What idlewild's simulations share.
//!
//! Every core implements [`Simulation`], so one function can drive any of them:
//!
//! ```
//! use sim_kit::{Simulation, TICKS_PER_SECOND};
//!
//! /// The hash after a minute with nobody at the controls.
//! fn hash_after_a_minute<S: Simulation>(config: &S::Config, seed: u64) -> Option<u64> {
//!     let mut simulation = S::new(config, seed).ok()?;
//!     for _ in 0..60 * TICKS_PER_SECOND {
//!         simulation.step(&S::Input::default());
//!     }
//!     Some(simulation.state_hash())
//! }
//! ```
//!
//! The rest is what makes that hash the same on every platform: a generator ([`Rng`]), a hash
//! ([`StateHasher`]) and [`math`] functions that owe nothing to the system they run on.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod hash;
mod input;
pub mod math;
mod rng;
pub mod settings;
mod simulation;

pub use hash::StateHasher;
pub use rng::Rng;
pub use settings::ConfigError;
pub use simulation::Simulation;

/// How many steps make a second of any simulation.
pub const TICKS_PER_SECOND: u32 = 60;
