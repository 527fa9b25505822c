//! What to do next, and at what pace.

use glam::Vec2;
use sim_kit::math::lerp;

use super::contacts::{effort, without};
use super::motion::{Fall, Leap, Mantle, Motion, Pause, Reach};
use super::moves::Move;
use super::poise::{Intent, poise};
use super::pose::Pose;
use super::wall::{AIR, Footing, STANDING};
use super::{Balanced, TRAIL};
use crate::action::{PauseKind, Plummet};
use crate::body::Limb;
use crate::config::Rhythm;
use crate::crag::Shape;
use crate::state::{Event, FALLS_ALLOWED, FallCause};

/// How far the shoulders go from the last protection before the climber wants more.
const RUN_OUT: f32 = 140.0;
/// After this many moves that get no nearer to the top, there is no way on.
const MOST_MOVES_WITHOUT_GAIN: u32 = 40;
/// A step is high if it ends less than this far below the pelvis.
const HIGH_STEP: f32 = 19.0;

impl Balanced {
    /// Forgets the plan, and starts to read the route from a footing.
    pub(super) fn begin_try(&mut self, from: Footing) {
        self.plan.clear();
        self.search.begin(from, self.rng.next_u32());
        (self.high_point, self.moves_in_a_row) = ((f32::MAX, 0), 0);
    }

    pub(super) fn resting_pose(&self, footing: Footing) -> Pose {
        let contacts = self.wall.contacts(footing);
        poise(&contacts, Intent::resting_on(&contacts), &self.build).fitted(&self.build)
    }

    /// Goes on from a motion that is over. `velocity` is that of the pelvis.
    pub(super) fn finish(&mut self, velocity: Vec2) {
        match &self.motion {
            Motion::Rest(..) => self.decide(),
            Motion::Reach(reach) => match reach.failure {
                Some(cause) => self.fall(cause, Vec2::Y * 1.2),
                None => self.arrive(reach.limb),
            },
            Motion::Leap(leap) if leap.misses => self.fall(FallCause::Exhausted, velocity * 0.2),
            Motion::Leap(_) | Motion::Pause(_) => self.rest(self.pose, 4.0),
            Motion::Fall(_) => self.rest(self.pose, 20.0),
            Motion::Mantle(_) => {}
        }
    }

    fn rest(&mut self, pose: Pose, ticks: f32) {
        self.footing = self.next_footing;
        self.begin(Motion::Rest(pose, ticks), self.footing);
        let to_go = self.wall.to_go(self.footing);
        if to_go < self.high_point.0 {
            self.high_point = (to_go, 0);
        }
        if !self.footing.contains(&AIR) && to_go > 0.0 && self.trail.back() != Some(&self.footing) {
            if self.trail.len() == TRAIL {
                self.trail.pop_front();
            }
            self.trail.push_back(self.footing);
        }
    }

    fn decide(&mut self) {
        if self.wall.to_go(self.footing) == 0.0 {
            self.events.push(Event::Top);
            return self.begin(Motion::Mantle(Mantle::new(&self.pose)), self.footing);
        }
        if let Some(pause) = self.choose_pause() {
            if pause.kind == PauseKind::Shake {
                self.events.push(Event::ShakeOut { limb: Limb::ALL[pause.hand] });
            }
            self.moves_in_a_row = 0;
            return self.begin(Motion::Pause(pause), self.footing);
        }
        if self.plan.is_empty() {
            if !self.search.has_ended() {
                return;
            }
            self.search.settle(&self.wall, &mut self.plan);
            if let Some(last) = self.plan.back() {
                self.search.begin(last.to, self.rng.next_u32());
            }
        }
        match self.plan.pop_front().filter(|_| self.high_point.1 < MOST_MOVES_WITHOUT_GAIN) {
            None => self.try_in_vain(FallCause::Stuck),
            Some(Move { limb: None, to }) => self.leap(to),
            Some(_) if self.energy < 0.01 => self.try_in_vain(FallCause::Exhausted),
            Some(Move { limb: Some(limb), to }) => self.reach(limb.into(), to),
        }
    }

    fn choose_pause(&mut self) -> Option<Pause> {
        let (contacts, build) = (self.wall.contacts(self.footing), &self.build);
        let [Some(left), Some(right), Some(_), Some(_)] = contacts else { return None };
        if self.moves_in_a_row < 3 || self.energy < 0.01 {
            return None;
        }
        // The higher hand holds on, since its arm can hang straight.
        let (free, held) = if right.point.y <= left.point.y { (1, left) } else { (0, right) };
        let strain = effort(&self.pose, &without(contacts, free), build);
        let girdle = self.pose.girdle(build).truncate();
        let run_out = self
            .protection
            .last()
            .map_or(girdle.y - 60.0, |&bolt| girdle.distance(Vec2::from(bolt) / build.size));
        let wants_clip =
            self.config.roped && run_out > RUN_OUT && self.wall.to_go(self.footing) > 90.0;
        let is_at_crux = self.plan.front().is_some_and(|next| next.limb.is_none());
        let is_restful = held.shape == Shape::Jug && strain < 0.27;
        let kind = if wants_clip && strain < 0.3 + (run_out - RUN_OUT) / 150.0 {
            PauseKind::Clip
        } else if self.config.rhythm == Rhythm::Steady {
            return None;
        } else if is_restful && self.energy < 0.65 && self.moves_in_a_row >= 6 {
            PauseKind::Shake
        } else if is_at_crux || self.moves_in_a_row >= 8 && strain < 0.33 && self.rng.chance(0.25) {
            PauseKind::Chalk
        } else {
            return None;
        };
        Some(Pause::new(kind, free, &contacts, &self.pose, build))
    }

