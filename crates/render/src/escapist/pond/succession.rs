//! How one pond gives way to the next.

use raster::colour::Weight;
use raster::{Canvas, Rect};
use sim_kit::{Rng, TICKS_PER_SECOND, math};

use super::patch::STRIP;
use crate::escapist::palette::Palette;

/// How long a pond stays.
pub(in crate::escapist) const STAY: u32 = 240 * TICKS_PER_SECOND;
/// How long the shadow that brings the next one takes to pass.
pub(in crate::escapist) const PASSING: u32 = 5 * TICKS_PER_SECOND;

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) seed: u64,
    pub(super) palette: Palette,
}

/// Which pond there is. Now and then a shadow runs down the frame, and leaves another behind it.
pub(in crate::escapist) struct Pond {
    site: Site,
    /// The one before, while the shadow passes.
    leaving: Option<Site>,
    age: u32,
}

impl Pond {
    pub(in crate::escapist) fn new(last: Option<&Palette>, rng: &mut Rng) -> Self {
        let site = Site { palette: Palette::pick(last, rng), seed: rng.next_u64() };
        Self { site, leaving: None, age: 0 }
    }

    /// Goes to another pond at once.
    pub(in crate::escapist) fn replace(&mut self, rng: &mut Rng) {
        *self = Self::new(Some(&self.site.palette), rng);
    }

    pub(in crate::escapist) fn advance(&mut self, rng: &mut Rng) {
        self.age += 1;
        if self.age == PASSING {
            self.leaving = None;
        } else if self.age == STAY {
            *self = Self { leaving: Some(self.site), ..Self::new(Some(&self.site.palette), rng) };
        }
    }

    /// The runners' colours, which change as the shadow passes.
    pub(in crate::escapist) fn palette(&self) -> Palette {
        let share = self.age as f32 / PASSING as f32;
        self.leaving
            .map_or(self.site.palette, |last| last.palette.toward(&self.site.palette, share))
    }

    /// The row at the shadow's dark middle, and how many rows it reaches to either side.
    fn shadow(&self, height: u32) -> Option<(f32, f32)> {
        let reach = 0.4 * height as f32 + STRIP as f32;
        let middle = math::lerp(-reach, height as f32 + reach, self.age as f32 / PASSING as f32);
        self.leaving.map(|_| (middle, reach))
    }

    /// The pond that shows in a row of a frame.
    pub(super) fn site_at(&self, row: usize, height: u32) -> Site {
        let is_ahead = self.shadow(height).is_some_and(|(middle, _)| row as f32 > middle);
        self.leaving.filter(|_| is_ahead).unwrap_or(self.site)
    }

    /// Lays the shadow on a canvas, which is all of a frame.
    pub(super) fn darken(&self, canvas: &mut Canvas<'_>) {
        let all = canvas.clip();
        let Some((middle, reach)) = self.shadow(all.height()) else { return };
        let night = self.palette().night;
        for y in (middle - reach) as i32..(middle + reach) as i32 + 1 {
            // It is quite dark over the strip that changes.
            let depth = math::ease((reach - (y as f32 - middle).abs()) / (reach - STRIP as f32));
            canvas.tint(Rect { top: y, bottom: y + 1, ..all }, night, Weight::of(depth * depth));
        }
    }
}
