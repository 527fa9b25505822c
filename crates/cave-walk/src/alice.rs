use glam::Vec3;
use serde::Serialize;
use sim_kit::{StateHasher, math};

use crate::heading::{above, heading_of, left_of, level, turn_toward};
use crate::rock::Rock;
use crate::{TICK, Tunnel};

/// The hero has reached her when he is this close.
const MEETING_RANGE: f32 = 2.0;
const FOOTPRINT_SPACING: f32 = 0.15;
/// She walks at the oldest of this many of the hero's footprints.
const FOOTPRINTS: usize = 6;
/// She keeps this far to the side where there is room, so as not to hide him from the camera.
const SIDE_OFFSET: f32 = 0.95;
const TOP_SPEED: f32 = 6.0;
const STRIDE_LENGTH: (f32, f32) = (1.45, 2.5);

/// Alice, who waits deep in the cave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Alice {
    /// Whether she is in this game. If not, the other fields mean nothing.
    #[serde(skip)]
    pub present: bool,
    /// Where her feet are.
    pub position: [f32; 3],
    /// The way she faces, in radians.
    pub heading: f32,
    /// Whether the hero has reached her.
    pub following: bool,
    /// Her speed in metres a second.
    #[serde(skip)]
    pub speed: f32,
    /// How far through a pair of steps her legs are, from 0 to 1.
    #[serde(skip)]
    pub stride: f32,
    /// The metres that a pair of steps covers at her present pace.
    #[serde(skip)]
    pub stride_length: f32,
    /// Her gait, from 0 for a walk to 1 for a full run.
    #[serde(skip)]
    pub running: f32,
}

impl Alice {
    pub(crate) fn is_absent(&self) -> bool {
        !self.present
    }
}

/// Alice's moving parts. She treads where the hero has trodden, so she cannot get stuck.
#[derive(Clone, Debug)]
pub(crate) struct AliceState {
    pub(crate) alice: Alice,
    /// How far along the tunnel she waits.
    pub(crate) waits_at: f32,
    /// Newest first.
    footprints: [Vec3; FOOTPRINTS],
    /// How far to the left of his trail she is.
    side_offset: f32,
}

impl AliceState {
    pub(crate) fn new(tunnel: &Tunnel, at: f32, present: bool) -> Self {
        let feet = tunnel.beside(at, if tunnel.has_caverns { 2.0 } else { 1.0 });
        let alice = Alice {
            present,
            position: feet.into(),
            heading: heading_of(-tunnel.route.direction(at)),
            following: false,
            speed: 0.0,
            stride: 0.0,
            stride_length: STRIDE_LENGTH.0,
            running: 0.0,
        };
        Self { alice, waits_at: at, footprints: [feet; FOOTPRINTS], side_offset: 0.0 }
    }

    /// One tick, with the hero's feet at `hero`. Returns whether he has just reached her.
    pub(crate) fn step(&mut self, rock: &Rock, hero: Vec3) -> bool {
        let feet = Vec3::from(self.alice.position);
        if level(hero - self.footprints[0]).length() >= FOOTPRINT_SPACING {
            self.footprints.rotate_right(1);
            self.footprints[0] = hero;
        }
        let met = !self.alice.following
            && feet.distance(hero) < MEETING_RANGE
            && rock.sweep(above(feet, 1.1), above(hero, 1.1), 0.0).is_none();
        self.alice.following |= met;
        let moved = if self.alice.following { self.follow(rock, feet, hero) } else { Vec3::ZERO };
        let gaze = if self.alice.speed > 0.5 { moved } else { hero - feet };
        self.alice.heading = turn_toward(self.alice.heading, heading_of(gaze), 0.09);
        met
    }

    /// Returns her level movement.
    fn follow(&mut self, rock: &Rock, feet: Vec3, hero: Vec3) -> Vec3 {
        let [.., newer, _, _, oldest] = self.footprints;
        let side = left_of(level(newer - oldest).normalize_or_zero());
        let [left, right] =
            [side, -side].map(|way| match rock.crosses_pit(oldest, oldest + way * SIDE_OFFSET) {
                true => 0.0,
                false => rock.room(above(oldest, 1.1), way, SIDE_OFFSET, 0.3),
            });
        // She changes sides only for a good deal more room.
        let keeps_left = left + 0.4 * self.side_offset.signum() > right;
        self.side_offset =
            (self.side_offset + if keeps_left { 0.015 } else { -0.015 }).clamp(-right, left);
        let mut gap = level(oldest + side * self.side_offset - feet);
        let crowding = level(hero - feet).length() < 1.1 && gap.dot(hero - feet) > 0.0;
        if crowding || gap.length() < 0.05 {
            gap = Vec3::ZERO;
        }
        let alice = &mut self.alice;
        let wanted = (gap.length() * 8.0).min(TOP_SPEED);
        alice.speed = wanted.clamp(alice.speed - 0.4, alice.speed + 0.15).min(gap.length() / TICK);
        let direction = gap.normalize_or_zero();
        let step = direction * (alice.speed * TICK);

        // She rises to a log before she reaches it, which makes a hop.
        let top = feet.y.max(oldest.y) + 0.9;
        let floor = |point: Vec3| rock.floor(point.with_y(top), 4.0).map(|floor| floor.0);
        let here = floor(feet + step).unwrap_or(oldest.y);
        let ahead = floor(feet + direction * 0.45).filter(|&ahead| ahead > here + 0.3);
        let height = ahead.unwrap_or(here).clamp(feet.y - 0.06, feet.y + 0.08);
        alice.position = (feet + step).with_y(height).into();

        alice.running = math::ease((alice.speed - 2.4) / 1.8);
        alice.stride_length = math::lerp(STRIDE_LENGTH.0, STRIDE_LENGTH.1, alice.running);
        alice.stride += step.length() / alice.stride_length;
        alice.stride -= math::floor(alice.stride);
        step
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.floats(&self.alice.position);
        hasher.floats(&[self.alice.heading, self.alice.speed, self.alice.stride, self.side_offset]);
        hasher.unsigned(self.alice.following);
        for footprint in self.footprints {
            hasher.floats(&footprint.to_array());
        }
    }
}
