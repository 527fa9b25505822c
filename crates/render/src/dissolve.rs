//! The one way in which a picture gives way to the next.

use raster::colour::Weight;
use raster::{Image, Rect};
use sim_kit::math;

/// How long it takes.
pub(crate) const TICKS: u64 = 240;
/// Every pixel changes, so it moves on only this often.
const STEP_TICKS: u64 = 4;

/// How much of the new picture shows, so many ticks after it began to.
pub(crate) fn weight(age: u64) -> Weight {
    Weight::of(math::ease((age.min(TICKS) / STEP_TICKS * STEP_TICKS) as f32 / TICKS as f32))
}

/// A picture, and the one that it is taking over from.
#[derive(Clone, Copy)]
pub(crate) struct Dissolve<'a> {
    pub(crate) from: Option<&'a Image>,
    pub(crate) to: &'a Image,
    pub(crate) weight: Weight,
}

impl Dissolve<'_> {
    /// Puts an area of it in an image.
    pub(crate) fn show(self, image: &mut Image, area: Rect) {
        let from = self.from.filter(|_| self.weight < Weight::FULL);
        image.copy_from(from.unwrap_or(self.to), area);
        from.inspect(|_| image.blend_with(self.to, area, self.weight));
    }
}
