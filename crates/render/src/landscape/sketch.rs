//! The parts that places are made of. Lengths are in units of about the frame's height, from the
//! middle of the horizon, with y up.

use glam::Vec2;
use raster::colour::{Tone, mix_tones};
use raster::noise::mottle;
use raster::two_d::{Disc, Streak, Thread, Triangle};
use raster::{Rect, View};
use sim_kit::{Rng, math};

use super::scenery::{Prop, Scenery};
use crate::daylight::{Daylight, LAMPLIGHT};

pub(crate) struct Sketch {
    pub(crate) scenery: Scenery,
    pub(crate) rng: Rng,
    /// How far the frame reaches to either side, and up.
    pub(crate) side: f32,
    pub(crate) top: f32,
    /// What is being drawn with.
    pub(crate) tone: Tone,
    centre: Vec2,
    width: u32,
}

impl Sketch {
    /// With stars, and a sun or moon of this height and radius. `centre` is the pixel at the
    /// middle of the horizon.
    pub(crate) fn new(
        light: Daylight,
        (height, radius): (f32, f32),
        mut rng: Rng,
        centre: Vec2,
        view: View,
    ) -> Self {
        let unit = (view.height as f32).min(0.85 * view.width as f32).max(0.25 * view.width as f32);
        let (side, top) = (centre.x / unit, centre.y / unit);
        let across = side * rng.between(0.12, 0.42) * if rng.chance(0.5) { 1.0 } else { -1.0 };
        let sun =
            Disc { centre: centre + Vec2::new(across, -height) * unit, radius: radius * unit };
        let scenery = Scenery {
            light,
            sun,
            horizon: centre.y,
            unit,
            seed: rng.between(0.0, 500.0),
            props: Vec::new(),
            marks: Vec::new(),
            ripple: 1.0,
            lamps: Vec::new(),
            open_sky: Rect {
                bottom: (centre.y - 0.3 * unit) as i32,
                ..Rect::new(0, 0, view.width, 0)
            },
        };
        let mut sketch =
            Self { scenery, rng, side, top, tone: Tone::ONE, centre, width: view.width };
        for _ in 0..if view.is_coarse() { 0 } else { (260.0 * side * top).min(4000.0) as u32 } {
            let at = Vec2::new(
                side * sketch.rng.between(-1.0, 1.0),
                sketch.rng.between(0.25, top.max(0.3)),
            );
            let strength =
                sketch.rng.unit() * (at.y - 0.22).min(0.4) * if light.is_night { 2.2 } else { 1.0 };
            let radius = sketch.rng.between(0.0005, 0.0013) * unit;
            sketch.put(
                Prop::Stroke(Streak::even(sketch.pixel(at), sketch.pixel(at), radius)),
                strength,
            );
        }
        sketch.tone = light.glow;
        sketch.put(Prop::Glow(Disc { radius: 3.2 * sun.radius, ..sun }), 0.22);
        sketch.tone = mix_tones(light.glow, Tone::ONE, 0.62);
        sketch.put(Prop::Stroke(Streak::new(sun, sun)), 0.94);
        sketch
    }

    pub(crate) fn pixel(&self, at: Vec2) -> Vec2 {
        self.centre + Vec2::new(at.x, -at.y) * self.scenery.unit
    }

    pub(crate) fn put(&mut self, prop: Prop, opacity: f32) {
        self.scenery.props.push((prop, self.tone, opacity));
    }

    /// Takes the colour of things at a distance, from 1 at the horizon to 0 at hand.
    pub(crate) fn at_distance(&mut self, distance: f32) {
        let Daylight { hills, mid_sky, horizon, .. } = self.scenery.light;
        let haze = mix_tones(mid_sky, horizon, 0.25 * distance);
        self.tone = mix_tones(hills * 0.62, haze, 0.9 * distance);
    }

    /// Lays mist over all that there is so far, up to a height.
    pub(crate) fn mist(&mut self, height: f32, thickness: f32) {
        let Daylight { horizon, glow, .. } = self.scenery.light;
        let mist = Prop::Mist(self.pixel(Vec2::Y * height).y);
        self.scenery.props.push((mist, mix_tones(horizon, glow, 0.25), thickness));
    }

    pub(crate) fn stroke(&mut self, ends: [Vec2; 2], radii: [f32; 2]) {
        let disc = |end: usize| Disc {
            centre: self.pixel(ends[end]),
            radius: radii[end] * self.scenery.unit,
        };
        self.put(Prop::Stroke(Streak::new(disc(0), disc(1))), 1.0);
    }

