//! Jittery steering. A velocity is a point inside a circle, and these are the pushes that it gets.
//!
//! Each push has a random part: a coin gives its sign, and a four-sided die its size.

use glam::Vec2;
use sim_kit::math;

use crate::motion::direction;
use crate::rules::Rules;
use crate::{Mood, Runner};

// Pushes in a tick of the classic game.
const WANDER: f32 = 0.5;
const CHASE: f32 = 0.3;
const AVOID: f32 = 0.7;
const FLEE: f32 = 0.6;
const HOME: f32 = 0.5;
/// The most that a push is turned from where it is aimed, in radians.
const WIDEST_OFFSET: f32 = 1.0;
/// A neighbour is too close within this many times the distance at which the two touch.
const TOO_CLOSE: f32 = 1.7;
/// An escapist flees a runner this close, and leaves a border this close, in the classic world.
const FLEE_WITHIN: f32 = 72.0;
const BORDER_WITHIN: f32 = 70.0;

/// Random bits, three to a throw.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    /// A quarter, a half, three quarters or one, with either sign.
    fn throw(&mut self) -> f32 {
        let (size, is_heads) = ((self.0 & 3) as f32 + 1.0, self.0 & 4 == 0);
        self.0 >>= 3;
        if is_heads { size / 4.0 } else { -size / 4.0 }
    }

    fn any_way(&mut self) -> Vec2 {
        Vec2::new(self.throw(), self.throw()) * WANDER
    }

    fn roughly_along(&mut self, way: Vec2, strength: f32) -> Vec2 {
        let (sin, cos) = math::sin_cos(self.throw() * WIDEST_OFFSET);
        direction(way, Vec2::X).rotate(Vec2::new(cos, sin)) * strength
    }
}

/// The push on one of the pack, given the closest other and the way to the nearest escapist.
pub(crate) fn push_on_runner(
    me: &Runner,
    closest: Option<&Runner>,
    to_escapist: Vec2,
    rules: &Rules,
    mut dice: Dice,
) -> Vec2 {
    let mut push = match me.mood {
        Mood::Chase => dice.roughly_along(to_escapist, CHASE),
        Mood::Avoid => dice.roughly_along(-to_escapist, CHASE),
        Mood::Wander => dice.any_way(),
    };
    if let Some(other) = closest {
        let (away, too_close) =
            (me.position() - other.position(), TOO_CLOSE * (me.radius + other.radius));
        if away.length_squared() < too_close * too_close {
            push += dice.roughly_along(away, AVOID);
        }
    }
    push * rules.agility
}

/// The push on an escapist, given where the closest runner is.
pub(crate) fn push_on_escapist(at: Vec2, threat: Vec2, rules: &Rules, mut dice: Dice) -> Vec2 {
    let flee_within = FLEE_WITHIN * rules.zoom;
    let mut push = if at.distance_squared(threat) < flee_within * flee_within {
        dice.roughly_along(at - threat, FLEE)
    } else {
        dice.any_way()
    };
    if at.min(rules.world - at).min_element() < BORDER_WITHIN * rules.zoom {
        push += dice.roughly_along(rules.world / 2.0 - at, HOME);
    }
    push * rules.agility
}
