//! The pond at night, in which the runners are lights.
//!
//! A [`Pond`] is little more than a seed. From it a frame's [`Picture`] draws a plan once, both as
//! the moon lights it and as surfaces, which the runners then light wherever they pass.

mod lights;
mod maths;
mod patch;
mod plan;
mod shimmer;
mod surface;
mod things;
mod under;
mod water;

use glam::Vec2;
use sim_kit::{Rng, TICKS_PER_SECOND, math};

use super::palette::Palette;
use crate::{Damage, Frame, Image, Rect, View, colour};
pub(super) use lights::Light;
use patch::{Patch, STRIP};
use plan::Plan;
use shimmer::Shimmer;
pub(super) use under::Cover;

/// How long a pond stays.
pub(super) const STAY: u32 = 240 * TICKS_PER_SECOND;
/// How long the shadow that brings the next one takes to pass.
pub(super) const PASSING: u32 = 5 * TICKS_PER_SECOND;

#[derive(Clone, Copy)]
struct Site {
    seed: u64,
    palette: Palette,
}

/// Which pond there is. Now and then a shadow runs down the frame, and leaves another behind it.
pub(super) struct Pond {
    site: Site,
    /// The one before, while the shadow passes.
    leaving: Option<Site>,
    age: u32,
}

impl Pond {
    pub(super) fn new(last: Option<&Palette>, rng: &mut Rng) -> Self {
        let site = Site { palette: Palette::pick(last, rng), seed: rng.next_u64() };
        Self { site, leaving: None, age: 0 }
    }

    /// Goes to another pond at once.
    pub(super) fn replace(&mut self, rng: &mut Rng) {
        *self = Self::new(Some(&self.site.palette), rng);
    }

    pub(super) fn advance(&mut self, rng: &mut Rng) {
        self.age += 1;
        if self.age == PASSING {
            self.leaving = None;
        } else if self.age == STAY {
            *self = Self { leaving: Some(self.site), ..Self::new(Some(&self.site.palette), rng) };
        }
    }

    /// The runners' colours, which change as the shadow passes.
    pub(super) fn palette(&self) -> Palette {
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

    /// Lays the shadow on an image, and returns where.
    fn darken(&self, image: &mut Image) -> Rect {
        let Some((middle, reach)) = self.shadow(image.height()) else { return Rect::default() };
        let (top, bottom) = ((middle - reach) as i32, (middle + reach) as i32 + 1);
        let (area, night) = (Rect { top, bottom, ..image.bounds() }, self.palette().night);
        for y in top..bottom {
            // It is quite dark over the strip that changes.
            let depth = math::ease((reach - (y as f32 - middle).abs()) / (reach - STRIP as f32));
            image.tint(
                Rect { top: y, bottom: y + 1, ..area },
                night,
                colour::weight(depth * depth),
            );
        }
        area
    }
}

/// What a frame keeps of a pond.
pub(super) struct Picture {
    moonlit: Image,
    surfaces: Vec<u32>,
    /// The seed of the pond that each strip shows.
    strips: Vec<Option<u64>>,
    /// The plan last drawn from, and its seed.
    plan: Option<(u64, Plan)>,
    patch: Patch,
    /// Pixels to a unit of the pond.
    scale: f32,
    shimmer: Shimmer,
    /// The lights of the draw in hand, and what it has to draw afresh.
    lights: Vec<Light>,
    stale: Damage,
}

impl Picture {
    pub(super) fn new(view: View, most_lights: usize) -> Self {
        let moonlit = Image::new(view.width, view.height);
        let closer = if view.coarse { 1.25 } else { 1.0 };
        let scale = super::true_unit(view) * closer;
        Self {
            surfaces: vec![0; moonlit.pixels().len()],
            moonlit,
            strips: vec![None; (view.height as usize).div_ceil(STRIP)],
            plan: None,
            patch: Patch::new(scale),
            scale,
            shimmer: Shimmer::new(scale, detail(scale)),
            lights: Vec::with_capacity(most_lights),
            stale: Damage::new(view.width, view.height),
        }
    }

    /// What floats over the runners.
    pub(super) fn cover(&self) -> Cover<'_> {
        Cover::new(&self.surfaces, self.moonlit.width())
    }

    /// Draws the pond under some lights. `covered` says where the frame is not the bare pond, both
    /// before and after.
    pub(super) fn draw(
        &mut self,
        pond: &Pond,
        tick: u64,
        lights: impl Iterator<Item = Light>,
        frame: &mut Frame,
        covered: &mut Damage,
    ) {
        self.renew(pond, covered);
        std::mem::swap(&mut self.stale, covered);
        covered.clear();
        self.lights.clear();
        self.lights.extend(lights);
        self.shimmer.slide_to(tick);
        // Strip by strip, so that what is restored is still in the cache when it is lit.
        let (bounds, mut stale) = (frame.image.bounds(), self.stale.rects().peekable());
        for top in (0..bounds.bottom).step_by(STRIP) {
            while let Some(area) = stale.next_if(|area| area.top == top) {
                frame.restore(&self.moonlit, area);
            }
            let strip = Rect { top, bottom: top + STRIP as i32, ..bounds }.intersect(bounds);
            for light in &self.lights {
                covered.add(light.shine(strip, &self.surfaces, &self.shimmer, &mut frame.image));
            }
        }
        covered.add(pond.darken(&mut frame.image));
    }

    /// Draws the strips that do not yet show the right pond.
    fn renew(&mut self, pond: &Pond, changed: &mut Damage) {
        let (width, height) = (self.moonlit.width(), self.moonlit.height());
        let shadow = pond.shadow(height);
        for (strip, shown) in self.strips.iter_mut().enumerate() {
            let ahead =
                shadow.is_some_and(|(middle, _)| (strip * STRIP + STRIP / 2) as f32 > middle);
            let Site { seed, palette } = pond.leaving.filter(|_| ahead).unwrap_or(pond.site);
            if shown.replace(seed) == Some(seed) {
                continue;
            }
            self.plan.take_if(|(planned, _)| *planned != seed);
            let (_, plan) = self.plan.get_or_insert_with(|| {
                let size = Vec2::new(width as f32, height as f32) / self.scale;
                (seed, Plan::new(seed, &palette, size, self.scale))
            });
            self.patch.draw_strip(plan, strip, &mut self.moonlit, &mut self.surfaces);
            changed.add(Rect::new(0, (strip * STRIP) as i32, width, STRIP as u32));
        }
    }
}

/// 1 where there are pixels enough to a unit for fine patterns, and down to 0.
fn detail(scale: f32) -> f32 {
    (scale * 2.5 - 0.45).clamp(0.0, 1.0)
}
