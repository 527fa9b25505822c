//! Chooses the next move, by a beam search a few moves deep among the holds nearby.

use alloc::vec::Vec;

use glam::Vec2;

use crate::body::{Limb, OUTWARD, mean};
use crate::config::Feet;
use crate::crag::{self, Crag, HoldKind, LANE, SMALLEST_HANDHOLD};
use crate::footing::{Footing, Support};
use crate::memory::Memory;
use crate::path::{Move, Path};
use crate::posture::awkwardness;

const BEAM: usize = 8;
const DEPTH: usize = 5;
/// The weight of each move against the one before it.
const DISCOUNT: f32 = 0.9;
/// Stances more awkward than the first are a last resort, and than the second are refused.
const AWKWARD_STANCE: f32 = 20.0;
const WORST_STANCE: f32 = 55.0;
/// The farthest that one hand goes above the other.
const LONGEST_LOCK_OFF: f32 = 62.0;
/// The distance between the places tried along a ledge or a crack.
const SPOT_SPACING: f32 = 13.0;

/// A place on a hold.
#[derive(Clone, Copy, Debug)]
struct Spot {
    point: Vec2,
    hold: usize,
    has_length: bool,
    takes_hands: bool,
    penalty: f32,
}

/// A sequence of moves.
#[derive(Clone, Copy)]
struct Plan {
    first: Option<Move>,
    last_limb: Option<Limb>,
    footing: Footing,
    score: f32,
}

/// The best few plans of one length, best first.
#[derive(Default)]
struct Beam([Option<Plan>; BEAM]);

impl Beam {
    fn admits(&self, score: f32) -> bool {
        self.0[BEAM - 1].is_none_or(|worst| score > worst.score)
    }

    /// Of two ways to one footing, only the better is kept.
    fn insert(&mut self, plan: Plan) {
        let is_twin = |kept: &Option<Plan>| kept.is_some_and(|kept| kept.footing == plan.footing);
        let evicted = self.0.iter().position(is_twin).unwrap_or(BEAM - 1);
        let beaten = |kept: &Option<Plan>| kept.is_none_or(|kept| plan.score > kept.score);
        if let Some(place) = self.0[..=evicted].iter().position(beaten) {
            self.0[place..=evicted].rotate_right(1);
            self.0[place] = Some(plan);
        }
    }
}

/// Scratch space for the search. It carries nothing from one search to the next.
#[derive(Clone, Debug)]
pub(crate) struct BeamSearch {
    spots: Vec<Spot>,
}

impl BeamSearch {
    pub(crate) fn new() -> Self {
        Self { spots: Vec::with_capacity(512) }
    }

    /// The first move of the best plan, or `None` if no plan is worth starting.
    pub(crate) fn choose(
        &mut self,
        crag: &Crag,
        footing: &Footing,
        memory: &Memory,
        feet: Feet,
    ) -> Option<Move> {
        self.gather(crag, footing, memory);
        let (line, urgency) = crag.line(mean(footing.hands()).y + 30.0, memory.side);
        let search = Search { crag, spots: &self.spots, memory, feet, line, urgency };
        let root =
            Plan { first: None, last_limb: memory.last_limb(), footing: *footing, score: 0.0 };
        let height = |footing: &Footing| footing.ends.iter().map(|end| end.y).sum::<f32>();
        let is_progress = |plan: &&Plan| {
            footing.has_loose_limb() || height(&plan.footing) > height(footing) + 8.0
        };

        // On a crux's rail, only a move that improves the take-off is worth putting off the leap.
        let mut best = (None, if search.is_on_rail(footing) { 2.0 } else { f32::MIN });
        let mut beam = Beam::default();
        beam.insert(root);
        let mut weight = 1.0;
        for _ in 0..DEPTH {
            let mut next = Beam::default();
            for plan in beam.0.iter().flatten() {
                for limb in Limb::ALL {
                    search.extend(plan, limb, weight, &mut next);
                }
            }
            if let Some(plan) = next.0.iter().flatten().find(is_progress)
                && plan.score > best.1
            {
                best = (plan.first, plan.score);
            }
            beam = next;
            weight *= DISCOUNT;
        }
        best.0
    }

    /// Lists the places that a plan could use, from the lowest up.
    fn gather(&mut self, crag: &Crag, footing: &Footing, memory: &Memory) {
        let (hands, heels) = (mean(footing.hands()), mean(footing.heels()));
        let (low, high) = (heels.y - 45.0, hands.y + 130.0);
        self.spots.clear();
        for hold in crag::between(&crag.holds, low, high) {
            let (from, to) = (Vec2::from(hold.from), Vec2::from(hold.to));
            let count = (from.distance(to) / SPOT_SPACING) as u32 + 1;
            let penalized =
                hold.kind == HoldKind::Hold && memory.penalized.contains(&Some(hold.id));
            let spots = (0..count).map(|index| Spot {
                point: from + (to - from) * ((index as f32 + 0.5) / count as f32),
                hold: hold.id,
                has_length: hold.kind != HoldKind::Hold,
                takes_hands: hold.size >= SMALLEST_HANDHOLD,
                penalty: 2.0 * (1.0 - hold.size) + if penalized { 5.0 } else { 0.0 },
            });
            self.spots.extend(spots.filter(|spot| (spot.point.x - hands.x).abs() < 110.0));
        }
        let key = |spot: &Spot| (spot.point.y.to_bits(), spot.hold, spot.point.x.to_bits());
        self.spots.sort_unstable_by_key(key);
    }
}

