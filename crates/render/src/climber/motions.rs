//! The small motions that the simulation leaves to the painter: glances, sway, dust and birds.

use std::collections::VecDeque;

use climber_ik::{Event, Gesture, Limb, Phase, State};
use glam::Vec2;
use raster::colour::{WHITE, hex};
use raster::noise::speckle;
use sim_kit::math::{ease, sin, sin_cos};

use super::figure::Figure;
use super::site::Site;
use super::sketch::Sketch;
use crate::cycle::wave;

const PUFF_TICKS: u64 = 56;
const MOST_PRINTS: usize = 48;

/// Eases a value towards a goal and then stops dead, so that a still climber costs no drawing.
fn approach(value: &mut f32, goal: f32, rate: f32) {
    *value = if (goal - *value).abs() < 0.01 { goal } else { *value + (goal - *value) * rate };
}

#[derive(Default)]
pub(super) struct Motions {
    gaze: Vec2,
    sway: f32,
    swing: Vec2,
    swing_speed: Vec2,
    /// The pelvis at the last tick, and how far it had just moved.
    motion: Option<(Vec2, Vec2)>,
    /// How far the body is from the wall, beyond the usual.
    pub airborne: f32,
    /// How taut the rope is, from 0 to 1.
    pub tension: f32,
    /// Chalk left on holds, and chalk in the air with the tick when it rose.
    prints: VecDeque<Vec2>,
    puffs: VecDeque<(u64, Vec2)>,
    had_grip: bool,
}

impl Motions {
    pub(super) fn new() -> Self {
        // With room for all that they will hold, and for what one tick adds.
        let (prints, puffs) =
            (VecDeque::with_capacity(MOST_PRINTS + 2), VecDeque::with_capacity(8));
        Self { prints, puffs, ..Self::default() }
    }

    pub(super) fn advance(&mut self, state: &State<'_>, events: &[Event]) {
        let joints = &state.joints;
        let (pelvis, head) = (Vec2::from(joints.pelvis), Vec2::from(joints.head));
        let hand = |limb| {
            Vec2::from(if limb == Limb::LeftHand { joints.left_hand } else { joints.right_hand })
        };

        let glance =
            |at: Vec2| ((at - head) / Vec2::new(26.0, 45.0)).clamp(Vec2::NEG_ONE, Vec2::ONE);
        let gaze = match state.gesture {
            Some(Gesture::Reaching { to, .. } | Gesture::Clipping { at: to, .. }) => {
                glance(to.into())
            }
            Some(Gesture::Celebrating) => Vec2::new(wave(state.tick, 314, 0.0), 0.3),
            _ if state.phase == Phase::Fall && state.gesture.is_none() => Vec2::new(0.4, -1.0),
            _ if state.phase == Phase::Rest => self.gaze,
            _ => Vec2::new(0.7 * wave(state.tick, 251, 0.0), 0.8),
        };
        approach(&mut self.gaze.x, gaze.x, 0.13);
        approach(&mut self.gaze.y, gaze.y, 0.13);

        // The hips go over the foot that takes the weight.
        let over = |heel: [f32; 2]| ((heel[0] - pelvis.x) * 0.45).clamp(-6.0, 6.0);
        let sway = match state.gesture {
            Some(Gesture::Reaching { limb: Limb::LeftFoot, .. }) => over(joints.right_heel),
            Some(Gesture::Reaching { limb: Limb::RightFoot, .. }) => over(joints.left_heel),
            _ if state.phase == Phase::Rest => self.sway,
            _ => 0.0,
        };
        approach(&mut self.sway, sway, 0.075);
        let is_off = state.phase == Phase::Fall
            || state.grips.left_hand.or(state.grips.right_hand).is_none();
        approach(
            &mut self.airborne,
            if is_off && state.phase != Phase::Top { 9.0 } else { 0.0 },
            0.08,
        );
        approach(&mut self.tension, f32::from(state.gesture == Some(Gesture::Hanging)), 0.3);
        self.swing_with(pelvis);

        for event in events {
            if let &Event::Move { limb: limb @ (Limb::LeftHand | Limb::RightHand), .. } = event {
                self.prints.push_back(hand(limb));
            }
        }
        self.prints.drain(..self.prints.len().saturating_sub(MOST_PRINTS));
        let has_grip = state.grips.left_hand.is_some();
        match state.gesture {
            Some(Gesture::Chalking { hand: limb, .. }) if state.tick.is_multiple_of(13) => {
                self.puffs.push_back((state.tick, hand(limb)));
            }
            _ if state.phase == Phase::Dyno && has_grip && !self.had_grip => {
                self.puffs.push_back((state.tick, hand(Limb::LeftHand)));
            }
            _ => {}
        }
        self.had_grip = has_grip;
        self.puffs.retain(|puff| (puff.0..puff.0 + PUFF_TICKS).contains(&state.tick));
    }

