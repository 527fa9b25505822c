//! Smooths the path of a brush.

use glam::Vec2;

/// A weight on a spring, which turns a runner's bounces into curves.
#[derive(Clone, Copy, Default)]
pub(super) struct Follower {
    pub(super) at: Vec2,
    pub(super) motion: Vec2,
}

impl Follower {
    pub(super) fn resting(at: Vec2) -> Self {
        Self { at, motion: Vec2::ZERO }
    }

    /// `rate` is how fast it swings, in radians a tick. At a `damping` of 1 it does not overshoot.
    pub(super) fn follow(&mut self, target: Vec2, rate: f32, damping: f32) {
        self.motion += (target - self.at) * (rate * rate) - self.motion * (2.0 * damping * rate);
        self.at += self.motion;
    }
}
