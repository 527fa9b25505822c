//! Moving through rock-free space. A body is three stacked balls that ride on a ray to the floor.
//!
//! A move is taken only if the balls end clear of rock, and no move is as long as their radius.
//! So nothing gets through a wall, however thin.

use core::f32::consts::FRAC_PI_4;

use glam::Vec3;
use sim_kit::StateHasher;

use crate::TICK;
use crate::heading::{above, facing, level};
use crate::rock::Rock;

pub(crate) const RADIUS: f32 = 0.35;
pub(crate) const BALL_HEIGHTS: [f32; 3] = [0.75, 1.1, 1.45];
const LONGEST_MOVE: f32 = 0.2;
/// The feet stay on a floor that drops by this much.
const STEP_DOWN: f32 = 0.3;
/// A body does not step over a deeper drop, so it never falls out of an open model.
const DEEPEST_DROP: f32 = 32.0;
/// The height of the normal of the steepest floor that can be walked up.
pub(crate) const STEEPEST: f32 = 0.68;
const GRAVITY: f32 = 14.0;
const FASTEST_FALL: f32 = 11.0;
const CLEARANCE: f32 = 0.001;
const SLIP: f32 = 0.06;
const MOST_SLIPS: u8 = 30;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub(crate) feet: Vec3,
    pub(crate) grounded: bool,
    /// Upward speed.
    rise: f32,
    /// How often it has slipped since it last stood, and which way, in eighths of a turn. A
    /// slipping body cannot be steered.
    slips: u8,
    slip_way: u8,
}

impl Body {
    pub(crate) fn standing_at(feet: Vec3) -> Self {
        Self { feet, grounded: true, rise: 0.0, slips: 0, slip_way: 0 }
    }

    pub(crate) fn fits(rock: &Rock, feet: Vec3) -> bool {
        overlap(rock, feet).is_none()
    }

    pub(crate) fn leap(&mut self, speed: f32) {
        (self.rise, self.grounded) = (speed, false);
    }

    /// One tick of moving at a level `velocity`, sliding along walls, and of falling.
    pub(crate) fn travel(&mut self, rock: &Rock, velocity: Vec3) {
        if velocity != Vec3::ZERO && self.slips == 0
            && let Some(moved) = self.moved(rock, velocity * TICK)
            // Pushing straight at a wall must not tremble.
            && level(moved.feet - self.feet).length() > 2.0 * CLEARANCE
        {
            *self = moved;
        }
        if !self.grounded {
            self.fall(rock);
        }
    }

    fn fall(&mut self, rock: &Rock) {
        self.rise = (self.rise - GRAVITY * TICK).max(-FASTEST_FALL);
        if let Some(moved) = self.moved(rock, Vec3::Y * (self.rise * TICK)) {
            *self = moved;
        } else if self.rise > 0.0 {
            self.rise = 0.0;
        } else {
            *self = self.slipped(rock).unwrap_or(Self::standing_at(self.feet));
        }
    }

    /// A body that is caught in a gap, moved along it in search of a wider place. If there is
    /// none near, it has to stand braced on the gap's sides.
    fn slipped(&self, rock: &Rock) -> Option<Self> {
        let slip = |eighths: u8| {
            let way = (self.slip_way + eighths) % 8;
            let moved = self.moved(rock, facing(f32::from(way) * FRAC_PI_4) * SLIP)?;
            let slipped = Self { rise: 0.0, slip_way: way, slips: self.slips + 1, ..moved };
            (level(moved.feet - self.feet).length() > 0.8 * SLIP).then_some(slipped)
        };
        [0, 1, 7, 2, 6, 3, 5, 4].into_iter().filter(|_| self.slips < MOST_SLIPS).find_map(slip)
    }

    /// The body after a short step and whatever sideways pushes free it from rock.
    fn moved(&self, rock: &Rock, step: Vec3) -> Option<Self> {
        let mut aim = self.feet + step;
        let reach_down = if self.grounded { STEP_DOWN } else { 0.0 };
        for _ in 0..6 {
            if level(aim - self.feet).length() > LONGEST_MOVE {
                return None;
            }
            let hip = aim.with_y(self.feet.y + BALL_HEIGHTS[0]);
            let (floor, normal) = rock.floor(hip, DEEPEST_DROP)?;
            let touches = floor >= aim.y - reach_down;
            let feet = if touches { aim.with_y(floor) } else { aim };
            let grounded = touches && self.rise <= 0.0;
            let climb = floor - self.feet.y;
            let (away, depth) = if normal.y < STEEPEST && climb > CLEARANCE {
                (normal, climb * normal.y)
            } else if let Some(offset) = overlap(rock, feet) {
                (offset.normalize_or_zero(), RADIUS - offset.length())
            } else {
                return Some(if grounded {
                    Self::standing_at(feet)
                } else {
                    Self { feet, grounded, ..*self }
                });
            };
            let sideways = level(away);
            if sideways.length_squared() < 0.01 {
                return None;
            }
            aim += sideways * ((depth + CLEARANCE) / sideways.length_squared());
        }
        None
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.floats(&self.feet.to_array());
        hasher.unsigned(self.grounded);
        hasher.float(self.rise);
        hasher.unsigned(self.slips);
        hasher.unsigned(self.slip_way);
    }
}

fn overlap(rock: &Rock, feet: Vec3) -> Option<Vec3> {
    rock.overlap(&BALL_HEIGHTS.map(|height| above(feet, height)), RADIUS)
}
