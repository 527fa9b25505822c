//! A wall that the user describes.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::crag::{Hold, HoldKind, Shape};
use crate::proportions::CENTIMETRE;

/// In centimetres.
const FARTHEST: f32 = 6000.0;
const WIDEST: f32 = 3000.0;
const LOWEST_TOP: f32 = 100.0;

/// A hold of [`Config::route`](crate::Config::route). It is best pulled straight down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RouteHold {
    /// Centimetres to the right, from -6000 to 6000. A route is at most 3000 wide.
    pub x: f32,
    /// Centimetres above the ground, from 0 to 6000. The top is at least 100 up.
    pub y: f32,
    /// What it offers to a hand. The top takes both hands, whatever it is.
    #[serde(default)]
    pub kind: Shape,
}

impl RouteHold {
    /// The most holds that a route may have.
    pub const MAX_HOLDS: usize = 2000;

    /// A hold at a place in centimetres.
    pub fn new(x: f32, y: f32, kind: Shape) -> Self {
        Self { x, y, kind }
    }
}

pub(crate) fn check(route: &[RouteHold]) -> Result<(), String> {
    if !(1..=RouteHold::MAX_HOLDS).contains(&route.len()) {
        return Err(format!(
            "it has {} holds, and takes 1 to {}",
            route.len(),
            RouteHold::MAX_HOLDS
        ));
    }
    let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
    for &RouteHold { x, y, .. } in route {
        if !(x.abs() <= FARTHEST && (0.0..=FARTHEST).contains(&y)) {
            return Err(format!(
                "the hold at x {x}, y {y} is off the wall: x is from -{FARTHEST} to {FARTHEST} cm, \
                 and y from 0, the ground, up to {FARTHEST} cm"
            ));
        }
        (low, high) = (low.min(Vec2::new(x, y)), high.max(Vec2::new(x, y)));
    }
    if high.y < LOWEST_TOP {
        return Err(format!(
            "the top is only {} cm up, and must be at least {LOWEST_TOP}; are x and y in centimetres?",
            high.y
        ));
    }
    if high.x - low.x > WIDEST {
        return Err(format!("it is {} cm wide, and may be at most {WIDEST}", high.x - low.x));
    }
    Ok(())
}

/// The holds from the ground up. Of equally high ones, the last given comes last.
pub(crate) fn holds(route: &[RouteHold]) -> Vec<Hold> {
    let hold = |&RouteHold { x, y, kind }: &RouteHold| {
        let size = if kind == Shape::Foot { 0.1 } else { 0.7 };
        Hold::new(HoldKind::Hold, [[x * CENTIMETRE, y * CENTIMETRE]; 2], size)
            .shaped(kind, Vec2::NEG_Y)
    };
    let mut holds: Vec<Hold> = route.iter().map(hold).collect();
    holds.sort_by(|a, b| a.from[1].total_cmp(&b.from[1]));
    holds.iter_mut().enumerate().for_each(|(id, hold)| hold.id = id);
    holds
}
