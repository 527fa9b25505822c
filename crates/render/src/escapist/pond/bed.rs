//! One pond as the moon lights it. It can be drawn a few strips at a time, so that no frame waits.

use glam::Vec2;
use raster::{Damage, Image, View};

use super::moon::Moonlight;
use super::patch::{Patch, STRIP};
use super::plan::Plan;
use super::shimmer::Shimmer;
use super::succession::Site;
use super::surface::{PackedSurface, RUN};
use super::under::Cover;

pub(super) struct Bed {
    pub(super) seed: u64,
    pub(super) plan: Plan,
    pub(super) image: Image,
    strips_done: usize,
    moonlight: Moonlight,
}

/// The surfaces of a frame. There is room for only one pond's.
pub(super) struct Relief {
    pub(super) surfaces: Vec<PackedSurface>,
    /// For each strip, the seed of the pond that it has, and of the one that it should.
    pub(super) strips: Vec<(Option<u64>, u64)>,
    /// As [`Cover::with_leafy`] takes it.
    pub(super) leafy: Vec<u64>,
}

impl Bed {
    /// With nothing drawn yet. `scale` is the pixels to a unit of the pond.
    pub(super) fn new(Site { seed, palette }: Site, view: View, scale: f32) -> Self {
        let size = Vec2::new(view.width as f32, view.height as f32) / scale;
        let (plan, image) =
            (Plan::new(seed, &palette, size, scale), Image::new(view.width, view.height));
        let moonlight = Moonlight::new(&plan.water, view, scale);
        Self { seed, plan, image, strips_done: 0, moonlight }
    }

    /// Draws on down to a share of its height, and those strips of the relief that are its own.
    pub(super) fn draw_until(&mut self, share: f32, relief: &mut Relief, patch: &mut Patch) {
        let Self { seed, plan, image, strips_done, moonlight } = self;
        let (size, until) = (image.size(), (share * relief.strips.len() as f32) as usize);
        for (strip, (has, wants)) in relief.strips.iter_mut().enumerate() {
            let is_new = (*strips_done..until).contains(&strip);
            let is_wanted = wants == seed && has.replace(*seed) != Some(*seed);
            if !is_new && !is_wanted {
                continue;
            }
            if is_wanted {
                relief.leafy[strip] = 0;
            }
            patch.draw_strip(plan, strip * STRIP, size, |[x, y], pixels, surfaces| {
                if is_new {
                    image.row_mut(y)[x..][..pixels.len()].copy_from_slice(pixels);
                    moonlight.keep([x, y], pixels, surfaces);
                }
                if is_wanted {
                    let row = &mut relief.surfaces[y * size[0] as usize + x..];
                    row[..surfaces.len()].copy_from_slice(surfaces);
                    for (first, run) in (x..).step_by(RUN).zip(surfaces.chunks(RUN)) {
                        if run.iter().fold(false, |any, it| any | it.is_afloat()) {
                            relief.leafy[strip] |=
                                Cover::bits([first, first + RUN - 1], size[0] as usize);
                        }
                    }
                }
            });
        }
        *strips_done = until.max(*strips_done);
    }

    /// Moves the moon's light on. All must have been drawn.
    pub(super) fn shine(&mut self, tick: u64, shimmer: &mut Shimmer, changed: &mut Damage) {
        self.moonlight.shine(tick, shimmer, &mut self.image, changed);
    }
}
