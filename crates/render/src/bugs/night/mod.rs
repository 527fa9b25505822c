//! The evening that shows through the holes: a far shore, and a bank of plants at hand. Each round
//! has another.

mod plants;

use glam::Vec2;
use raster::colour::{Tone, mix_tones, tone};
use raster::curves::{hump, square};
use raster::noise::mottle;
use raster::two_d::Streak;
use raster::{Canvas, View};
use sim_kit::{Rng, math};

use crate::daylight::{DAY, Daylight};
use crate::landscape::{Backdrop, Prop, Sketch, evening, in_turn};
use plants::Plant;

/// Each a time of day, and how far it has gone towards night.
const EVENINGS: [(usize, f32); 4] = [(0, 0.8), (4, 0.8), (3, 0.8), (2, 0.78)];
/// What grows above the grass, the more common first.
const BANKS: [[Plant; 2]; 3] =
    [[plants::umbel, plants::oat], [plants::bulrush, plants::oat], [plants::fern, plants::clock]];
const MOONLIGHT: Tone = tone(0xff_f1df);
/// The share of the frame that is sky.
const SKY: f32 = 0.7;

pub(super) fn paint(seed: u64, round: u32, view: View) -> Backdrop {
    let [time, bank] = in_turn([EVENINGS.len(), BANKS.len()], round.into(), Rng::new(seed, 30));
    let centre = Vec2::new(0.5 * view.width as f32, (SKY * view.height as f32).ceil());
    let rng = Rng::new(seed, 31 + u64::from(round));
    let light = evening(EVENINGS[time]);
    // A glare round the moon would drown the fireflies.
    let light = Daylight { glow: mix_tones(light.mid_sky, DAY[5].glow, 0.4), ..light };
    let mut sketch = Sketch::new(light, (0.5, 0.04), rng, centre, view);
    let moon = sketch.scenery.sun;
    sketch.tone = MOONLIGHT;
    sketch.put(Prop::Stroke(Streak::new(moon, moon)), 0.85);
    // The last of the day.
    let afterglow = Prop::Mist(sketch.pixel(Vec2::Y * 0.26).y);
    sketch.tone = DAY[0].horizon.midpoint(DAY[4].horizon);
    sketch.put(afterglow, 0.75);
    far_shore(&mut sketch);
    let far = sketch.scenery.props.len();
    let bottom = (centre.y - view.height as f32) / sketch.scenery.unit;
    moon_path(&mut sketch, bottom);
    near_bank(&mut sketch, BANKS[bank], bottom);

    // What is at hand stands before the water, and is not mirrored in it.
    let near = sketch.scenery.props.split_off(far);
    let mut backdrop = Backdrop::new(round.into(), sketch.scenery, view);
    backdrop.paint_until(1.0);
    let canvas = &mut Canvas::new(&mut backdrop.image);
    near.iter().for_each(|(prop, tone, opacity)| prop.draw(*tone, *opacity, centre.y, canvas));
    backdrop
}

fn far_shore(sketch: &mut Sketch) {
    let crags = sketch.rng.unit();
    for (distance, height) in [(0.84, 0.2), (0.62, 0.12)] {
        sketch.at_distance(distance);
        sketch.mountains(height, crags * distance);
        sketch.mist(0.8 * height, 0.45);
    }
    sketch.at_distance(0.36);
    let (side, row) = (sketch.side, sketch.rng.between(0.0, 99.0));
    sketch.ridge(|_| 0.004);
    for _ in 0..(130.0 * side) as u32 {
        let x = sketch.rng.between(-side, side);
        let wood = math::ease(0.2 + 1.6 * mottle(Vec2::new(3.0 * x, row)) + 0.6 * x.abs() / side);
        let height = wood * sketch.rng.between(0.04, 0.085);
        sketch.pine(Vec2::new(x, 0.0), height);
    }
    sketch.mist(0.05, 0.25);
}

/// Glints on the water, which spread and lengthen towards the bank.
fn moon_path(sketch: &mut Sketch, bottom: f32) {
    let under = (sketch.scenery.sun.centre.x - sketch.pixel(Vec2::ZERO).x) / sketch.scenery.unit;
    sketch.tone = MOONLIGHT;
    for _ in 0..170 {
        let (near, aside) = (sketch.rng.between(0.2, 0.9), sketch.rng.unit() - sketch.rng.unit());
        let middle = Vec2::new(under + aside * (0.02 + 0.07 * near), near * bottom);
        let half = Vec2::X * sketch.rng.between(0.002, 0.018) * (0.3 + near);
        let [from, to] = [middle - half, middle + half].map(|it| sketch.pixel(it));
        let glint = Streak::even(from, to, 0.0009 * near * sketch.scenery.unit);
        sketch
            .put(Prop::Stroke(glint), 0.55 * (1.0 - aside.abs()) * hump(square(2.8 * near - 1.5)));
    }
}

/// It is low in the middle, where the first hole is.
fn near_bank(sketch: &mut Sketch, [common, rare]: [Plant; 2], bottom: f32) {
    let side = sketch.side;
    for (distance, rise, size) in [(0.13, 0.05, 0.62), (-0.12, 0.0, 1.0)] {
        sketch.at_distance(distance);
        let ground = move |x: f32| bottom + rise * 0.5 + (0.02 + rise) * math::ease(x.abs() / side);
        sketch.ridge(ground);
        let mut grow = |plant: Plant, count: f32, heights: [f32; 2], clearing: f32| {
            for index in 0..(count * side / size) as u32 {
                let out = sketch.rng.between(clearing, 1.02);
                let x = out * if index % 2 == 0 { side } else { -side };
                let height = sketch.rng.between(heights[0], heights[1]) * size * (0.3 + 0.7 * out);
                plant(sketch, Vec2::new(x, ground(x) - 0.01), height);
            }
        };
        grow(plants::blade, 170.0, [0.05, 0.22], 0.0);
        grow(rare, 6.0, [0.25, 0.45], 0.25);
        grow(common, 6.0, [0.35, 0.72], 0.45);
    }
}
