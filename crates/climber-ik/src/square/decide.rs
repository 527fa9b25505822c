//! What to do next, and at what pace.

use glam::Vec2;
use sim_kit::math::lerp;

use super::{RESTFUL, Square};
use crate::action::{Action, Dyno, Fall, Mantle, Pause, PauseKind, Reach};
use crate::body::mean;
use crate::config::{Planner, Rhythm};
use crate::footing::{Footing, Support};
use crate::greedy;
use crate::path::{Move, Path};
use crate::state::{Event, FallCause};

/// How far the shoulders go above the last protection before the climber wants more.
const RUN_OUT: f32 = 150.0;
/// In a steady rhythm, the units that a limb goes in a tick, and the ticks of rest after a move.
const STEADY_PACE: f32 = 1.5;
const STEADY_REST: f32 = 24.0;

impl Square {
    /// Chooses the action that follows a rest.
    pub(super) fn decide(&mut self) {
        if self.footing.supports[..2] == [Support::Hold(self.crag.top()); 2] {
            self.events.push(Event::Top);
            self.action = Action::Mantle(Mantle::default());
        } else if self.must_leap() {
            self.leap();
        } else if let Some(pause) = self.choose_pause() {
            self.moves_in_a_row = 0;
            self.action = Action::Pause(pause);
        } else {
            match self.choose_move() {
                Some(goal) => self.reach_for(goal),
                None => self.leap(),
            }
        }
    }

    fn must_leap(&self) -> bool {
        match self.config.planner {
            Planner::Beam => self.memory.is_stalled(),
            Planner::Greedy => self.memory.is_losing_height(),
        }
    }

    fn choose_move(&mut self) -> Option<Move> {
        let Self { crag, footing, memory, config, .. } = self;
        match config.planner {
            Planner::Beam => self.beam_search.choose(crag, footing, memory, config.feet),
            Planner::Greedy => greedy::choose(crag, footing, memory, config.feet),
        }
    }

    fn choose_pause(&mut self) -> Option<Pause> {
        let hands = self.footing.hands();
        if self.footing.has_loose_limb() || hands[0] == hands[1] || self.moves_in_a_row < 2 {
            return None;
        }
        let last_clip = self.protection.last().map_or(60.0, |point| point[1]);
        let overdue = self.body.girdle.y - last_clip - RUN_OUT;
        let wants_clip =
            self.config.roped && overdue > 0.0 && self.body.girdle.y < self.crag.height - 110.0;
        let is_at_crux = self.crag.cruxes.contains(&hands[0].y) && hands[0].y == hands[1].y;
        let is_restful = self.effort < RESTFUL - 0.02;
        let kind = if wants_clip && self.effort < 0.28 + overdue / 150.0 {
            PauseKind::Clip
        } else if self.config.rhythm == Rhythm::Steady {
            return None;
        } else if is_restful && self.energy < 0.6 && self.moves_in_a_row >= 7 {
            PauseKind::Shake
        } else if self.moves_in_a_row >= if is_at_crux { 4 } else { 9 }
            && self.rng.chance(if is_at_crux {
                0.6
            } else if is_restful {
                0.35
            } else {
                0.0
            })
        {
            PauseKind::Chalk
        } else {
            return None;
        };
        // The higher hand holds on, since its arm can hang straight.
        Some(Pause::new(kind, usize::from(hands[1].y <= hands[0].y)))
    }

    fn reach_for(&mut self, goal: Move) {
        let path = match self.config.planner {
            Planner::Beam => Path::bowed(&self.footing, goal.limb, goal.end),
            Planner::Greedy => Path::straight(&self.footing, goal.limb, goal.end),
        };
        let distance = self.footing.ends[goal.limb.index()].distance(goal.end);
        let (ticks, care) = match self.config.rhythm {
            Rhythm::Varied => self.varied_timing(goal, distance),
            Rhythm::Steady => (distance.max(1.0) / STEADY_PACE, None),
        };
        self.action = Action::Reach(Reach::new(goal, path, ticks / self.config.speed, care));
    }

