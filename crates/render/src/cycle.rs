//! Motions that repeat. They stay exact however long a scene runs.

use sim_kit::math;

/// An angle that goes once round in `ticks`.
pub(crate) fn turning(tick: u64, ticks: u32) -> f32 {
    (tick % u64::from(ticks)) as f32 / ticks as f32 * std::f32::consts::TAU
}

/// A sine with a period of `ticks`.
pub(crate) fn wave(tick: u64, ticks: u32, phase: f32) -> f32 {
    math::sin(turning(tick, ticks) + phase)
}