    fn reach(&mut self, limb: usize, to: Footing) {
        let [before, after] = [self.footing, to].map(|footing| self.wall.contacts(footing));
        let distance = after[limb].map_or(0.0, |hold| hold.end().distance(self.pose.ends[limb]));
        let tempo = match self.config.rhythm {
            Rhythm::Steady => 1.0,
            // Hanging from the arms alone is no place to linger.
            Rhythm::Varied if self.footing[2..] == [AIR; 2] => 0.75,
            Rhythm::Varied => self.rng.between(0.8, 1.2) * lerp(1.12, 1.0, self.energy),
        };
        let ticks = tempo * if limb < 2 { 62.0 + 0.32 * distance } else { 36.0 + 0.36 * distance };
        let reach = Reach::new(limb, [&before, &after], &self.pose, ticks, &self.build);
        for (side, &limb) in Limb::ALL[2..].iter().enumerate().filter(|_| reach.limb < 2) {
            if to[side + 2] == AIR && to[3 - side] != AIR {
                self.events.push(Event::Flag { limb });
            } else if self.wall.hold(to[side + 2]).is_some() && reach.drops_knee(side) {
                self.events.push(Event::DropKnee { limb });
            }
        }
        self.begin(Motion::Reach(reach), to);
    }

    fn arrive(&mut self, index: usize) {
        let (limb, footing) = (Limb::ALL[index], self.next_footing);
        let gain = (self.pose.ends[index].y - self.start.ends[index].y) * self.build.size;
        if let Some(to) = self.wall.hold(footing[index]) {
            self.events.push(Event::Move {
                limb,
                from: self.wall.hold(self.footing[index]),
                to,
                gain,
            });
            let hands_apart = self.pose.ends[0].distance(self.pose.ends[1]);
            if limb.is_hand()
                && self.wall.hold(footing[index ^ 1]) == Some(to)
                && hands_apart < 20.0
            {
                self.events.push(Event::Match { limb });
            } else if !limb.is_hand() && self.pose.pelvis.y - self.pose.ends[index].y < HIGH_STEP {
                self.events.push(Event::HighStep { limb });
            }
        }
        self.moves_in_a_row += 1;
        self.high_point.1 += 1;

        // A placed foot flows into the next move. A new handhold is a place to settle and look up.
        if !limb.is_hand() {
            return self.rest(self.pose, 3.0);
        }
        let is_varied = self.config.rhythm == Rhythm::Varied;
        let ticks =
            if is_varied && self.rng.chance(0.18) { self.rng.between(45.0, 80.0) } else { 22.0 };
        let contacts = self.wall.contacts(footing);
        let intent = Intent::staying_as(&self.pose);
        let settled = poise(&contacts, intent, &self.build).fitted(&self.build);
        self.rest(Pose { nod: self.pose.nod * 0.6, ..settled }, ticks);
    }

    fn leap(&mut self, to: Footing) {
        let [before, after] = [self.footing, to].map(|footing| self.wall.contacts(footing));
        let misses = self.energy < self.rng.between(0.05, 0.5);
        self.events.extend(self.wall.hold(to[0]).map(|hold| Event::Dyno { hold }));
        self.begin(Motion::Leap(Leap::new([&before, &after], misses, &self.build)), to);
    }

    fn try_in_vain(&mut self, cause: FallCause) {
        let (leading, spot) = self.wall.leading_hand(self.footing);
        let (aim, contacts) = (self.wall.next_after(spot), self.wall.contacts(self.footing));
        let reach = Reach::in_vain(1 - leading, aim, &contacts, &self.pose, cause, &self.build);
        self.begin(Motion::Reach(reach), self.footing);
    }

    fn fall(&mut self, cause: FallCause, velocity: Vec2) {
        let size = self.build.size;
        self.events.push(Event::Fall { cause });
        self.falls += 1;
        if cause == FallCause::Stuck || self.falls == FALLS_ALLOWED {
            let (_, spot) = self.wall.leading_hand(self.footing);
            let at = (spot.contact.point * size).into();
            self.events.push(Event::Stuck { hold: spot.hold, at });
            self.stuck_at = Some(at);
        }
        let facing = self.pose.hips.z.signum();
        let anchor = self.protection.last().map(|&bolt| Vec2::from(bolt) / size);
        let plummet = Plummet::new(
            self.pose.pelvis.truncate(),
            velocity - Vec2::X * (0.35 * facing),
            anchor,
            120.0,
        );

        // The next try starts from the footing on the way up that is nearest to the rope's end.
        let place = plummet.resting_place();
        let distance = |footing: &Footing| {
            let points = self.wall.contacts(*footing).into_iter().flatten().map(|hold| hold.point);
            (points.sum::<Vec2>() / 4.0).distance(place)
        };
        let nearest =
            self.trail.iter().map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        let index = nearest.filter(|_| place.y > 100.0).map(|(index, _)| index);
        let restart = index.map_or(STANDING, |index| self.trail[index]);
        self.trail.truncate(index.unwrap_or(0));
        self.begin_try(restart);
        (self.footing, self.effort) = ([AIR; 4], 0.0);
        self.begin(Motion::Fall(Fall::new(plummet, facing, self.resting_pose(restart))), restart);
    }
}
