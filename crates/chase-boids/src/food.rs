//! Crumbs that float until a runner touches them, or they sink.

use alloc::vec::Vec;

use glam::Vec2;
use sim_kit::{Rng, StateHasher, TICKS_PER_SECOND};

use crate::rules::Rules;

pub(crate) const MOST_CRUMBS: usize = 24;
const HANDFUL: usize = 6;
const FLOATS_FOR: u32 = 20 * TICKS_PER_SECOND;
// In the classic world.
const SPREAD: f32 = 34.0;
const SEEN_WITHIN: f32 = 520.0;

/// The oldest crumbs come first.
#[derive(Clone, Debug)]
pub(crate) struct Food {
    pub(crate) places: Vec<[f32; 2]>,
    ages: Vec<u32>,
}

impl Food {
    pub(crate) fn new() -> Self {
        Self { places: Vec::with_capacity(MOST_CRUMBS), ages: Vec::with_capacity(MOST_CRUMBS) }
    }

    pub(crate) fn drop_at(&mut self, at: Vec2, rules: &Rules, rng: &mut Rng) {
        let (low, high) = rules.bounds(2.0 * rules.start_radius);
        for _ in 0..HANDFUL {
            if self.places.len() == MOST_CRUMBS {
                self.remove(0);
            }
            let offset = Vec2::new(rng.unit() - rng.unit(), rng.unit() - rng.unit());
            self.places.push((at + offset * SPREAD * rules.zoom).clamp(low, high).into());
            self.ages.push(0);
        }
    }

    /// Lets a tick pass. `is_eaten` is asked about each crumb.
    pub(crate) fn advance(&mut self, mut is_eaten: impl FnMut(Vec2) -> bool) {
        for crumb in (0..self.places.len()).rev() {
            self.ages[crumb] += 1;
            if self.ages[crumb] > FLOATS_FOR || is_eaten(self.places[crumb].into()) {
                self.remove(crumb);
            }
        }
    }

    pub(crate) fn clear(&mut self) {
        self.places.clear();
        self.ages.clear();
    }

    fn remove(&mut self, crumb: usize) {
        self.places.remove(crumb);
        self.ages.remove(crumb);
    }

    /// The way from a place to the nearest crumb that can be seen from there.
    #[inline]
    pub(crate) fn seen_from(&self, place: Vec2, rules: &Rules) -> Option<Vec2> {
        let ways = self.places.iter().map(|&crumb| Vec2::from(crumb) - place);
        let nearest = ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        (nearest.length() < SEEN_WITHIN * rules.zoom).then_some(nearest)
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.ages.len() as u64);
        hasher.floats(self.places.as_flattened());
        self.ages.iter().for_each(|&age| hasher.unsigned(age));
    }
}
