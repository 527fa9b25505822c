use alloc::vec::Vec;
use core::ops::Range;

use serde::Serialize;
use sim_kit::math;

/// A lamp is on when it is within this many metres of the hero, along the tunnel.
pub(crate) const RANGE: f32 = 18.0;
const USUAL_SPACING: f32 = 9.0;
/// Progress is a whole number of these, and lamps lie half way between. So the hero is never
/// exactly on a switch, and the rule gives the same answer at any precision.
const PROGRESS_STEP: f32 = 1.0 / 256.0;

/// `progress` as lamps and reports take it.
pub(crate) fn quantized(progress: f32) -> f32 {
    math::round(progress / PROGRESS_STEP) * PROGRESS_STEP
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

/// The lamps, in order along the tunnel, and the stretch of them that is lit.
#[derive(Clone, Debug)]
pub(crate) struct Lamps {
    pub(crate) all: Vec<Lamp>,
    lit: Range<usize>,
}

impl Lamps {
    pub(crate) fn new(length: f32, count: Option<u32>) -> Self {
        let count = count.unwrap_or(((length / USUAL_SPACING) as u32).max(1));
        let place =
            |index| quantized(length * (index as f32 + 0.5) / count as f32) + PROGRESS_STEP / 2.0;
        let all = (0..count).map(|index| Lamp { at: place(index), on: false }).collect();
        let mut lamps = Self { all, lit: 0..0 };
        lamps.pass_switches(0.0);
        lamps
    }

    /// Throws each switch that lies between the last progress and this one. Only the lamps at
    /// the two ends of the lit stretch are looked at.
    pub(crate) fn pass_switches(&mut self, progress: f32) {
        let Range { start, end } = self.lit;
        self.lit =
            self.count_before(progress - RANGE, start)..self.count_before(progress + RANGE, end);
        for (old, new) in [(start, self.lit.start), (end, self.lit.end)] {
            for index in old.min(new)..old.max(new) {
                self.all[index].on = self.lit.contains(&index);
            }
        }
    }

    /// How many lamps come before `at`, found by stepping from the last answer.
    fn count_before(&self, at: f32, mut count: usize) -> usize {
        while self.all.get(count).is_some_and(|ahead| ahead.at < at) {
            count += 1;
        }
        while count > 0 && self.all[count - 1].at > at {
            count -= 1;
        }
        count
    }
}
