//! Where a person's joints are drawn, in the world's units, with z out from the wall.

use climber_ik::{Joints, State};
use glam::{Vec2, Vec3};
use raster::colour::{Colour, hex};
use sim_kit::math::ease;

use super::sketch::Sketch;
use crate::people::Trunk;

pub(super) const OUTWARD: [f32; 2] = [-1.0, 1.0];
pub(super) const SHADOW: Colour = hex(0x10122a);
/// The usual body's height, and its torso's length.
const HEIGHT: f32 = 150.0;
const TORSO: f32 = 45.0;

/// Pairs are left, then right.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    /// Where the usual body is 1.
    pub size: f32,
    pub pelvis: Vec3,
    pub girdle: Vec3,
    pub neck: Vec3,
    pub head: Vec3,
    /// Shoulder, elbow and hand.
    pub arms: [[Vec3; 3]; 2],
    /// Hip, knee, heel and toe.
    pub legs: [[Vec3; 4]; 2],
    /// Where the head is turned, each way from -1 to 1.
    pub gaze: Vec2,
    /// The pull of each hand's hold. It shrinks to nothing as the hand opens.
    pub grips: [Vec2; 2],
    /// How far hanging things have swung from straight down.
    pub swing: Vec2,
}

fn in_order<T: Copy>(j: &Joints<T>) -> ([T; 4], [[T; 3]; 2], [[T; 4]; 2]) {
    (
        [j.pelvis, j.girdle, j.neck, j.head],
        [
            [j.left_shoulder, j.left_elbow, j.left_hand],
            [j.right_shoulder, j.right_elbow, j.right_hand],
        ],
        [
            [j.left_hip, j.left_knee, j.left_heel, j.left_toe],
            [j.right_hip, j.right_knee, j.right_heel, j.right_toe],
        ],
    )
}

fn lifted<const N: usize>(places: [[f32; 2]; N], depths: [f32; N]) -> [Vec3; N] {
    std::array::from_fn(|index| Vec2::from(places[index]).extend(depths[index]))
}

impl Figure {
    /// The joints as they are reported. Flat ones are given a depth.
    pub(super) fn of(state: &State<'_>) -> Self {
        let (middle, arms, legs) = in_order(&state.joints);
        let usual = ([18.0; 4], [[18.0, 12.0, 3.0]; 2], [[18.0, 8.0, 11.0, 3.0]; 2]);
        let depths = state.depths.as_ref().map_or(usual, in_order);
        let [pelvis, girdle, neck, head] = lifted(middle, depths.0);
        let mut figure = Self {
            size: if state.depths.is_some() { pelvis.distance(girdle) / TORSO } else { 1.0 },
            pelvis,
            girdle,
            neck,
            head,
            arms: [0, 1].map(|side| lifted(arms[side], depths.1[side])),
            legs: [0, 1].map(|side| lifted(legs[side], depths.2[side])),
            gaze: Vec2::ZERO,
            grips: [Vec2::ZERO; 2],
            swing: Vec2::ZERO,
        };
        if state.depths.is_none() {
            figure.turn_joints_out_of_the_picture();
        }
        figure
    }

    /// Drawn flat, every square stance would be a frog's. So only a knee that steps high turns
    /// right out, and elbows hang.
    fn turn_joints_out_of_the_picture(&mut self) {
        let lower_heel = self.legs[0][2].y.min(self.legs[1][2].y);
        for ([shoulder, elbow, hand], [hip, knee, heel, _]) in
            self.arms.iter_mut().zip(&mut self.legs)
        {
            let line = hip.midpoint(*heel);
            let stepping = ease((heel.y - lower_heel - 4.0) / 26.0);
            *knee = line.lerp(
                *knee,
                0.24 + (0.34 + 0.3 * stepping) * ease((knee.distance(line) - 10.0) / 16.0),
            );
            let line = shoulder.lerp(*hand, 0.55);
            let droop = 0.5 * ease((hand.y - shoulder.y + 20.0) / 24.0) * (elbow.x - line.x).abs();
            *elbow = line.lerp(*elbow, 0.74) - Vec3::Y * droop;
        }
    }

    pub(super) fn height(&self) -> f32 {
        HEIGHT * self.size
    }

