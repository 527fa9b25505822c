//! A pond's pixels: drawn once as the moon lights it, and lit afresh wherever fish pass.

use glam::Vec2;
use raster::colour::Weight;
use raster::{Canvas, Damage, Frame, Repainter, View};
use sim_kit::math;

use super::bed::{Bed, Relief};
use super::lights::PondLight;
use super::patch::{Patch, STRIP};
use super::shimmer::Shimmer;
use super::succession::Pond;
use super::surface::PackedSurface;
use super::under::Cover;
use super::water::detail;
use crate::dissolve::Dissolve;
use crate::escapist::geometry::true_unit;

/// The relief changes over while a dissolve is this near to its middle.
const CHANGEOVER: f32 = 0.25;

/// What a frame keeps of a pond.
pub(in crate::escapist) struct PondImage {
    view: View,
    /// The pond on show, and the one that is coming or going.
    beds: [Option<Bed>; 2],
    /// How much of the first shows.
    weight: Weight,
    relief: Relief,
    patch: Patch,
    /// Pixels to a unit of the pond.
    scale: f32,
    shimmer: Shimmer,
    /// The lights of the draw in hand.
    lights: Vec<PondLight>,
}

impl PondImage {
    pub(in crate::escapist) fn new(view: View, most_lights: usize) -> Self {
        let scale = true_unit(view) * if view.is_coarse() { 1.25 } else { 1.0 };
        let [width, height] = view.size().map(|side| side as usize);
        Self {
            view,
            beds: [None, None],
            weight: Weight::FULL,
            relief: Relief {
                surfaces: vec![PackedSurface::NONE; width * height],
                strips: vec![(None, 0); height.div_ceil(STRIP)],
                leafy: vec![0; height.div_ceil(STRIP)],
            },
            patch: Patch::new(scale),
            scale,
            shimmer: Shimmer::new(scale, detail(scale)),
            lights: Vec::with_capacity(most_lights),
        }
    }

    fn share(&self) -> f32 {
        self.weight.fraction()
    }

    /// What floats over the fish. It hides nothing while it changes over.
    pub(in crate::escapist) fn cover(&self) -> Cover<'_> {
        let opacity = math::ease(((self.share() - 0.5).abs() - CHANGEOVER) / (0.5 - CHANGEOVER));
        Cover::new(&self.relief.surfaces, self.view.width, opacity).with_leafy(&self.relief.leafy)
    }

    /// The direction in which shadows fall.
    pub(in crate::escapist) fn shadows(&self) -> Vec2 {
        let [now, other] = self.beds.each_ref().map(|bed| Some(bed.as_ref()?.plan.water.shadows));
        let now = now.unwrap_or(Vec2::Y);
        now.lerp(other.unwrap_or(now), 1.0 - self.share())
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
        self.renew(pond, tick, repainter.outdated());
        self.lights.clear();
        self.lights.extend(lights);
        self.shimmer.slide_to(tick);
        let [to, from] = self.beds.each_ref().map(|bed| bed.as_ref().map(|bed| &bed.image));
        let picture = to.map(|to| Dissolve { from, to, weight: self.weight });
        repainter.repaint_in_strips(
            frame,
            |image, area| picture.into_iter().for_each(|picture| picture.show(image, area)),
            |mut strip| {
                for light in &self.lights {
                    light.shine(&self.relief.surfaces, &self.shimmer, &mut strip);
                }
            },
        )
    }

    /// Has the right beds drawn, and notes where the background has changed.
    fn renew(&mut self, pond: &Pond, tick: u64, changed: &mut Damage) {
        if self.beds[0].as_ref().is_none_or(|bed| bed.seed != pond.site.seed) {
            self.beds.swap(0, 1);
            changed.add_all();
        }
        if std::mem::replace(&mut self.weight, pond.weight()) != self.weight {
            changed.add_all();
        }
        let count = self.relief.strips.len() as f32;
        let changed_over = count * ((self.share() - 0.5) / CHANGEOVER + 1.0) / 2.0;
        for (strip, (_, wanted)) in self.relief.strips.iter_mut().enumerate() {
            *wanted =
                pond.leaving.filter(|_| strip as f32 > changed_over).unwrap_or(pond.site).seed;
        }
        for (bed, wanted) in self.beds.iter_mut().zip([Some((pond.site, 1.0)), pond.other()]) {
            bed.take_if(|bed| wanted.is_none_or(|(site, _)| site.seed != bed.seed));
            let Some((site, share)) = wanted else { continue };
            let bed = bed.get_or_insert_with(|| Bed::new(site, self.view, self.scale));
            bed.draw_until(share, &mut self.relief, &mut self.patch);
            if share == 1.0 {
                bed.shine(tick, &mut self.shimmer, changed);
            }
        }
    }
}
