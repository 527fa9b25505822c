//! Which place, and which time of evening, comes next.

use sim_kit::Rng;

/// An index into each of two lists of these lengths. Both start at random and move on with `turn`,
/// so if the lengths have no common factor, every pair comes before any comes again.
pub(crate) fn in_turn(lengths: [usize; 2], turn: u64, mut rng: Rng) -> [usize; 2] {
    lengths.map(|count| ((u64::from(rng.below(count as u32)) + turn) % count as u64) as usize)
}
