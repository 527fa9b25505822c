//! The one way in which a picture gives way to the next.

use raster::colour::Weight;
use sim_kit::math;

/// How long it takes.
pub(crate) const TICKS: u64 = 240;
/// Every pixel changes, so it moves on only this often.
const STEP_TICKS: u64 = 4;

/// How much of the new picture shows, so many ticks after it began to.
pub(crate) fn weight(age: u64) -> Weight {
    Weight::of(math::ease((age.min(TICKS) / STEP_TICKS * STEP_TICKS) as f32 / TICKS as f32))
}