    /// Hanging things are a damped spring, pushed by the body's changes of speed.
    fn swing_with(&mut self, pelvis: Vec2) {
        let (last, last_speed) = self.motion.unwrap_or((pelvis, Vec2::ZERO));
        let speed = pelvis - last;
        self.motion = Some((pelvis, speed));
        self.swing_speed +=
            (last_speed - speed) * 0.11 - self.swing * 0.028 - self.swing_speed * 0.13;
        self.swing = (self.swing + self.swing_speed).clamp_length_max(1.3);
        if self.swing.length() < 0.02 && self.swing_speed.length() < 0.003 {
            (self.swing, self.swing_speed) = (Vec2::ZERO, Vec2::ZERO);
        }
    }

    pub(super) fn figure(&self, state: &State<'_>) -> Figure {
        // Legs shake when the climber is nearly spent.
        let is_climbing = matches!(state.phase, Phase::Rest | Phase::Move);
        let spent = if is_climbing { ease((0.16 - state.energy) / 0.1) } else { 0.0 };
        let tremble = spent * 0.9 * wave(state.tick, 7, 0.0);
        Figure {
            gaze: self.gaze,
            swing: self.swing,
            ..Figure::posed(&state.joints, self.sway, tremble)
        }
    }

    pub(super) fn draw_prints(&self, sketch: &mut Sketch, site: &Site) {
        let chalk = site.light.on(WHITE, 0.9);
        for &print in &self.prints {
            sketch.begin_group();
            sketch.haze(
                [print + Vec2::new(-2.0, -1.5), print + Vec2::new(2.0, -1.5)],
                2.6,
                4.0,
                chalk,
                0.5,
            );
        }
        (self.prints.len()..MOST_PRINTS).for_each(|_| sketch.begin_group());
    }

    pub(super) fn draw_dust(&self, sketch: &mut Sketch, site: &Site, tick: u64) {
        for &(born, at) in &self.puffs {
            let age = tick.saturating_sub(born) as f32 / PUFF_TICKS as f32;
            for mote in 0..3 {
                let drift = Vec2::new(
                    34.0 * speckle(mote, born as i32),
                    14.0 * speckle(mote + 7, born as i32) - 4.0,
                );
                let (centre, radius) = (at + drift * age.sqrt(), 2.5 + 5.0 * age);
                sketch.haze(
                    [centre; 2],
                    radius,
                    2.0 * radius,
                    site.light.on(WHITE, 1.0),
                    0.55 * (1.0 - age),
                );
            }
        }
    }
}

/// Birds that circle on the open side, a pair to each screenful of height.
pub(super) fn draw_birds(sketch: &mut Sketch, site: &Site, ticks: u64) {
    if site.light.is_night || !sketch.is_fine() {
        return;
    }
    let time = ticks as f32 / 60.0;
    for bird in 0..(site.height / 330.0) as i32 + 1 {
        let mut dice = site.dice(30, bird, 0);
        let height = 430.0 + 330.0 * bird as f32 + dice.between(-120.0, 120.0);
        let edge = site.edges(height)[usize::from(site.open_side > 0.0)];
        let (across, depth) = sin_cos(time * dice.between(0.16, 0.26) + dice.between(0.0, 6.0));
        let centre =
            Vec2::new(edge + site.open_side * 210.0 + 130.0 * across, height + 20.0 * depth);
        let flapping = ease(3.0 * sin(time * 0.6 + bird as f32 * 2.0) - 1.4);
        let (size, lift) = (6.5 + 1.5 * depth, 0.25 + 0.5 * flapping * sin(time * 13.0));
        sketch.begin_group();
        for outward in [-1.0, 1.0] {
            let bank = 0.3 * across * outward;
            let wrist = centre + Vec2::new(0.5 * outward, 0.6 * lift + 0.5 * bank + 0.08) * size;
            let tip = centre + Vec2::new(1.15 * outward, lift + bank - 0.12) * size;
            sketch.limb(centre, wrist, [1.0, 0.9, 0.9, 0.8, 0.8], hex(0x2a2c38));
            sketch.limb(wrist, tip, [0.8, 0.7, 0.6, 0.4, 0.2], hex(0x2a2c38));
        }
    }
}
