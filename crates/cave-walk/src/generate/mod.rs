//! Making a cave from a seed.

mod caverns;
mod noise;
mod sheet;
mod tube;

use sim_kit::Rng;

use crate::{Generator, Tunnel};

/// A cave whose exit is `length` metres from its start.
pub(crate) fn generate(generator: Generator, length: u32, has_logs: bool, rng: &mut Rng) -> Tunnel {
    match generator {
        Generator::Tube => tube::generate(length, has_logs, rng),
        Generator::Caverns => caverns::generate(length, has_logs, rng),
    }
}
