//! Places out of doors.

use glam::Vec2;
use raster::Rect;
use sim_kit::math;

use crate::landscape::Sketch;

/// Shallow water between mountains, with wooded headlands.
pub(super) fn lake(sketch: &mut Sketch) {
    for (distance, height) in [(0.86, 0.27), (0.64, 0.18), (0.42, 0.1)] {
        sketch.at_distance(distance);
        sketch.mountains(height, 0.3 + 0.7 * distance);
        sketch.mist(0.8 * height, 0.5);
    }
    let side = sketch.side;
    for (distance, start, height) in [(0.26, 0.45, 0.09), (0.04, 0.72, 0.24)] {
        sketch.at_distance(distance);
        let ground = move |x: f32| 0.035 * math::ease((x.abs() / side - start) / 0.3) - 0.002;
        sketch.ridge(ground);
        for _ in 0..(side * (1.0 - start) * 7.0 / height) as u32 {
            let (out, way) = (
                sketch.rng.between(start + 0.04, 1.03),
                if sketch.rng.chance(0.5) { side } else { -side },
            );
            let tall = height
                * sketch.rng.between(0.55, 1.1)
                * (0.35 + 1.1 * (out - start) / (1.0 - start));
            sketch.pine(Vec2::new(out * way, ground(out * way)), tall);
        }
        sketch.mist(0.05, 0.22);
    }
    floating_lamps(sketch);
}

/// One great cone across the water, and a gate that stands in it.
pub(super) fn volcano(sketch: &mut Sketch) {
    let sun = (sketch.scenery.sun.centre.x - sketch.pixel(Vec2::ZERO).x).signum();
    let peak = -sun * sketch.side * 0.42;
    sketch.at_distance(0.74);
    sketch.ridge(|x| {
        let rough = raster::noise::mottle(Vec2::new(x * 38.0, 3.0)) * 0.005;
        (0.42 * math::exp(-(x - peak).abs() / 0.36))
            .min(0.37 - 0.03 * (0.05 - (x - peak).abs()).max(0.0) / 0.2)
            + rough
            - 0.02
    });
    sketch.mist(0.3, 0.72);
    sketch.at_distance(0.45);
    sketch.mountains(0.075, 0.2);
    sketch.mist(0.06, 0.45);

    sketch.at_distance(0.1);
    let at = |x: f32, y: f32| Vec2::new(sun * sketch.side * 0.76, 0.0) + Vec2::new(x, y) * 0.24;
    let [posts, beam, strut] = [
        [at(0.36, -0.05), at(0.32, 0.95)],
        [at(-0.52, 0.72), at(0.52, 0.72)],
        [at(0.0, 0.72), at(0.0, 0.95)],
    ];
    let (other, roof) = (
        [at(-0.36, -0.05), at(-0.32, 0.95)],
        [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0].map(|it| at(0.22 * it, 0.96 + 0.009 * it * it)),
    );
    for (ends, width) in [(posts, 0.02), (other, 0.02), (beam, 0.013), (strut, 0.012)] {
        sketch.bar(ends[0], ends[1], width);
    }
    roof.windows(2).for_each(|pair| sketch.stroke([pair[0], pair[1]], [0.0105; 2]));
    sketch.scenery.open_sky.bottom -= (0.08 * sketch.scenery.unit) as i32;
    floating_lamps(sketch);
}

/// A flooded clearing among tall trees, with lanterns strung across it.
pub(super) fn grove(sketch: &mut Sketch) {
    let (side, top) = (sketch.side, sketch.top);
    for (distance, start, height, count) in
        [(0.85, 0.0, 0.14, 70.0), (0.62, 0.2, 0.27, 30.0), (0.36, 0.48, 0.48, 13.0)]
    {
        sketch.at_distance(distance);
        sketch.ridge(|x| 0.012 + 0.02 * (x / side) * (x / side));
        for index in 0..(count * side) as u32 {
            let out = sketch.rng.between(start, 1.05);
            let tall = height * sketch.rng.between(0.7, 1.1) * (0.55 + 0.6 * out);
            sketch.pine(Vec2::new(out * if index % 2 == 0 { side } else { -side }, 0.0), tall);
        }
        sketch.mist(0.6 * height, 0.55 * distance + 0.1);
    }
    sketch.at_distance(0.08);
    for way in [-side, side] {
        for (out, tall) in [(1.03, 1.4), (0.9, 1.05)] {
            let x = way * (out + sketch.rng.between(-0.02, 0.02));
            sketch.pine(Vec2::new(x, 0.0), tall * top.min(0.75));
        }
    }
    let height = top.min(0.75) * 0.82;
    let ends = [Vec2::new(-0.9 * side, height), Vec2::new(0.9 * side, 0.94 * height)];
    sketch.festoon(ends, 0.085, (13.0 * side) as u32 + 3, 0.0075);
    let [left, right] = [-0.5, 0.5].map(|it| sketch.pixel(Vec2::X * it * side).x as i32);
    sketch.scenery.open_sky = Rect { left, right, ..sketch.scenery.open_sky };
    sketch.scenery.ripple = 0.6;
}

/// Lanterns afloat, far off.
fn floating_lamps(sketch: &mut Sketch) {
    let count = (18.0 * sketch.side) as u32 + 2;
    for index in 0..count {
        let across = 2.0 * (index as f32 + sketch.rng.unit()) / count as f32 - 1.0;
        let radius = sketch.rng.between(0.0022, 0.0042);
        sketch.lamp(Vec2::new(across * sketch.side, 1.3 * radius), radius);
    }
}
