use alloc::vec::Vec;

use glam::Vec3;

use crate::heading::level;

/// The line along the middle of the floor, from the start to the exit.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    /// At least two points, `SPACING` apart on the level.
    points: Vec<Vec3>,
}

impl Route {
    pub(crate) const SPACING: f32 = 0.5;

    /// A route through points that are already `SPACING` apart.
    pub(crate) fn new(points: Vec<Vec3>) -> Self {
        Self { points }
    }

    /// A route along a line of unevenly spaced points.
    pub(crate) fn along(line: &[Vec3]) -> Self {
        let mut points = Vec::new();
        let mut next = 0.0;
        for pair in line.windows(2) {
            let length = level(pair[1] - pair[0]).length();
            while next < length {
                points.push(pair[0] + (pair[1] - pair[0]) * (next / length));
                next += Self::SPACING;
            }
            next -= length;
        }
        Self { points }
    }

    pub(crate) fn length(&self) -> f32 {
        self.points.len().saturating_sub(1) as f32 * Self::SPACING
    }

    fn segment(&self, at: f32) -> usize {
        ((at / Self::SPACING) as usize).min(self.points.len() - 2)
    }

    /// The point `at` metres along. Beyond its ends the route runs straight on.
    pub(crate) fn point(&self, at: f32) -> Vec3 {
        let index = self.segment(at);
        let (from, to) = (self.points[index], self.points[index + 1]);
        from + (to - from) * (at / Self::SPACING - index as f32)
    }

    /// The level unit vector toward the exit.
    pub(crate) fn direction(&self, at: f32) -> Vec3 {
        level(self.point(at + 0.5) - self.point(at - 0.5)).normalize_or(Vec3::Z)
    }

    /// How far along `position` is, given how far along it was a moment ago.
    pub(crate) fn progress(&self, position: Vec3, before: f32) -> f32 {
        let distance = |index: usize| level(self.points[index] - position).length_squared();
        let mut nearest = self.segment(before);
        loop {
            // Looking several points each way steps over kinks.
            let around = nearest.saturating_sub(6)..(nearest + 7).min(self.points.len());
            let nearer = |best, index| if distance(index) < distance(best) { index } else { best };
            let best = around.fold(nearest, nearer);
            if best == nearest {
                break;
            }
            nearest = best;
        }
        let at = nearest as f32 * Self::SPACING;
        let beyond = (position - self.points[nearest]).dot(self.direction(at));
        (at + beyond.clamp(-Self::SPACING, Self::SPACING)).clamp(0.0, self.length())
    }
}
