//! Silhouettes of what grows by water.

use std::f32::consts::TAU;

use glam::Vec2;
use sim_kit::math;

use crate::landscape::Sketch;

/// Draws one, given its foot and its height.
pub(super) type Plant = fn(&mut Sketch, Vec2, f32);

/// A line that curves more towards its tip. Angles are from upright.
#[derive(Clone, Copy)]
struct Stem {
    foot: Vec2,
    length: f32,
    lean: f32,
    curl: f32,
}

fn towards(angle: f32) -> Vec2 {
    math::sin_cos(angle).into()
}

impl Stem {
    /// The wind has bent most of them one way.
    fn grown(sketch: &mut Sketch, foot: Vec2, length: f32, softness: f32) -> Self {
        let curl = softness * sketch.rng.between(-0.7, 1.0);
        Self { foot, length, lean: sketch.rng.between(-0.14, 0.14) + 0.1 * curl, curl }
    }

    /// Draws it, and tells `joint` of each piece's end, its angle, and its share of the length.
    fn draw(
        self,
        sketch: &mut Sketch,
        pieces: u32,
        radius: impl Fn(f32) -> f32,
        mut joint: impl FnMut(&mut Sketch, Vec2, f32, f32),
    ) -> (Vec2, f32) {
        (0..pieces).fold((self.foot, self.lean), |(from, _), piece| {
            let shares = [piece, piece + 1].map(|it| it as f32 / pieces as f32);
            let angle = self.lean + self.curl * shares[0] * shares[1];
            let to = from + towards(angle) * self.length / pieces as f32;
            sketch.stroke([from, to], shares.map(&radius));
            joint(sketch, to, angle, shares[1]);
            (to, angle)
        })
    }

    /// Draws it bare, and returns its tip and the angle there.
    fn stalk(self, sketch: &mut Sketch, radius: f32) -> (Vec2, f32) {
        self.draw(sketch, 10, |share| radius * (1.0 - 0.45 * share), |_, _, _, _| ())
    }

    fn leaf(self, sketch: &mut Sketch, radius: f32) {
        let pieces = 4 + (30.0 * self.length) as u32;
        let width = |share: f32| radius * (1.0 - share) * (0.7 + 1.7 * share);
        self.draw(sketch, pieces, width, |_, _, _, _| ());
    }
}

pub(super) fn blade(sketch: &mut Sketch, foot: Vec2, height: f32) {
    Stem::grown(sketch, foot, height, 1.3).leaf(sketch, 0.0012 + 0.011 * height);
}

/// A grass with a nodding head of seeds.
pub(super) fn oat(sketch: &mut Sketch, foot: Vec2, height: f32) {
    let mut side = 1.0;
    let stem = Stem::grown(sketch, foot, height, 1.1);
    stem.draw(
        sketch,
        40,
        |share| height * (0.005 - 0.003 * share),
        |sketch, at, angle, share| {
            side = -side;
            if share > 0.68 {
                let tip = at + towards(angle + 0.5 * side) * height * 0.11 * (1.35 - share);
                let middle = at.lerp(tip, 0.45);
                sketch.stroke([at, middle], [0.002 * height, 0.008 * height]);
                sketch.stroke([middle, tip], [0.008 * height, 0.0]);
            }
        },
    );
}

/// Cow parsley.
pub(super) fn umbel(sketch: &mut Sketch, foot: Vec2, height: f32) {
    let head = |sketch: &mut Sketch, (at, angle): (Vec2, f32), size: f32| {
        for ray in -4..=4 {
            let way = 0.5 * angle + 0.27 * ray as f32;
            let end = at + towards(way) * size * sketch.rng.between(0.88, 1.1);
            sketch.stroke([at, end], [0.014 * size; 2]);
            for floret in -2..=2 {
                let seed = end + towards(0.6 * way + 0.5 * floret as f32) * 0.18 * size;
                sketch.stroke([end, seed], [0.008 * size; 2]);
                sketch.stroke([seed; 2], [0.036 * size; 2]);
            }
        }
    };
    let side = if sketch.rng.chance(0.5) { 1.0 } else { -1.0 };
    let fork = Stem::grown(sketch, foot, 0.5 * height, 0.15).stalk(sketch, 0.008 * height);
    for (length, lean, size) in [(0.4, -0.1, 0.125), (0.24, 0.8, 0.085)] {
        let lean = fork.1 + lean * side;
        let branch = Stem { foot: fork.0, length: length * height, lean, curl: -0.5 * lean };
        let tip = branch.stalk(sketch, 0.0048 * height);
        head(sketch, tip, size * height);
    }
}

pub(super) fn bulrush(sketch: &mut Sketch, foot: Vec2, height: f32) {
    let (neck, angle) = Stem::grown(sketch, foot, 0.78 * height, 0.2).stalk(sketch, 0.006 * height);
    let along = |share: f32| neck + towards(angle) * share * height;
    sketch.stroke([neck, along(0.13)], [0.017 * height; 2]);
    sketch.stroke([neck, along(0.24)], [0.005 * height, 0.001 * height]);
    for _ in 0..3 {
        let length = height * sketch.rng.between(0.55, 0.9);
        Stem::grown(sketch, foot, length, 1.2).leaf(sketch, 0.012 * height);
    }
}

pub(super) fn fern(sketch: &mut Sketch, foot: Vec2, height: f32) {
    // It arches in over the water.
    let curl = -foot.x.signum() * sketch.rng.between(0.7, 1.7);
    let frond = Stem { curl, ..Stem::grown(sketch, foot, height, 0.0) };
    frond.draw(
        sketch,
        26,
        |share| height * (0.005 - 0.004 * share),
        |sketch, at, angle, share| {
            let length = 0.2 * height * (1.04 - share) * math::ease(3.0 * share - 0.3);
            for side in [-1.0, 1.0] {
                let leaflet =
                    Stem { foot: at, length, lean: angle + 1.3 * side, curl: -0.5 * side };
                leaflet.leaf(sketch, 0.004 * height + 0.06 * length);
            }
        },
    );
}

/// A dandelion's.
pub(super) fn clock(sketch: &mut Sketch, foot: Vec2, height: f32) {
    let (at, _) = Stem::grown(sketch, foot, height, 0.4).stalk(sketch, 0.007 * height);
    sketch.stroke([at; 2], [0.016 * height; 2]);
    for seed in 0..34 {
        let way = TAU * (seed as f32 + sketch.rng.unit()) / 34.0;
        let end = at + towards(way) * height * sketch.rng.between(0.06, 0.1);
        sketch.stroke([at, end], [0.0002; 2]);
        for hair in [-0.9, 0.0, 0.9] {
            sketch.stroke([end, end + towards(way + hair) * 0.02 * height], [0.0002, 0.0]);
        }
    }
}
