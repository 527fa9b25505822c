//! A cull, as a wave of cold mist that crosses the picture and lowers every light.

use glam::Vec2;
use raster::Canvas;
use raster::colour::{Colour, hex};
use raster::curves::{sine, unit};
use raster::noise::speckle;
use raster::two_d::{Coat, Haze, Limb};
use sim_kit::math;

use crate::bugs::divided_picture::Placement;

const COLD: Colour = hex(0xd0_e0ff);
/// How long its front takes to cross, and for how long a light is low once that has passed.
const CROSSING_TICKS: f32 = 140.0;
const DIM_TICKS: f32 = 200.0;
const WISPS: i32 = 7;

/// Places are in cells.
#[derive(Clone, Copy)]
pub(super) struct Gust {
    size: Vec2,
    /// Tells one from the next.
    number: i32,
    pub(super) age: f32,
}

impl Gust {
    pub(super) const TICKS: f32 = CROSSING_TICKS + DIM_TICKS;

    pub(super) fn new(size: Vec2, tick: u64) -> Self {
        Self { size, number: (tick % 9973) as i32, age: 0.0 }
    }

    /// The ticks since it passed a place, which are below 0 until it has.
    pub(super) fn since(self, at: Vec2) -> f32 {
        self.age - CROSSING_TICKS * at.x / self.size.x
    }

    /// From 0 to 1: how far it has lowered the lights at a place.
    pub(super) fn dimness(self, at: Vec2) -> f32 {
        let since = self.since(at);
        0.7 * unit(since / 10.0) * math::ease(2.0 - 2.0 * since / DIM_TICKS)
    }

    pub(super) fn draw(self, placement: Placement, opacity: f32, canvas: &mut Canvas<'_>) {
        let size = self.size * placement.cell;
        for wisp in 0..WISPS {
            let chance = |kind: i32| speckle(wisp + WISPS * kind, self.number);
            let head = self.age / CROSSING_TICKS - 0.16 * chance(0) - 0.09;
            let height = (wisp as f32 + 0.5 + chance(1)) / WISPS as f32;
            let at = |across: f32| {
                let swell = 0.03 * sine(1.3 * across + 0.7 * height + self.number as f32 * 0.37);
                placement.pixel(Vec2::new(across, height + swell) * self.size)
            };
            let (length, width) =
                (0.26 + 0.16 * chance(2), (0.013 + 0.01 * chance(3)) * size.min_element());
            let radii = [0.01, 0.3, 0.75, 1.0, 0.2].map(|share| share * width);
            let mist = Haze(Limb::new(
                [at(head - length), at(head)],
                radii,
                [width; 2],
                2.0 * width + 1.0,
            ));
            canvas.draw(mist, Coat::paint(COLD, (0.36 + 0.2 * chance(4)) * opacity));
        }
    }
}