    /// With square ends.
    pub(crate) fn bar(&mut self, from: Vec2, to: Vec2, width: f32) {
        self.put(
            Prop::Bar(Thread::new(self.pixel(from), self.pixel(to), width * self.scenery.unit)),
            1.0,
        );
    }

    pub(crate) fn triangle(&mut self, corners: [Vec2; 3]) {
        self.put(Prop::Triangle(Triangle::new(corners.map(|it| self.pixel(it)), 0.0)), 1.0);
    }

    /// Ground whose height at each place is given by a function.
    pub(crate) fn ridge(&mut self, height: impl Fn(f32) -> f32) {
        let top =
            |x: u32| self.pixel(Vec2::Y * height((x as f32 - self.centre.x) / self.scenery.unit)).y;
        self.put(Prop::Ridge((0..=self.width).map(top).collect()), 1.0);
    }

    /// A range that is lowest in the middle. `crags` is from 0 for hills to 1 for peaks.
    pub(crate) fn mountains(&mut self, height: f32, crags: f32) {
        let (row, side) = (self.rng.between(0.0, 99.0), self.side);
        self.ridge(|x| {
            let octave = |fineness: f32| {
                let smooth = mottle(Vec2::new(x * fineness + row, row + fineness));
                math::lerp(smooth, 0.35 - 1.6 * smooth.abs(), crags) / fineness
            };
            let rough =
                2.4 * octave(2.4) + 2.2 * octave(6.1) + crags * 1.8 * (octave(17.0) + octave(43.0));
            height * (0.35 + 0.65 * math::ease(x.abs() / side)) * (0.85 + 0.75 * rough)
        });
    }

    pub(crate) fn pine(&mut self, foot: Vec2, height: f32) {
        self.stroke(
            [foot - Vec2::Y * 0.02, foot + Vec2::Y * height * 0.8],
            [0.014 * height, 0.003 * height],
        );
        let tiers = 6 + (26.0 * height) as u32;
        for tier in 0..tiers {
            let share = tier as f32 / tiers as f32;
            let (base, half) = (
                foot + Vec2::Y * height * (0.05 + 0.87 * share),
                height * (0.17 * (1.0 - share) + 0.012),
            );
            let [left, right] = [-1.0, 1.0].map(|side| {
                Vec2::new(side * self.rng.between(0.75, 1.15), self.rng.between(-0.42, -0.14))
                    * half
            });
            let tip = (base.y + height * 3.0 / tiers as f32).min(foot.y + height);
            self.triangle([base + left, base + right, Vec2::new(base.x, tip)]);
        }
    }

    /// A lamp that keeps time.
    pub(crate) fn lamp(&mut self, at: Vec2, radius: f32) {
        let (disc, tone) =
            (Disc { centre: self.pixel(at), radius: radius * self.scenery.unit }, self.tone);
        self.tone = LAMPLIGHT * Tone::new(1.0, 0.85, 0.7);
        self.put(Prop::Glow(Disc { radius: 8.0 * disc.radius, ..disc }), 0.12);
        self.put(Prop::Glow(Disc { radius: 3.0 * disc.radius, ..disc }), 0.4);
        self.tone = mix_tones(LAMPLIGHT, Tone::ONE, 0.3);
        self.stroke([at; 2], [0.75 * radius; 2]);
        self.scenery.lamps.push(disc);
        self.tone = tone;
    }

    /// A wire that sags between two points, with so many lamps on it.
    pub(crate) fn festoon(&mut self, [from, to]: [Vec2; 2], sag: f32, lamps: u32, radius: f32) {
        let at = |share: f32| from.lerp(to, share) - Vec2::Y * 4.0 * sag * share * (1.0 - share);
        for step in 0..24 {
            self.stroke([step, step + 1].map(|it| at(it as f32 / 24.0)), [0.0008; 2]);
        }
        for lamp in 0..lamps {
            let hook = at((lamp as f32 + 0.5) / lamps as f32);
            self.stroke([hook, hook - Vec2::Y * 1.4 * radius], [0.0008, 0.4 * radius]);
            self.lamp(hook - Vec2::Y * 2.2 * radius, radius);
        }
    }

    /// Faint joints in the floor, which run towards the middle of the horizon.
    pub(crate) fn boards(&mut self, width: f32) {
        let count = (8.0 * self.side / width) as i32;
        for board in -count..=count {
            let near = Vec2::new((board as f32 + 0.5) * width, -1.0);
            let line =
                Thread::new(self.pixel(near * 0.06), self.pixel(near), 0.0011 * self.scenery.unit);
            self.scenery.marks.push((Prop::Bar(line), self.scenery.light.hills * 0.4, 0.16));
        }
    }
}
