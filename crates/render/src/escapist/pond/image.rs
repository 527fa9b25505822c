//! A pond's pixels: drawn once as the moon lights it, and lit afresh wherever runners pass.

use glam::Vec2;
use raster::{Canvas, Damage, Frame, Image, Rect, Repainter, View};

use super::lights::PondLight;
use super::patch::{Patch, STRIP};
use super::plan::Plan;
use super::shimmer::Shimmer;
use super::succession::{Pond, Site};
use super::surface::PackedSurface;
use super::under::Cover;
use super::water::detail;
use crate::escapist::geometry::true_unit;

/// What a frame keeps of a pond.
pub(in crate::escapist) struct PondImage {
    moonlit: Image,
    surfaces: Vec<PackedSurface>,
    /// The seed of the pond that each strip shows.
    strips: Vec<Option<u64>>,
    /// The plan last drawn from, and its seed.
    plan: Option<(u64, Plan)>,
    patch: Patch,
    /// Pixels to a unit of the pond.
    scale: f32,
    shimmer: Shimmer,
    /// The lights of the draw in hand.
    lights: Vec<PondLight>,
}

impl PondImage {
    pub(in crate::escapist) fn new(view: View, most_lights: usize) -> Self {
        let moonlit = Image::new(view.width, view.height);
        let closer = if view.is_coarse() { 1.25 } else { 1.0 };
        let scale = true_unit(view) * closer;
        Self {
            surfaces: vec![PackedSurface::NONE; moonlit.pixels().len()],
            moonlit,
            strips: vec![None; (view.height as usize).div_ceil(STRIP)],
            plan: None,
            patch: Patch::new(scale),
            scale,
            shimmer: Shimmer::new(scale, detail(scale)),
            lights: Vec::with_capacity(most_lights),
        }
    }

    /// What floats over the runners.
    pub(in crate::escapist) fn cover(&self) -> Cover<'_> {
        Cover::new(&self.surfaces, self.moonlit.width())
    }

    /// Draws the pond under some lights, and gives a canvas for what swims in it.
    pub(in crate::escapist) fn draw<'a>(
        &mut self,
        pond: &Pond,
        tick: u64,
        lights: impl Iterator<Item = PondLight>,
        frame: &'a mut Frame,
        repainter: &'a mut Repainter,
    ) -> Canvas<'a> {
        self.renew(pond, repainter.outdated());
        self.lights.clear();
        self.lights.extend(lights);
        self.shimmer.slide_to(tick);
        let mut canvas = repainter.repaint_in_strips(
            frame,
            |image, area| image.copy_from(&self.moonlit, area),
            |mut strip| {
                for light in &self.lights {
                    light.shine(&self.surfaces, &self.shimmer, &mut strip);
                }
            },
        );
        pond.darken(&mut canvas);
        canvas
    }

    /// Draws the strips that do not yet show the right pond.
    fn renew(&mut self, pond: &Pond, changed: &mut Damage) {
        let (width, height) = (self.moonlit.width(), self.moonlit.height());
        for (strip, shown) in self.strips.iter_mut().enumerate() {
            let Site { seed, palette } = pond.site_at(strip * STRIP + STRIP / 2, height);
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
