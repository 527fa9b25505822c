//! What swings after a person: a hem, a ponytail and a scarf. Each is a few points that keep their
//! speed, fall, and are held at their lengths (Verlet's method).

use std::f32::consts::TAU;

use glam::Vec3;
use raster::curves::sine;
use sim_kit::math;

use super::outfit::{Cut, Dyes, Headwear, Outfit};
use super::person::Trunk;
use super::silhouette::Silhouette;

/// In heights a tick each tick.
const GRAVITY: f32 = 0.0015;
const HEM: usize = 12;

#[derive(Clone, Copy)]
struct Point {
    at: Vec3,
    was: Vec3,
}

impl Point {
    fn drift(&mut self, push: Vec3, drag: f32) {
        *self = Self { at: self.at + (self.at - self.was) * (1.0 - drag) + push, was: self.at };
    }

    fn hold(&mut self, anchor: Vec3, length: f32) {
        self.at = anchor + (self.at - anchor).normalize_or(Vec3::NEG_Y) * length;
        self.at.y = self.at.y.max(0.01);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cloth {
    hem: [Point; HEM],
    hair: [Point; 4],
    scarf: [Point; 9],
}

impl Cloth {
    /// As it hangs on someone who has stood still.
    pub(crate) fn at_rest(trunk: &Trunk, outfit: &Outfit) -> Self {
        let point = |at| Point { at, was: at };
        let below = |top: Vec3, step: f32| {
            move |index: usize| point(top - Vec3::Y * step * (index + 1) as f32)
        };
        Self {
            hem: std::array::from_fn(|index| point(hem_place(trunk, outfit, index))),
            hair: std::array::from_fn(below(hair_root(trunk), 0.04)),
            scarf: std::array::from_fn(below(scarf_root(trunk), 0.04)),
        }
    }

    /// Moves on a tick. `wind` is a push, as gravity is.
    pub(crate) fn advance(&mut self, trunk: &Trunk, outfit: &Outfit, knees: [Vec3; 2], wind: Vec3) {
        let apex = trunk.waist;
        for (index, point) in self.hem.iter_mut().enumerate() {
            let place = hem_place(trunk, outfit, index);
            let flutter = sine(0.23 * index as f32 + 900.0 * wind.y);
            point.drift((place - point.at) * 0.016 + wind * (0.5 + 0.3 * flutter), 0.07);
            for knee in knees {
                // A knee that comes up takes the cloth on its side along.
                let out = (knee - trunk.pelvis()).with_y(0.0);
                let nearness =
                    (place - trunk.pelvis()).with_y(0.0).normalize_or_zero().dot(out) - 0.06;
                point.at += (knee + out * 0.45 - Vec3::Y * 0.03 - point.at)
                    * (1.1 * nearness).clamp(0.0, 0.16);
            }
            point.hold(apex, place.distance(apex));
        }
        let behind = -trunk.facing * 0.3 * GRAVITY;
        swing(
            &mut self.hair,
            hair_root(trunk),
            0.04,
            behind + wind * 0.3 - Vec3::Y * 2.5 * GRAVITY,
            0.22,
        );
        swing(
            &mut self.scarf,
            scarf_root(trunk),
            0.04,
            behind + wind - Vec3::Y * 0.7 * GRAVITY,
            0.18,
        );
    }

    pub(crate) fn add_to(&self, trunk: &Trunk, outfit: &Outfit, dyes: &Dyes, to: &mut Silhouette) {
        if matches!(outfit.cut, Cut::Skirt | Cut::Coat) {
            let is_coat = outfit.cut == Cut::Coat;
            // It hides the thighs, however far forward they come.
            to.at_depth(trunk.waist.z + 0.4);
            let (belt, colour) = (trunk.belt(), if is_coat { dyes.top } else { dyes.bottom });
            let top = |index: usize| belt.lerp(trunk.waist, 0.4) + around(trunk, index) * 0.056;
            for index in 0..HEM {
                let next = (index + 1) % HEM;
                let [left, right] = [index, next].map(|it| self.hem[it].at);
                // Halfway down it still hangs as it did, so that its side is a curve.
                let [high_left, high_right] = [index, next].map(|it| {
                    let rest = top(it).midpoint(hem_place(trunk, outfit, it));
                    top(it).midpoint(self.hem[it].at).lerp(rest, 0.4) - around(trunk, it) * 0.008
                });
                for [a, b, c, d] in [
                    [top(index), high_left, high_right, top(next)],
                    [high_left, left, right, high_right],
                ] {
                    to.panel([a, b, c], colour);
                    to.panel([a, c, d], colour);
                }
            }
        }
        if outfit.headwear == Headwear::Ponytail {
            ribbon(&self.hair, hair_root(trunk), [0.012, 0.022, 0.005], dyes.dark, to);
        }
        if outfit.is_lead {
            ribbon(&self.scarf, scarf_root(trunk), [0.009, 0.014, 0.004], dyes.scarf, to);
            to.at_depth(trunk.waist.z.max(trunk.neck.z) + 0.001);
            let across = (trunk.shoulders[1] - trunk.shoulders[0]) * 0.09;
            let throat = trunk.collar.lerp(trunk.neck, 0.35);
            to.stroke([throat - across, throat + across], [0.016; 2], dyes.scarf);
        }
    }
}

/// A level direction, from straight ahead all the way round.
fn around(trunk: &Trunk, index: usize) -> Vec3 {
    let (sin, cos) = math::sin_cos(TAU * index as f32 / HEM as f32);
    let front = trunk.facing.with_y(0.0).normalize_or(Vec3::Z);
    front * cos + Vec3::Y.cross(front) * sin
}

fn hem_place(trunk: &Trunk, outfit: &Outfit, index: usize) -> Vec3 {
    let (flare, length) = if outfit.cut == Cut::Coat { (0.115, 0.15) } else { (0.16, 0.21) };
    let pleat = if index.is_multiple_of(2) { 1.0 } else { 0.92 };
    trunk.pelvis() + around(trunk, index) * flare * pleat - Vec3::Y * length
}

fn hair_root(trunk: &Trunk) -> Vec3 {
    trunk.head() + (trunk.crown * 0.75 - trunk.front() * 0.75) * trunk.head_radius
}

fn scarf_root(trunk: &Trunk) -> Vec3 {
    trunk.collar.lerp(trunk.neck, 0.35) - trunk.facing * 0.025
}

fn swing(chain: &mut [Point], mut anchor: Vec3, link: f32, push: Vec3, drag: f32) {
    for point in chain {
        point.drift(push, drag);
        point.hold(anchor, link);
        anchor = point.at;
    }
}

/// `radii` are at its root, its middle and its tip.
fn ribbon(
    chain: &[Point],
    mut from: Vec3,
    radii: [f32; 3],
    colour: raster::Colour,
    to: &mut Silhouette,
) {
    let radius = |index: usize| {
        let share = 2.0 * index as f32 / chain.len() as f32;
        if share < 1.0 {
            math::lerp(radii[0], radii[1], share)
        } else {
            math::lerp(radii[1], radii[2], share - 1.0)
        }
    };
    to.at_depth(chain[1].at.z - 0.01);
    for (index, point) in chain.iter().enumerate() {
        to.stroke([from, point.at], [radius(index), radius(index + 1)], colour);
        from = point.at;
    }
}
