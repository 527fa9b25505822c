//! The pattern that ripples make of light.

use glam::Vec2;
use raster::curves::{positive, sine};

/// The net of light that ripples throw on a bed, from 0 to 1. It repeats with each unit, which
/// holds about five meshes across.
#[inline(always)]
pub(super) fn caustics(at: Vec2) -> f32 {
    let x = at.x + 0.04 * sine(at.y * 3.0 + at.x);
    let y = at.y + 0.04 * sine(at.x * 2.0 - at.y);
    let (first, second, third) = (sine(x * 3.0), sine(y * 3.0 - x), sine(y * 2.0 + x * 2.0));
    // Three sets of crests part the bed into cells, and light gathers where the highest two meet.
    let (high, low) = if first > second { (first, second) } else { (second, first) };
    let gap = (high - if low > third { low } else { third }).abs();
    let line = positive(1.0 - gap * 0.9);
    line * line * line * line
}
