//! Places that people have built.

use std::f32::consts::TAU;

use glam::Vec2;
use raster::Rect;
use raster::colour::mix_tones;
use raster::two_d::Ring;
use sim_kit::math;

use crate::daylight::LAMPLIGHT;
use crate::landscape::{Arches, Prop, Sketch};

/// A wet roof above a city.
pub(super) fn rooftop(sketch: &mut Sketch) {
    let side = sketch.side;
    for (distance, height, breadth) in [(0.86, 0.2, 0.03), (0.62, 0.17, 0.045), (0.36, 0.13, 0.065)]
    {
        let mut x = -side;
        while x < side {
            let width = breadth * sketch.rng.between(0.6, 1.5);
            let tall = height
                * (0.3 + 1.0 * (x / side) * (x / side))
                * (0.35 + 1.3 * sketch.rng.unit() * sketch.rng.unit() + 0.3);
            tower(sketch, distance, Vec2::new(x + width / 2.0, tall), width);
            x += width * sketch.rng.between(0.85, 1.15);
        }
        sketch.mist(0.9 * height, 0.5 * distance + 0.12);
    }
    sketch.at_distance(0.12);
    sketch.bar(Vec2::new(-side - 0.1, 0.0), Vec2::new(side + 0.1, 0.0), 0.01);
    let way = if sketch.rng.chance(0.5) { side } else { -side };
    let at = |x: f32, y: f32| Vec2::new(0.88 * way + x, y);
    sketch.bar(at(0.0, 0.15), at(0.0, 0.27), 0.115);
    sketch.triangle([at(-0.067, 0.268), at(0.067, 0.268), at(0.0, 0.315)]);
    for out in [-1.0, 1.0] {
        sketch.bar(at(0.062 * out, 0.0), at(0.048 * out, 0.16), 0.006);
        sketch.bar(at(0.06 * out, 0.02), at(-0.05 * out, 0.14), 0.0025);
    }
    let (high, mast) = (sketch.top.min(0.7), Vec2::new(-0.9 * way, sketch.top.min(0.7) * 0.9));
    sketch.stroke([mast.with_y(0.0), mast], [0.004, 0.0025]);
    let count = (15.0 * side) as u32 + 3;
    sketch.festoon([mast, Vec2::new(1.02 * way, 0.98 * high)], 0.1, count, 0.0055);
    sketch.scenery.ripple = 0.55;
    sketch.scenery.open_sky.bottom -= (0.08 * sketch.scenery.unit) as i32;
}

fn tower(sketch: &mut Sketch, distance: f32, roof: Vec2, width: f32) {
    sketch.at_distance(distance);
    sketch.bar(roof.with_y(-0.01), roof, width);
    if sketch.rng.chance(0.4) {
        sketch.bar(roof - Vec2::Y * 0.002, roof + Vec2::Y * 0.25 * width, 0.55 * width);
        let spire = roof + Vec2::Y * width * sketch.rng.between(0.25, 1.1);
        sketch.stroke([roof, spire], [0.0012, 0.0004]);
    }
    let (wall, pitch) = (sketch.tone, 0.0135 - 0.008 * distance);
    let columns = (width / pitch) as u32;
    for (column, row) in (1..columns)
        .flat_map(|column| (1..(roof.y / pitch / 1.3) as u32).map(move |row| (column, row)))
    {
        if distance < 0.8 && sketch.rng.chance(0.17) {
            sketch.tone = mix_tones(wall, LAMPLIGHT, sketch.rng.between(0.25, 0.8));
            let at = roof
                + Vec2::new(
                    width * (column as f32 / columns as f32 - 0.5),
                    -1.3 * pitch * row as f32,
                );
            sketch.bar(at, at + Vec2::Y * 0.5 * pitch, 0.36 * pitch);
        }
    }
}

