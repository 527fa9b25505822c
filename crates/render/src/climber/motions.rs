//! The small motions that the simulation leaves to the painter: glances, fingers, cloth and dust.

use std::collections::VecDeque;

use climber_ik::{Event, Gesture, Limb, Phase, State};
use glam::{Vec2, Vec3};
use raster::colour::WHITE;
use raster::noise::speckle;

use super::figure::Figure;
use super::sketch::Sketch;
use crate::cycle::wave;
use crate::people::{Cloth, Outfit};

const PUFF_TICKS: u64 = 56;

/// Eases a value towards a goal, and then stops dead.
fn approach(value: &mut Vec2, goal: Vec2, rate: f32) {
    *value = if goal.abs_diff_eq(*value, 0.01) { goal } else { value.lerp(goal, rate) };
}

#[derive(Clone)]
pub(super) struct Motions {
    pub figure: Figure,
    pub cloth: Cloth,
    swing_speed: Vec2,
    /// How far the pelvis moved in the last tick.
    speed: Vec2,
    /// Chalk in the air, with the tick when it rose.
    puffs: VecDeque<(u64, Vec2)>,
    had_grip: bool,
}

impl Motions {
    pub(super) fn new(state: &State<'_>) -> Self {
        let figure = Figure::of(state);
        Self {
            figure,
            cloth: Cloth::at_rest(&figure.under_helmet(), &Outfit::for_sport()),
            swing_speed: Vec2::ZERO,
            speed: Vec2::ZERO,
            puffs: VecDeque::with_capacity(16),
            had_grip: false,
        }
    }

    /// The wind blows towards `downwind`: -1 or 1.
    pub(super) fn advance(&mut self, state: &State<'_>, events: &[Event], downwind: f32) {
        let Figure { gaze, grips, swing, pelvis: before, .. } = self.figure;
        self.figure = Figure { gaze, grips, swing, ..Figure::of(state) };
        self.glance(state, downwind);
        for (grip, hold) in
            self.figure.grips.iter_mut().zip([state.grips.left_hand, state.grips.right_hand])
        {
            let pull = |id: usize| state.holds[id].pull.map_or(Vec2::NEG_Y, Vec2::from);
            approach(grip, hold.map_or(Vec2::ZERO, pull), 0.25);
        }
        self.swing_with((self.figure.pelvis - before).truncate());
        let exposure = if state.phase == Phase::Top { 3.5 } else { 1.0 };
        let gust = 0.0008 + 0.0004 * wave(state.tick, 311, 0.0);
        let wind = Vec3::new(downwind * gust, 0.0005 * wave(state.tick, 41, 0.0), 0.0) * exposure;
        let knees = self.figure.legs.map(|leg| leg[1] / self.figure.height());
        self.cloth.advance(&self.figure.under_helmet(), &Outfit::for_sport(), knees, wind);
        self.raise_dust(state, events);
    }

    fn glance(&mut self, state: &State<'_>, open_side: f32) {
        let head = self.figure.head.truncate();
        let goal = match state.gesture {
            Some(Gesture::Reaching { to, .. } | Gesture::Clipping { at: to, .. }) => {
                ((Vec2::from(to) - head) / Vec2::new(26.0, 45.0)).clamp(Vec2::NEG_ONE, Vec2::ONE)
            }
            Some(Gesture::Celebrating) => Vec2::new(open_side, 0.3),
            _ if state.phase == Phase::Fall => Vec2::ZERO,
            _ if state.phase == Phase::Rest => self.figure.gaze,
            _ => Vec2::new(0.7 * wave(state.tick, 251, 0.0), 0.8),
        };
        approach(&mut self.figure.gaze, goal, 0.11);
    }

    /// Hanging things are a damped spring, pushed by the body's changes of speed.
    fn swing_with(&mut self, speed: Vec2) {
        let jolt = std::mem::replace(&mut self.speed, speed) - speed;
        self.swing_speed += jolt * 0.11 - self.figure.swing * 0.028 - self.swing_speed * 0.13;
        self.figure.swing = (self.figure.swing + self.swing_speed).clamp_length_max(1.3);
    }

    fn raise_dust(&mut self, state: &State<'_>, events: &[Event]) {
        let hand = |limb| self.figure.arms[usize::from(limb == Limb::RightHand)][2].truncate();
        let has_grip = state.grips.left_hand.is_some();
        let from = match (state.gesture, events.first()) {
            (Some(Gesture::Chalking { hand, .. }), _) if state.tick.is_multiple_of(13) => {
                Some(hand)
            }
            (_, Some(Event::Fall { .. })) => Some(Limb::LeftHand),
            _ => {
                (state.phase == Phase::Dyno && has_grip && !self.had_grip).then_some(Limb::LeftHand)
            }
        };
        self.had_grip = has_grip;
        self.puffs.retain(|puff| (puff.0..puff.0 + PUFF_TICKS).contains(&state.tick));
        self.puffs.extend(from.map(|limb| (state.tick, hand(limb))));
    }

    pub(super) fn draw_dust(&self, sketch: &mut Sketch, tick: u64) {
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
                    sketch.dye(WHITE),
                    0.5 * (1.0 - age),
                );
            }
        }
    }
}