    /// Where the rope is tied on.
    pub(super) fn knot(&self) -> Vec2 {
        self.pelvis.lerp(self.girdle, 0.15).truncate()
    }

    /// In heights of the person.
    pub(super) fn trunk(&self) -> Trunk {
        let up = (self.girdle - self.pelvis).normalize_or(Vec3::Y);
        let [hips, chest] = [self.legs[1][0] - self.legs[0][0], self.arms[1][0] - self.arms[0][0]];
        // The spine leaves the hips and meets the shoulders squarely, and so it curves.
        let tilt = |across: Vec3| across.normalize_or_zero() * across.normalize_or_zero().dot(up);
        let curve = (tilt(chest) - tilt(hips)) * (7.0 * self.size);
        // It also carries on the arc that the body makes from the hands to the feet.
        let hands = self.arms[0][2].midpoint(self.arms[1][2]);
        let feet = self.legs[0][2].midpoint(self.legs[1][2]);
        let middle = self.pelvis.midpoint(self.girdle);
        let sag = (middle - hands.midpoint(feet)).reject_from_normalized(up) * 0.16;
        let curve = (curve + sag).clamp_length_max(4.5 * self.size);
        let ahead = up.cross(chest).normalize_or(Vec3::NEG_Z);
        let scaled = |point: Vec3| point / self.height();
        Trunk {
            hips: self.legs.map(|leg| scaled(self.pelvis.lerp(leg[0], 0.62))),
            waist: scaled(middle + curve),
            collar: scaled(self.girdle + up * self.size),
            // A shoulder slopes down to a hanging arm, and rises with one that reaches.
            shoulders: self.arms.map(|arm| {
                scaled(self.girdle.lerp(arm[0], 0.78) + (arm[1] - arm[0]) * 0.11 - up * self.size)
            }),
            neck: scaled(self.girdle.lerp(self.neck, 0.72)),
            crown: (self.head - self.neck).normalize_or(Vec3::Y),
            head_radius: 0.06,
            facing: (ahead + Vec3::X * (1.3 * self.gaze.x)).normalize_or(ahead),
        }
    }

    /// The trunk for hanging hair on, which comes out at the nape.
    pub(super) fn under_helmet(&self) -> Trunk {
        let trunk = self.trunk();
        Trunk { neck: trunk.neck - trunk.crown * (1.15 * trunk.head_radius), ..trunk }
    }

    /// The shadow on a wall that ends at height `top`. It meets the body where that meets the rock.
    pub(super) fn cast_shadow(&self, sketch: &mut Sketch, sun_side: f32, top: f32) {
        let cast = |point: Vec3| {
            point.truncate() + Vec2::new(-0.36 * sun_side, -0.3) * (point.z - 1.5).max(0.0)
        };
        let mut add = |a: Vec3, b: Vec3, radius: f32, [blur, darkness]: [f32; 2]| {
            let ends = [a, b].map(cast);
            let opacity = darkness * ease((top - radius - ends[0].y.max(ends[1].y)) / 10.0);
            if opacity > 0.0 {
                sketch.shadow(ends, radius * self.size, blur, SHADOW, opacity);
            }
        };
        let soft = [4.0, 0.2];
        add(self.pelvis, self.pelvis.lerp(self.girdle, 0.85), 9.5, soft);
        add(self.neck, self.neck.lerp(self.head, 0.6), 6.5, soft);
        for ([shoulder, elbow, hand], [hip, knee, heel, toe]) in
            self.arms.into_iter().zip(self.legs)
        {
            add(shoulder, elbow, 3.4, soft);
            add(elbow, hand, 2.6, [2.5, 0.26]);
            add(hip, knee, 5.4, soft);
            add(knee, heel, 3.4, [3.0, 0.24]);
            // It is darkest and sharpest under what presses on the rock.
            for (tip, limb) in [(hand, elbow), (toe, heel)] {
                let root = tip + (limb - tip).clamp_length_max(3.5);
                let [from, to] = [tip, root].map(|point| point.with_z(2.0) - Vec3::Y * 0.7);
                add(from, to, 2.5, [1.4, 0.6 * ease((10.0 - tip.z) / 5.0)]);
            }
        }
    }
}