    /// The ticks that a move takes at normal speed, and how carefully it is made.
    fn varied_timing(&mut self, goal: Move, distance: f32) -> (f32, Option<f32>) {
        if self.rng.chance(0.25) {
            self.tempo = self.rng.between(0.75, 1.25);
        }
        let is_snatch = goal.limb.is_hand() && distance > 55.0 && self.rng.chance(0.25);
        let (ticks, care) = if self.footing.has_loose_limb() {
            (22.0 + 0.25 * distance, 0.3)
        } else if is_snatch {
            (16.0 + 0.2 * distance, 0.1)
        } else {
            let weariness = lerp(1.15, 1.0, self.energy);
            ((28.0 + 0.48 * distance) * self.tempo * weariness, self.rng.between(0.1, 0.7))
        };
        (ticks, Some(care))
    }

    pub(super) fn arrive(&mut self, Move { limb, hold, end }: Move) {
        let from = self.footing.supports[limb.index()];
        let gain = end.y - self.footing.ends[limb.index()].y;
        self.events.push(Event::Move { limb, from: from.hold(), to: hold, gain });
        self.memory.note_move(limb, from, hold, gain);
        self.moves_in_a_row += 1;

        // A placed foot flows into the next reach. A new handhold is a place to look around from.
        let footing = self.footing.with(limb, end, Support::Hold(hold));
        let rest = if self.config.rhythm == Rhythm::Steady {
            STEADY_REST
        } else if !limb.is_hand() {
            self.rng.between(1.0, 9.0)
        } else if self.rng.chance(0.15) {
            self.rng.between(40.0, 80.0)
        } else {
            self.rng.between(6.0, 24.0)
        };
        self.settle(footing, rest * self.tempo);
    }

    fn leap(&mut self) {
        let (hands, reach) = (self.footing.hands(), self.config.dyno_reach);
        let target = match self.config.planner {
            Planner::Beam => self.crag.dyno_target(hands, reach),
            Planner::Greedy => greedy::dyno_target(&self.crag, hands, reach),
        };
        match target {
            Some((hold, point)) => {
                self.events.push(Event::Dyno { hold });
                self.memory.forget_gains();
                self.action = Action::Dyno(Dyno::new(&self.crag.holds[hold], point));
            }
            // A last lunge, at nothing.
            None => self.fall(FallCause::Stuck, Vec2::Y * 3.4),
        }
    }

    pub(super) fn fall(&mut self, cause: FallCause, velocity: Vec2) {
        self.events.push(Event::Fall { cause });
        self.falls += 1;
        (self.valid, self.effort, self.moves_in_a_row) = (true, 0.0, 0);
        let is_stuck = cause == FallCause::Stuck;
        match self.config.planner {
            Planner::Beam => {
                self.memory.note_fall(&self.crag, mean(self.footing.hands()), is_stuck)
            }
            Planner::Greedy => self.memory.forget_gains(),
        }

        let anchor = self.protection.last().copied().map(Vec2::from);
        let velocity = velocity + Vec2::X * if self.rng.chance(0.5) { -0.8 } else { 0.8 };
        let start = Footing::start(&self.crag, self.config.feet);
        // From a dead end the belayer lets the climber drop far enough to find another line.
        let mut fall =
            Fall::new(&self.body, velocity, anchor, start, if is_stuck { 170.0 } else { 70.0 });
        // The next try starts from the stance on the way up that is nearest to the rope's end.
        let place = fall.plummet.resting_place();
        let distance = |footing: &Footing| footing.body(self.config.feet).pelvis.distance(place);
        let passed = self.trail.iter().chain([&start]).enumerate();
        if let Some((index, &nearest)) =
            passed.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
        {
            fall.restart = nearest;
            self.trail.truncate(index);
        }
        self.action = Action::Fall(fall);
    }
}
