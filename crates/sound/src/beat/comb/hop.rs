//! The tracker's unit of time, and what is measured in each.

use crate::TICKS_PER_SECOND;

const HOPS_PER_TICK: u64 = 2;
pub(super) const HOPS_PER_SECOND: usize = (HOPS_PER_TICK * TICKS_PER_SECOND) as usize;

#[derive(Clone, Copy, Default)]
pub(super) struct Hop {
    /// Rises in compressed level, in which quiet notes count too: good for the tempo.
    pub(super) change: f32,
    /// Rises in plain level, in which a kick or a snare dwarfs a hi-hat: good for the beat.
    pub(super) accent: f32,
    /// Mean square, rising quickly and falling slowly.
    pub(super) power: f32,
    pub(super) audible: bool,
}
