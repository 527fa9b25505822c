//! How one pond gives way to the next.

use raster::colour::Weight;
use sim_kit::{Rng, TICKS_PER_SECOND};

use crate::dissolve;
use crate::escapist::palette::Palette;

/// How long a pond stays.
pub(in crate::escapist) const STAY: u32 = 240 * TICKS_PER_SECOND;
/// The next one is drawn over this many ticks, before it is needed.
const DRAWING_TICKS: u32 = 4 * TICKS_PER_SECOND;

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) seed: u64,
    pub(super) palette: Palette,
}

impl Site {
    fn after(last: Option<&Self>, rng: &mut Rng) -> Self {
        Self { palette: Palette::pick(last.map(|last| &last.palette), rng), seed: rng.next_u64() }
    }
}

/// Which pond there is.
pub(in crate::escapist) struct Pond {
    pub(super) site: Site,
    /// The one before, while it dissolves.
    pub(super) leaving: Option<Site>,
    next: Site,
    age: u32,
}

impl Pond {
    pub(in crate::escapist) fn new(rng: &mut Rng) -> Self {
        let site = Site::after(None, rng);
        Self { site, leaving: None, next: Site::after(Some(&site), rng), age: 0 }
    }

    /// Starts to dissolve into the next pond, unless it is dissolving already.
    pub(in crate::escapist) fn move_on(&mut self, rng: &mut Rng) {
        if self.leaving.is_none() {
            let next = Site::after(Some(&self.next), rng);
            *self = Self { site: self.next, leaving: Some(self.site), next, age: 0 };
        }
    }

    pub(in crate::escapist) fn advance(&mut self, rng: &mut Rng) {
        self.age += 1;
        self.leaving.take_if(|_| u64::from(self.age) == dissolve::TICKS);
        if self.age == STAY {
            self.move_on(rng);
        }
    }

    /// How much of `site` shows.
    pub(super) fn weight(&self) -> Weight {
        self.leaving.map_or(Weight::FULL, |_| dissolve::weight(self.age.into()))
    }

    /// A second pond that a frame should have, and the share of it that should be drawn.
    pub(super) fn other(&self) -> Option<(Site, f32)> {
        let drawn = (self.age + DRAWING_TICKS).checked_sub(STAY);
        let coming = drawn.map(|ticks| (self.next, ticks as f32 / DRAWING_TICKS as f32));
        self.leaving.map(|site| (site, 1.0)).or(coming)
    }
}
