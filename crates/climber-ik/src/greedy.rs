//! Chooses the next move with no looking ahead: of all legal ones, that which gains most height.

use glam::Vec2;

use crate::body::{ARM, LEG, Limb, OUTWARD, TORSO, mean};
use crate::config::Feet;
use crate::crag::{self, Crag, Hold, HoldKind};
use crate::footing::{Footing, Support};
use crate::memory::Memory;
use crate::path::Move;
use crate::stance::solve;

/// No two limbs' ends can be further apart than this.
const SPAN: f32 = ARM + TORSO + LEG + 30.0;
/// Of equally high places on a ledge, a limb takes the nearest to this far out from the body.
const USUAL_SPREAD: f32 = 22.0;
/// Anything shorter is no move.
const SHORTEST_MOVE: f32 = 1.0;

/// The best of the four limbs' best moves, if any limb has one.
pub(crate) fn choose(crag: &Crag, footing: &Footing, memory: &Memory, feet: Feet) -> Option<Move> {
    let middle = mean([mean(footing.hands()), mean(footing.heels())]);
    // Height decides. Then comes the more natural place, and then whichever was tried first.
    let merit = |Move { limb, end, .. }: Move| {
        let usual = middle.x + USUAL_SPREAD * OUTWARD[limb.side()];
        (end.y - footing.ends[limb.index()].y, -(end.x - usual).abs())
    };
    let mut best = None;
    for limb in Limb::ALL {
        let support = footing.supports[limb.index()];
        for hold in crag::between(&crag.holds, middle.y - SPAN, middle.y + SPAN).rev() {
            let is_taken =
                hold.kind == HoldKind::Hold && footing.supports.contains(&Support::Hold(hold.id));
            if is_taken || memory.is_repeat(limb, support, hold.id) {
                continue;
            }
            for point in places(hold) {
                let end = if limb.is_hand() { point } else { feet.heel_on(point, limb.side()) };
                let next = Move { limb, hold: hold.id, end };
                if best.is_none_or(|best| merit(next) > merit(best))
                    && is_legal(next, footing, feet)
                {
                    best = Some(next);
                }
            }
        }
    }
    best
}

/// The nearest hold above and between the hands, and the point on it, if it is within `reach`.
pub(crate) fn dyno_target(crag: &Crag, hands: [Vec2; 2], reach: f32) -> Option<(usize, Vec2)> {
    let (centre, highest) = (mean(hands), hands[0].y.max(hands[1].y));
    crag::between(&crag.holds, highest, centre.y + reach)
        .flat_map(|hold| places(hold).map(|point| (hold.id, point)))
        .filter(|(_, point)| point.y > highest && (hands[0].x..=hands[1].x).contains(&point.x))
        .filter(|(_, point)| point.distance(centre) <= reach)
        .min_by(|a, b| a.1.distance_squared(centre).total_cmp(&b.1.distance_squared(centre)))
}

/// A plain hold's one place, or those from end to end of a ledge or crack, at most a unit apart.
fn places(hold: &Hold) -> impl Iterator<Item = Vec2> + use<> {
    let (from, to) = (Vec2::from(hold.from), Vec2::from(hold.to));
    let gaps = if from == to { 0 } else { from.distance(to) as u32 + 1 };
    (0..=gaps).map(move |place| to + (from - to) * (place as f32 / gaps.max(1) as f32))
}

/// Whether a limb stays on its own side, the stance is within reach, and the feet stay low.
fn is_legal(Move { limb, end, .. }: Move, footing: &Footing, feet: Feet) -> bool {
    let (from, partner) = (footing.ends[limb.index()], footing.ends[limb.index() ^ 1]);
    if (end.x - partner.x) * OUTWARD[limb.side()] <= 0.0 || from.distance(end) < SHORTEST_MOVE {
        return false;
    }
    let after = footing.with(limb, end, Support::Air);
    let (body, is_in_reach) = solve(after.hands(), after.heels(), feet);
    is_in_reach && body.heels.iter().all(|heel| heel.y <= body.pelvis.y)
}
