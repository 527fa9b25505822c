//! The energy and effort gauges.

use glam::Vec2;
use raster::View;
use raster::colour::{Colour, from_tone, hex, mix};
use raster::two_d::Limb;
use sim_kit::math::{ease, round};

use super::item::{Finish, Stroke, Text};
use super::sketch::Sketch;
use crate::cycle::wave;
use crate::daylight::{ACCENT, LAMPLIGHT};

const NAMES: [&str; 2] = ["energy", "effort"];
const LETTERING: Colour = hex(0xd0d6e4);
/// The length of a bar and the room for its name, in units.
const BAR: f32 = 100.0;
const NAME: f32 = 62.0;

/// Where the gauges stand at one tick, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Gauges {
    /// The left end of the lower bar.
    corner: Vec2,
    /// A hundredth of a full bar.
    unit: f32,
    /// The height of the names, if there is room for them.
    lettering: Option<f32>,
}

impl Gauges {
    /// They lie low on the open side, -1 or 1, where the land is dark and plain.
    pub(super) fn new(view: View, tick: u64, open_side: f32) -> Self {
        let side = view.width.min(view.height) as f32;
        let unit = if side < 260.0 { side / 600.0 } else { side / 960.0 };
        let lettering = (unit > 0.62 && !view.is_coarse()).then_some(round(14.0 * unit));
        // They wander in whole pixels, so that nothing burns in.
        let wander = Vec2::new(16.0 * wave(tick, 41_000, 0.0), 12.0 * wave(tick, 29_000, 0.0));
        let margin = (Vec2::new(40.0, 34.0) + wander) * unit;
        let name = if lettering.is_some() { NAME * unit } else { 0.0 };
        let x = if open_side > 0.0 {
            view.width as f32 - margin.x - BAR * unit
        } else {
            margin.x + name
        };
        Self { corner: Vec2::new(round(x), round(view.height as f32 - margin.y)), unit, lettering }
    }

    pub(super) fn draw(&self, sketch: &mut Sketch, energy: f32, effort: f32) {
        let bar = |ends: [Vec2; 2], radius: f32, colour: Colour, opacity: f32| {
            let limb = Limb::new(ends, [radius; 5], [radius; 2], 1.0);
            Stroke { limb, colour, opacity, finish: Finish::Flat }
        };
        let warning = mix(hex(0xe8503c), from_tone(LAMPLIGHT), ease((energy - 0.12) / 0.25));
        let strain = mix(LETTERING, from_tone(ACCENT), ease((effort - 0.3) / 0.4));
        let (levels, radius) = ([(energy, warning), (effort, strain)], (1.8 * self.unit).max(0.5));
        for (index, (level, colour)) in levels.into_iter().enumerate() {
            let above = round(20.0 * self.unit).max(2.0) * (1 - index) as f32;
            let start = self.corner - Vec2::Y * (above + 0.5);
            let end = |level: f32| start + Vec2::X * (round(2.0 * level * BAR * self.unit) / 2.0);
            sketch.begin_group();
            sketch.push(bar([start, end(1.0)], radius, LETTERING, 0.2));
            sketch.begin_group();
            sketch.push(bar([start, end(level)], radius, colour, 0.8));
            if let Some(size) = self.lettering {
                sketch.begin_group();
                let line = NAMES[index];
                let at = [round(start.x - NAME * self.unit), round(start.y - 0.6 * size)];
                sketch.write(Text { at, size, colour: LETTERING, line });
            }
        }
    }
}
