use alloc::sync::Arc;
use core::ops::Range;

use serde::{Serialize, Serializer};
use sim_kit::math;

/// A lamp is on when it is within this many metres of the hero, along the tunnel.
pub(crate) const RANGE: f32 = 18.0;
const USUAL_SPACING: f32 = 9.0;
/// Progress is a whole number of these, and lamps lie half way between. So the hero is never
/// exactly on a switch, and the rule gives the same answer at any precision.
const GRAIN: f32 = 1.0 / 256.0;

/// `progress` as lamps and reports take it.
pub(crate) fn grained(progress: f32) -> f32 {
    math::round(progress / GRAIN) * GRAIN
}

/// One lamp.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lamp {
    /// Metres along the tunnel.
    pub at: f32,
    /// Whether it shines.
    pub on: bool,
}

/// The lamps, in order along the tunnel. They serialize as a list of [`Lamp`].
#[derive(Clone, Debug)]
pub struct Lamps {
    places: Arc<[f32]>,
    lit: Range<usize>,
}

impl Lamps {
    pub(crate) fn new(length: f32, count: Option<u32>) -> Self {
        let count = count.unwrap_or(((length / USUAL_SPACING) as u32).max(1));
        let place = |index| grained(length * (index as f32 + 0.5) / count as f32) + GRAIN / 2.0;
        let mut lamps = Self { places: (0..count).map(place).collect(), lit: 0..0 };
        lamps.pass_switches(0.0);
        lamps
    }

    /// Every lamp.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Lamp> {
        self.places
            .iter()
            .enumerate()
            .map(|(index, &at)| Lamp { at, on: self.lit.contains(&index) })
    }

    /// The indices of the lamps that are on.
    pub fn lit(&self) -> Range<usize> {
        self.lit.clone()
    }

    /// Throws each switch that lies between the last progress and this one. Only the lamps at
    /// the two ends of the lit stretch are looked at.
    pub(crate) fn pass_switches(&mut self, progress: f32) {
        self.lit.start = self.count_before(progress - RANGE, self.lit.start);
        self.lit.end = self.count_before(progress + RANGE, self.lit.end);
    }

    /// How many lamps come before `at`, found by stepping from the last answer.
    fn count_before(&self, at: f32, mut count: usize) -> usize {
        while self.places.get(count).is_some_and(|&ahead| ahead < at) {
            count += 1;
        }
        while count > 0 && self.places[count - 1] > at {
            count -= 1;
        }
        count
    }
}

impl Serialize for Lamps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