struct Search<'a> {
    crag: &'a Crag,
    spots: &'a [Spot],
    memory: &'a Memory,
    feet: Feet,
    /// The x that the hands should keep to, and how much that matters.
    line: f32,
    urgency: f32,
}

impl Search<'_> {
    /// Offers `beam` every way to go on from `plan` with one limb.
    fn extend(&self, plan: &Plan, limb: Limb, weight: f32, beam: &mut Beam) {
        let footing = &plan.footing;
        let (from, support) = (footing.ends[limb.index()], footing.supports[limb.index()]);
        if (footing.has_loose_limb() && support != Support::Air) || self.is_on_top(footing) {
            return;
        }
        let partner = footing.ends[limb.index() ^ 1];
        let (low, high) = (from.y - 22.0, partner.y + LONGEST_LOCK_OFF);
        let first = self.spots.partition_point(|spot| spot.point.y < low);
        for spot in self.spots[first..].iter().take_while(|spot| spot.point.y <= high) {
            let side = limb.side();
            let end = if limb.is_hand() { spot.point } else { self.feet.heel_on(spot.point, side) };
            let spread = (end.x - partner.x) * OUTWARD[side];
            if !(0.0..90.0).contains(&spread) || !is_free(spot, limb, end, footing) {
                continue;
            }
            let after = footing.with(limb, end, Support::Hold(spot.hold));
            let merit = self.merit(plan, limb, &after) - spot.penalty;
            if !beam.admits(plan.score + weight * merit) {
                continue;
            }
            let Some(cost) = awkwardness(&after).filter(|&cost| cost <= WORST_STANCE) else {
                continue;
            };
            let score =
                plan.score + weight * (merit - cost - 3.0 * (cost - AWKWARD_STANCE).max(0.0));
            // Only the move that will be made needs to be certain.
            let is_legal = || match plan.first {
                Some(_) => Path::bowed(footing, limb, end).is_clear(footing, 2),
                None => {
                    !self.memory.forbids(limb, support, spot.hold)
                        && Path::bowed(footing, limb, end).is_clear(footing, 24)
                }
            };
            if beam.admits(score) && is_legal() {
                let first = plan.first.or(Some(Move { limb, hold: spot.hold, end }));
                beam.insert(Plan { first, last_limb: Some(limb), footing: after, score });
            }
        }
    }

    /// What a move earns, before its stance is judged.
    fn merit(&self, plan: &Plan, limb: Limb, after: &Footing) -> f32 {
        let before = &plan.footing;
        let rise = after.ends[limb.index()].y - before.ends[limb.index()].y;
        let rhythm = match plan.last_limb {
            Some(last) if last == limb => -9.0,
            Some(last) if last.is_hand() != limb.is_hand() => 2.0,
            _ => 0.0,
        };
        // One long move is worth more than two short ones.
        let progress = rise * (0.2 + 0.004 * rise.max(0.0)) + if rise > 15.0 { 1.5 } else { -3.0 };
        progress
            + rhythm
            + if limb.is_hand() { self.standing(after) - self.standing(before) } else { 0.0 }
    }

    /// How well placed the hands are for what is to come.
    fn standing(&self, footing: &Footing) -> f32 {
        let off_line = (mean(footing.hands()).x - self.line).abs();
        let astray = (off_line - 25.0 * (1.0 - self.urgency)).max(0.0) * (0.4 + 1.0 * self.urgency);
        let has_arrived = self.is_on_top(footing) || self.is_on_rail(footing) && off_line < LANE;
        if has_arrived { 40.0 - astray } else { -astray }
    }

    fn is_on_top(&self, footing: &Footing) -> bool {
        footing.supports[..2] == [Support::Hold(self.crag.top()); 2]
    }

    fn is_on_rail(&self, footing: &Footing) -> bool {
        footing.supports[0] == footing.supports[1] && self.crag.cruxes.contains(&footing.ends[0].y)
    }
}

/// Whether a limb may go to a spot, given where it and the others are.
fn is_free(spot: &Spot, limb: Limb, end: Vec2, footing: &Footing) -> bool {
    let is_clear_of = |other: &Vec2| other.distance_squared(end) >= 10.0 * 10.0;
    (spot.takes_hands || !limb.is_hand())
        && (spot.has_length || !footing.supports.contains(&Support::Hold(spot.hold)))
        && (footing.supports[limb.index()] == Support::Air || footing.ends.iter().all(is_clear_of))
}
