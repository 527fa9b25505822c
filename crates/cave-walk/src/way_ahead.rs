//! What someone on foot can tell about the way before him.

use glam::Vec3;

use crate::heading::{above, facing};
use crate::hero::HeroState;
use crate::rock::Rock;

/// Whether nothing at chest height is between two places on the floor, and no pit.
pub(crate) fn is_in_sight(rock: &Rock, from: Vec3, to: Vec3) -> bool {
    rock.sweep(above(from, 1.2), above(to, 1.2), 0.25).is_none() && !rock.crosses_pit(from, to)
}

/// Whether something steep and low stands within a leap ahead of the hero.
pub(crate) fn has_hurdle(rock: &Rock, hero: &HeroState, is_running: bool) -> bool {
    let (feet, ahead) = (hero.body.feet, facing(hero.heading));
    let probe = |height, distance: f32| {
        rock.sweep(above(feet, height), above(feet, height) + ahead * distance, 0.0)
    };
    let leap = if is_running { 1.6 } else { 1.0 };
    probe(0.38, leap).is_some_and(|hit| hit.normal.y < 0.8) && probe(1.0, leap + 0.8).is_none()
}
