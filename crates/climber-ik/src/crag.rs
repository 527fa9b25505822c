//! A wall of holds, and the lines up it.

use alloc::vec::Vec;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use sim_kit::math::{ease, lerp, sin};

/// No hold spans more height than this, which lets a sorted list be searched by height.
pub(crate) const TALLEST_HOLD: f32 = 100.0;
/// Holds smaller than this are for feet.
pub(crate) const SMALLEST_HANDHOLD: f32 = 0.2;
/// How far each of a crux's two lanes is from the middle of the route.
pub(crate) const LANE: f32 = 39.0;

/// How far a hold extends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HoldKind {
    /// A point, with room for one limb.
    Hold,
    /// A level edge from left to right, which takes limbs anywhere along it.
    Ledge,
    /// A split from bottom to top, which takes limbs anywhere along it.
    Crack,
}

/// What a hold offers to a hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A deep lip. It takes both hands, and a pull from almost any side.
    #[default]
    Jug,
    /// A thin edge for the fingertips of one hand. It tires.
    Crimp,
    /// A round swelling. It tires, and holds only while the body stays under it.
    Sloper,
    /// Too small for a hand.
    Foot,
}

/// Something to grip or stand on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hold {
    /// Its index in the crag's list, which runs from the ground up and ends with the top.
    pub id: usize,
    /// How far it extends.
    pub kind: HoldKind,
    /// One end.
    pub from: [f32; 2],
    /// The other end: the same point, for a plain hold.
    pub to: [f32; 2],
    /// From 0, a nubbin for a toe, to 1, a jug.
    #[serde(skip)]
    pub size: f32,
    /// What it offers to a hand. To the square posture all holds are alike, and have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    /// The direction in which it is best pulled, of length 1. A hold has one if it has a shape.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pull: Option<[f32; 2]>,
}

impl Hold {
    /// A hold that is not yet in a list.
    pub(crate) fn new(kind: HoldKind, [from, to]: [[f32; 2]; 2], size: f32) -> Self {
        Self { id: 0, kind, from, to, size, shape: None, pull: None }
    }

    pub(crate) fn shaped(self, shape: Shape, pull: Vec2) -> Self {
        Self { shape: Some(shape), pull: Some(pull.normalize().into()), ..self }
    }

    pub(crate) fn nearest_point(&self, point: Vec2) -> Vec2 {
        let from = Vec2::from(self.from);
        if self.kind == HoldKind::Hold {
            return from;
        }
        let span = Vec2::from(self.to) - from;
        from + span * ((point - from).dot(span) / span.length_squared()).clamp(0.0, 1.0)
    }
}

/// The holds of a list, sorted by their lower ends, that may lie between two heights.
pub(crate) fn between(
    holds: &[Hold],
    low: f32,
    high: f32,
) -> impl DoubleEndedIterator<Item = &Hold> {
    let from_low = &holds[holds.partition_point(|hold| hold.from[1] < low - TALLEST_HOLD)..];
    let near = &from_low[..from_low.partition_point(|hold| hold.from[1] <= high)];
    near.iter().filter(move |hold| hold.to[1] >= low)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Crag {
    pub height: f32,
    pub holds: Vec<Hold>,
    /// The heights of the rails from which blank bands are leapt, from the ground up.
    pub cruxes: Vec<f32>,
    /// The amplitude and phase of the route's wandering.
    pub meander: [f32; 2],
    /// How steep and sustained it is: a factor on the drain of energy.
    pub strain: f32,
}

impl Crag {
    /// The middle of the strip in which the holds lie.
    pub(crate) fn middle(&self, y: f32) -> f32 {
        let [amplitude, phase] = self.meander;
        let start = ease((y - 100.0) / 500.0);
        amplitude * start * sin(y / 290.0 + phase)
    }

    /// Where a climber who favours one `side` (-1 or 1) means to have its hands at height `y`,
    /// and how much that matters there, from 0 to 1.
    pub(crate) fn line(&self, y: f32, side: f32) -> (f32, f32) {
        let open = self.middle(y) + side * LANE * 0.6 * ease((y - 150.0) / 150.0);
        match self.cruxes.iter().find(|&&rail| y < rail + 40.0) {
            Some(&rail) => {
                let nearness = ease((y - rail + 220.0) / 180.0);
                (lerp(open, self.middle(rail) + side * LANE, nearness), nearness)
            }
            None => (open, 0.0),
        }
    }

    pub(crate) fn top(&self) -> usize {
        self.holds.len() - 1
    }

    /// The nearest hold above and between the hands, and the point on it, if it is in reach.
    pub(crate) fn dyno_target(&self, hands: [Vec2; 2], reach: f32) -> Option<(usize, Vec2)> {
        let centre = crate::body::mean(hands);
        let half_width = ((hands[1].x - hands[0].x) / 2.0).max(crate::body::HALF_SHOULDERS);
        let highest = hands[0].y.max(hands[1].y);
        between(&self.holds, highest, centre.y + reach)
            .map(|hold| (hold.id, hold.nearest_point(centre)))
            .filter(|(_, point)| point.y > highest && (point.x - centre.x).abs() <= half_width)
            .filter(|(_, point)| point.distance(centre) <= reach)
            .min_by(|a, b| a.1.distance_squared(centre).total_cmp(&b.1.distance_squared(centre)))
    }
}