/// A polished hall, open to the evening through tall arches.
pub(super) fn arcade(sketch: &mut Sketch) {
    for (distance, height) in [(0.9, 0.16), (0.68, 0.09)] {
        sketch.at_distance(distance);
        sketch.mountains(height, 0.45);
        sketch.mist(height, 0.5);
    }
    let (unit, top) = (sketch.scenery.unit, sketch.top.min(0.85));
    let arches = |sketch: &Sketch, top: f32, spring: f32, radius: f32, pitch: f32| {
        let (top, centre) = (sketch.pixel(Vec2::Y * top).y, sketch.pixel(Vec2::Y * spring));
        Prop::Arches(Arches { top, centre, radius: radius * unit, pitch: pitch * unit })
    };
    sketch.at_distance(0.55);
    sketch.put(arches(sketch, 0.034, 0.018, 0.0075, 0.021), 1.0);
    sketch.mist(0.05, 0.25);
    let (pitch, spring) = (0.53, top - 0.3);
    for (distance, radius) in [(0.46, 0.24), (0.24, 0.249)] {
        sketch.at_distance(distance);
        sketch.put(arches(sketch, 9.0, spring, radius, pitch), 1.0);
    }
    let bays = (sketch.side / pitch) as i32 + 1;
    for bay in -bays..=bays {
        let pier = (bay as f32 + 0.5) * pitch;
        for (height, thickness, width) in [(spring, 0.01, 0.066), (0.006, 0.02, 0.062)] {
            sketch.bar(
                Vec2::new(pier - width / 2.0, height),
                Vec2::new(pier + width / 2.0, height),
                thickness,
            );
        }
        for (across, drop) in [(-0.045, 0.06), (0.0, 0.1), (0.045, 0.075)] {
            let hook = Vec2::new(bay as f32 * pitch + across, spring + 0.24);
            sketch.stroke([hook, hook - Vec2::Y * drop], [0.0007; 2]);
            sketch.lamp(hook - Vec2::Y * (drop + 0.006), 0.007);
        }
    }
    let [left, right] = [-0.2, 0.2].map(|it| sketch.pixel(Vec2::X * it).x as i32);
    let [top, bottom] = [spring + 0.1, 0.16].map(|it| sketch.pixel(Vec2::Y * it).y as i32);
    sketch.scenery.open_sky = Rect { left, top, right, bottom };
    sketch.scenery.ripple = 0.12;
    sketch.boards(0.3);
}

/// Wet sand below a pier, with a big wheel on it.
pub(super) fn fair(sketch: &mut Sketch) {
    let way = (sketch.pixel(Vec2::ZERO).x - sketch.scenery.sun.centre.x).signum();
    sketch.at_distance(0.85);
    sketch.mountains(0.08, 0.2);
    sketch.mist(0.08, 0.55);
    sketch.at_distance(0.34);
    let (side, radius) = (sketch.side, 0.205);
    let at = |x: f32, y: f32| Vec2::new(way * x, y);
    let hub = at(0.68 * side, 0.085 + radius);
    sketch.bar(at(0.05 * side, 0.042), at(side + 0.1, 0.042), 0.007);
    for pile in 0..(side / 0.03) as u32 {
        let x = 0.06 * side + 0.03 * pile as f32;
        sketch.bar(at(x, 0.0), at(x, 0.055), 0.0028);
    }
    for (x, size) in [(0.17, 0.035), (0.3, 0.05), (0.97, 0.06)] {
        let (x, eaves) = (x * side, 0.045 + 0.5 * size);
        sketch.bar(at(x, 0.045), at(x, eaves + 0.001), 1.7 * size);
        sketch.triangle([at(x - size, eaves), at(x + size, eaves), at(x, eaves + 0.7 * size)]);
        sketch.stroke([at(x, eaves), at(x, eaves + 1.1 * size)], [0.0008; 2]);
    }
    for (share, width) in [(1.0, 0.0035), (0.9, 0.0015), (0.5, 0.0015)] {
        let [radius, width] = [share * radius, width].map(|it| it * sketch.scenery.unit);
        sketch.put(Prop::Ring(Ring { centre: sketch.pixel(hub), radius, width }), 1.0);
    }
    for out in [-0.09, 0.09] {
        sketch.stroke([hub, Vec2::new(hub.x + out, 0.045)], [0.003, 0.004]);
    }
    sketch.stroke([hub; 2], [0.011; 2]);
    for spoke in 0..18 {
        let rim = hub + Vec2::from(math::sin_cos(TAU * spoke as f32 / 18.0)) * radius;
        sketch.stroke([hub, rim], [0.0007; 2]);
        sketch.stroke([rim - Vec2::new(0.004, 0.016), rim - Vec2::new(-0.004, 0.016)], [0.0075; 2]);
        sketch.lamp(rim, 0.0036);
    }
    sketch.mist(0.12, 0.3);
    let middle = sketch.pixel(at(0.68 * side - 1.2 * radius, 0.0)).x as i32;
    let sky = &mut sketch.scenery.open_sky;
    *(if way > 0.0 { &mut sky.right } else { &mut sky.left }) = middle;
    sketch.scenery.ripple = 0.8;
}
