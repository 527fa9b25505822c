//! The energy and effort gauges.

use glam::Vec2;
use raster::View;
use raster::colour::{Colour, from_tone, hex, mix};
use raster::text::ADVANCE;
use raster::two_d::Limb;
use sim_kit::math::{ease, round};

use super::item::{Finish, Stroke, Text};
use super::sketch::Sketch;
use crate::cycle::wave;
use crate::daylight::{ACCENT, LAMPLIGHT};

const NAMES: [&str; 2] = ["energy", "effort"];
const LETTERING: Colour = hex(0xd8dde6);
const PLATE: Colour = hex(0x10141f);

/// Where the gauges stand at one tick, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Gauges {
    corner: Vec2,
    /// A hundredth of a full bar.
    unit: f32,
    /// The height of the names, if there is room for them.
    lettering: Option<f32>,
}

impl Gauges {
    /// They stand on the side of the frame that has the rock: -1 or 1.
    pub(super) fn new(view: View, tick: u64, rock_side: f32) -> Self {
        let side = view.width.min(view.height) as f32;
        let unit = if side < 260.0 { side / 600.0 } else { side / 960.0 };
        // They wander by more than their own width, in whole pixels, so that nothing burns in.
        let wander = Vec2::new(26.0 * wave(tick, 41_000, 0.0), 22.0 * wave(tick, 29_000, 0.0));
        let mut corner = (Vec2::new(40.0, 36.0) + wander) * unit;
        if rock_side > 0.0 {
            corner.x = view.width as f32 - corner.x - (88.0 * unit).max(6.0);
        }
        let lettering = (unit > 0.62 && !view.is_coarse()).then_some(round(11.0 * unit));
        Self { corner: Vec2::new(round(corner.x), round(corner.y)), unit, lettering }
    }

    fn column_width(&self) -> f32 {
        round(self.unit * if self.lettering.is_some() { 44.0 } else { 16.0 }).max(3.0)
    }

    pub(super) fn draw(&self, sketch: &mut Sketch, energy: f32, effort: f32) {
        let bar = |ends: [Vec2; 2], radius: f32, colour: Colour, opacity: f32| {
            let limb = Limb::new(ends, [radius; 5], [radius; 2], 1.0);
            Stroke { limb, colour, opacity, finish: Finish::Flat }
        };
        let warning = mix(hex(0xe8503c), from_tone(LAMPLIGHT), ease((energy - 0.12) / 0.25));
        let strain = mix(LETTERING, from_tone(ACCENT), ease((effort - 0.3) / 0.4));
        let (levels, radius) = ([(energy, warning), (effort, strain)], (2.2 * self.unit).max(1.0));
        for (index, (level, colour)) in levels.into_iter().enumerate() {
            let x = round(self.column_width() * (index as f32 + 0.5));
            let foot = self.corner + Vec2::new(x, 112.0 * self.unit);
            let top = |level: f32| foot - Vec2::Y * (round(level * 200.0 * self.unit) / 2.0);
            sketch.begin_group();
            sketch.push(bar([foot, top(1.0)], radius, PLATE, 0.3));
            sketch.begin_group();
            sketch.push(bar([foot, top(level)], radius, colour, 0.9));
            if let Some(size) = self.lettering {
                sketch.begin_group();
                let middle = foot + Vec2::Y * (16.0 * self.unit);
                let line = NAMES[index];
                let half_width = 0.5 * line.len() as f32 * (size * ADVANCE);
                let at = [round(middle.x - half_width), round(middle.y - 0.55 * size)];
                sketch.write(Text { at, size, colour: LETTERING, line });
            }
        }
    }
}
