//! What goes where in a pond.

use std::f32::consts::TAU;

use glam::Vec2;
use raster::Rect;
use sim_kit::{Rng, math};

use super::planner::{Planner, Season};
use crate::escapist::geometry::direction;
use crate::escapist::palette::Palette;
use crate::escapist::pond::things::Thing;
use crate::escapist::pond::water::{Water, detail};

pub(in crate::escapist::pond) struct Plan {
    pub(in crate::escapist::pond) water: Water,
    /// From the lowest to the highest, each with the pixels that it may touch.
    pub(in crate::escapist::pond) things: Vec<(Rect, Thing)>,
}

impl Plan {
    /// A pond of `size` units, to be drawn with `scale` pixels to each.
    pub(in crate::escapist::pond) fn new(
        seed: u64,
        palette: &Palette,
        size: Vec2,
        scale: f32,
    ) -> Self {
        let mut rng = Rng::new(seed, 0);
        let water = Water::new(size, detail(scale), palette, &mut rng);
        let season = [Season::Spring, Season::Summer, Season::Autumn][rng.below(3) as usize];
        // Among few pixels, a tree's leaves would look like runners.
        let season = if water.detail > 0.1 { season } else { Season::Summer };
        let ([sunken, cast, afloat], blossom) = (Default::default(), palette.blossom.tone());
        let mut planner = Planner { rng, water, season, blossom, scale, sunken, cast, afloat };
        planner.plant();
        let things =
            [planner.sunken, planner.cast, planner.afloat].into_iter().flatten().map(|thing| {
                let (centre, extent) = (thing.centre * scale, thing.extent(scale));
                let (low, high) = (centre - extent, centre + extent);
                (Rect::around(low.x, low.y, high.x, high.y), thing)
            });
        Self { water, things: things.collect() }
    }
}

impl Planner {
    fn plant(&mut self) {
        // Lilies and other plants take turns around the bank. The tree is far from the moon.
        let (shadows, way) = (self.water.shadows, self.any_of(&[-1.0, 1.0]));
        let start = math::atan2(shadows.y, shadows.x) / TAU + self.rng.between(-0.25, 0.25);
        let [tree, first, rushes, second, ferns, third] = std::array::from_fn(|place| {
            let turns = start + way * (place as f32 + self.rng.between(-0.25, 0.25)) / 6.0;
            let outward = direction(turns * TAU);
            self.water.size * (outward / outward.abs().max_element() + 1.0) / 2.0
        });
        self.fallen();
        self.lilies([first, second, third]);
        self.rushes(rushes);
        self.ferns(ferns);
        self.tree(tree);
        // Last, since their number follows the pixels, and the rest should not change with it.
        self.stones();
    }
}
