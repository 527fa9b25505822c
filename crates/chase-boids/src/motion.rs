//! How any disc moves, bounces and touches another.

use glam::Vec2;
use sim_kit::math;

use crate::Runner;
use crate::rules::Rules;

/// Adds `nudge` to the velocity, keeps that within `top_speed` and the borders, and moves.
#[inline]
pub(crate) fn advance(me: &mut Runner, nudge: Vec2, top_speed: f32, rules: &Rules) {
    let mut velocity = me.velocity() + nudge;
    // A hair under the limit, so that rounding cannot take a speed over it.
    let limit = top_speed * 0.999_999;
    velocity *= limit / math::sqrt(velocity.length_squared()).max(limit);
    me.radius = rules.drifted(me.radius);
    let (low, high) = rules.bounds(me.radius);
    let [x, y] = me.position;
    me.velocity = [bounce(x, velocity.x, low.x, high.x), bounce(y, velocity.y, low.y, high.y)];
    me.position = (me.position() + me.velocity()).into();
}

/// Flips a speed that leads over a border, or stops it if the other border is as near.
#[inline]
fn bounce(at: f32, speed: f32, low: f32, high: f32) -> f32 {
    let crosses = |speed: f32| (at + speed < low.min(at)) | (at + speed > high.max(at));
    match (crosses(speed), crosses(-speed)) {
        (false, _) => speed,
        (true, false) => -speed,
        (true, true) => 0.0,
    }
}

/// `vector` at length 1, or `fallback` if it is too short to point anywhere.
#[inline]
pub(crate) fn direction(vector: Vec2, fallback: Vec2) -> Vec2 {
    let length = math::sqrt(vector.length_squared());
    if length > 1e-6 { vector * (1.0 / length) } else { fallback }
}

/// `vector` turned by a small angle, without trigonometry.
#[inline]
pub(crate) fn skewed(vector: Vec2, angle: f32) -> Vec2 {
    vector * (1.0 - 0.5 * angle * angle) + vector.perp() * angle
}

/// When two discs first touch during a tick, from 0 to 1. `gap` lies between their centres at
/// its start and changes by `motion`; `reach` is the sum of their radii.
#[inline]
pub(crate) fn time_of_touch(gap: Vec2, motion: Vec2, reach: f32) -> Option<f32> {
    let clearance = gap.length_squared() - reach * reach;
    if clearance <= 0.0 {
        return Some(0.0);
    }
    // The smaller root of |gap + t motion|² = reach².
    let closing = -gap.dot(motion);
    let discriminant = closing * closing - motion.length_squared() * clearance;
    if closing <= 0.0 || discriminant < 0.0 {
        return None;
    }
    Some(clearance / (closing + math::sqrt(discriminant))).filter(|&time| time <= 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_touch_is_timed_even_when_the_discs_end_up_apart() {
        let touch = |gap: [f32; 2], speed| time_of_touch(gap.into(), Vec2::new(speed, 0.0), 10.0);
        assert_eq!(touch([-30.0, 0.0], 80.0), Some(0.25));
        assert_eq!(touch([-28.0, 6.0], 80.0), Some(0.25));
        assert_eq!(touch([0.0, 0.0], 0.0), Some(0.0));
        assert_eq!(touch([-30.0, 11.0], 80.0), None);
        assert_eq!(touch([-30.0, 0.0], 19.0), None);
        assert_eq!(touch([30.0, 0.0], 80.0), None);
    }
}
