//! The climber of `posture=balanced`: its state, and one tick of whatever it is doing.

mod build;
mod contacts;
mod decide;
mod motion;
mod moves;
mod poise;
mod pose;
mod search;
mod setter;
mod skeleton;
mod wall;

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::array::from_fn;

use glam::Vec3;
use sim_kit::math::{ease, lerp, sin};
use sim_kit::{Rng, StateHasher};

use self::build::Build;
use self::motion::{Leap, Mantle, Motion};
use self::moves::{Move, Moves};
use self::pose::{Pose, THOROUGHLY};
use self::search::{LONGEST_PLAN, Search, packed};
use self::skeleton::Skeleton;
use self::wall::{AIR, Footing, STANDING, Wall};
use crate::action::PauseKind;
use crate::body::Limb;
use crate::config::Config;
use crate::crag::Hold;
use crate::route;
use crate::state::{Event, FALLS_ALLOWED, Gesture, Grips, Phase, State};

/// The farthest that a joint goes in a tick while climbing, and otherwise. The rules allow 8 and 15.
const FASTEST_JOINT: [f32; 2] = [6.5, 14.0];
/// Postures easier than this give energy back.
const RESTFUL: f32 = 0.2;
/// The energy that a tick takes or gives, for each unit of effort above or below restful.
const DRAIN: f32 = 0.00145;
const RECOVERY: f32 = 0.002;
/// The energy that a tick of shaking out gives, whatever the posture takes.
const SHAKING_OUT: f32 = 0.0007;
const ENERGY_AFTER_FALL: f32 = 0.45;
/// How many footings are remembered as places to get back on after a fall.
const TRAIL: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Balanced {
    config: Config,
    build: Build,
    rng: Rng,
    /// For the crags, which are then the same whatever happens on them.
    setting_rng: Rng,
    tick: u64,
    events: Vec<Event>,
    /// The list that the last `Crag` event carried, kept for the next.
    spare_holds: Vec<Hold>,

    holds: Vec<Hold>,
    /// Stands for the holds in the state's hash.
    holds_hash: u64,
    wall: Wall,
    crag_number: u32,
    /// How steep and sustained the crag is: a factor on the drain of energy.
    strain: f32,
    falls: u32,
    stuck_at: Option<[f32; 2]>,
    protection: Vec<[f32; 2]>,
    trail: VecDeque<Footing>,

    /// The moves that are decided, and the search for those that follow them.
    plan: VecDeque<Move>,
    search: Search,
    /// The least that the hands have had to go on this try, and the moves made since.
    high_point: (f32, u32),
    moves_in_a_row: u32,

    motion: Motion,
    time: f32,
    /// The pose that the motion began in, and the footings that it begins and ends in.
    start: Pose,
    footing: Footing,
    next_footing: Footing,
    pose: Pose,
    skeleton: Skeleton,
    energy: f32,
    effort: f32,
}

impl Balanced {
    pub(crate) fn new(config: &Config, seed: u64) -> Self {
        let build = Build::new(&config.proportions(), config.feet);
        let room = config.route.as_ref().map_or(setter::most_holds(config), Vec::len);
        let pose = Pose::standing(Vec3::ZERO, &build);
        let mut climber = Self {
            config: config.clone(),
            build,
            rng: Rng::new(seed, 0),
            setting_rng: Rng::new(seed, 1),
            tick: 0,
            events: Vec::with_capacity(8),
            spare_holds: Vec::with_capacity(room),
            holds: Vec::with_capacity(room),
            holds_hash: 0,
            wall: Wall::with_room_for(room + 2),
            crag_number: 0,
            strain: 1.0,
            falls: 0,
            stuck_at: None,
            protection: Vec::with_capacity(128),
            trail: VecDeque::with_capacity(TRAIL),
            plan: VecDeque::with_capacity(LONGEST_PLAN),
            search: Search::new(config.planner),
            high_point: (f32::MAX, 0),
            moves_in_a_row: 0,
            motion: Motion::Rest(pose, 1.0),
            time: 0.0,
            start: pose,
            footing: STANDING,
            next_footing: STANDING,
            pose,
            skeleton: Skeleton::of(&pose, &build),
            energy: 1.0,
            effort: 0.0,
        };
        if let Some(route) = &config.route {
            climber.holds = route::holds(route);
            climber.read_holds();
            climber.wall.find_line(config.dyno_reach);
        }
        climber.start_crag(0);
        climber
    }

    pub(crate) fn step(&mut self) {
        self.tick += 1;
        for event in self.events.drain(..) {
            if let Event::Crag { holds, .. } = event {
                self.spare_holds = holds;
            }
        }
        self.search.work(&Moves {
            wall: &self.wall,
            build: &self.build,
            leap: self.config.dyno_reach,
        });
        let (before, then) = (self.pose.pelvis, self.time);
        let has_caught_up = self.move_body();
        self.effort = self.present_effort();
        self.tire(self.time - then);
        if self.ticks_to_next_crag() == Some(0) {
            self.start_crag(self.crag_number.wrapping_add(1));
        } else if has_caught_up && self.motion.is_over(self.time) {
            self.finish((self.pose.pelvis - before).truncate());
        }
    }

    pub(crate) fn state(&self) -> State<'_> {
        let [left_hand, right_hand, left_foot, right_foot] =
            self.present_footing().map(|spot| self.wall.hold(spot));
        let (joints, depths) = self.skeleton.report(&self.build);
        let ticks_to_next_crag = self.ticks_to_next_crag();
        State {
            tick: self.tick,
            crag: self.crag_number,
            phase: self.motion.phase(),
            energy: self.energy,
            effort: self.effort,
            falls: self.falls,
            valid: self.skeleton.reaches == [true; 4],
            joints,
            depths: Some(depths),
            stuck_at: self.stuck_at,
            grips: Grips { left_hand, right_hand, left_foot, right_foot },
            holds: &self.holds,
            roped: self.config.roped,
            protection: &self.protection,
            gesture: self.gesture(),
            ticks_to_next_crag,
            ticks_left: ticks_to_next_crag,
        }
    }

    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        let Config { difficulty, height, dyno_reach, speed, feet, .. } = self.config;
        self.config.hash_newer_settings(&mut hasher);
        hasher.floats(&[difficulty, height, dyno_reach, speed]);
        hasher.floats(&self.config.proportions().lengths());
        hasher.floats(&[self.strain, self.high_point.0, self.time, self.energy]);
        for count in
            [feet as u32, self.crag_number, self.falls, self.high_point.1, self.moves_in_a_row]
        {
            hasher.unsigned(count);
        }
        for count in [self.protection.len(), self.trail.len(), self.plan.len()] {
            hasher.unsigned(count as u64);
        }
        hasher.unsigned(self.tick);
        hasher.unsigned(self.holds_hash);
        hasher.rng(&self.rng);
        hasher.rng(&self.setting_rng);
        hasher.floats(self.protection.as_flattened());
        let planned = self.plan.iter().map(|next| &next.to);
        for &footing in self.trail.iter().chain(planned).chain([&self.footing, &self.next_footing])
        {
            hasher.unsigned(packed(footing));
        }
        self.search.hash(&mut hasher);
        self.motion.hash(&mut hasher);
        self.start.hash(&mut hasher);
        self.pose.hash(&mut hasher);
        hasher.finish()
    }

    fn start_crag(&mut self, number: u32) {
        let grade = self.config.difficulty * self.setting_rng.between(0.7, 1.3);
        if self.config.route.is_none() {
            setter::set(&self.config, grade, &mut self.setting_rng, &mut self.holds);
            self.read_holds();
        }
        let mut holds = core::mem::take(&mut self.spare_holds);
        holds.clone_from(&self.holds);
        self.events.push(Event::Crag { height: holds[holds.len() - 1].from[1], holds });
        (self.crag_number, self.strain) = (number, lerp(0.5, 1.5, grade));
        (self.falls, self.stuck_at, self.energy, self.effort) = (0, None, 1.0, 0.0);
        self.protection.clear();
        self.trail.clear();
        self.begin_try(STANDING);
        self.pose = self.resting_pose(STANDING);
        self.skeleton = Skeleton::of(&self.pose, &self.build);
        let reading = self.pose.looking_at(self.pose.pelvis.truncate() + glam::Vec2::Y * 200.0);
        self.footing = STANDING;
        self.begin(Motion::Rest(reading, 110.0), STANDING);
    }

    fn read_holds(&mut self) {
        self.wall.read(&self.holds, self.build.size);
        let mut hasher = StateHasher::new();
        for hold in &self.holds {
            hasher.floats(&hold.from);
            hasher.unsigned(hold.shape.unwrap_or_default() as u32);
        }
        self.holds_hash = hasher.finish();
    }

    fn begin(&mut self, motion: Motion, ends_in: Footing) {
        (self.motion, self.time, self.start, self.next_footing) = (motion, 0.0, self.pose, ends_in);
    }

    /// Follows the motion, but no faster than a joint may go. Returns whether it kept up.
    fn move_body(&mut self) -> bool {
        if let Motion::Fall(fall) = &mut self.motion {
            fall.step();
        }
        let (build, pace) = (&self.build, self.pace());
        let is_climbing = matches!(self.motion.phase(), Phase::Rest | Phase::Move);
        let mut goal = self.motion.pose(&self.start, self.time + pace, build);
        if is_climbing {
            // The heels of a climber who is nearly spent go like a sewing machine.
            let tremble =
                0.13 * ease((0.16 - self.energy) / 0.1) * sin((self.tick % 7) as f32 * 0.898);
            goal.soles = goal.soles.map(|sole| (sole + Vec3::Y * tremble).normalize());
        }
        let fastest = FASTEST_JOINT[usize::from(!is_climbing)] / build.size;
        let (mut share, mut pose) = (1.0, goal.fitted(build));
        let goal = pose;
        let mut skeleton = Skeleton::of(&pose, build);
        while skeleton.distance(&self.skeleton) > fastest && share > 0.005 {
            share *= 0.7;
            pose = self.pose.blend(&goal, share);
            // Where the limbs cannot all reach, fitting alone would keep the body moving.
            pose.fit(build, if share > 0.02 { THOROUGHLY } else { 0 });
            skeleton = Skeleton::of(&pose, build);
        }
        let before = self.time;
        // The top keeps to its clock, since the next crag has been announced.
        self.time += if self.motion.phase() == Phase::Top { pace } else { pace * share };
        (self.pose, self.skeleton) = (pose, skeleton);
        if let Motion::Pause(pause) = &self.motion {
            self.protection.extend(
                pause.clipped(before, self.time).map(|bolt| (bolt * build.size).to_array()),
            );
        }
        share == 1.0
    }

    /// How fast the motion's clock runs.
    fn pace(&self) -> f32 {
        match self.motion {
            Motion::Rest(..) | Motion::Reach(_) => self.config.speed,
            Motion::Pause(_) => self.config.speed.clamp(0.6, 2.0),
            _ => 1.0,
        }
    }

    /// What each limb is on now: the spot that it is leaving or going to, if it is there.
    fn present_footing(&self) -> Footing {
        from_fn(|limb| {
            let is_on = |index: &u16| {
                let is_there = |end: Vec3| {
                    self.skeleton.reaches[limb] && end.abs_diff_eq(self.pose.ends[limb], 0.005)
                };
                self.wall.spot(*index).is_some_and(|spot| is_there(spot.contact.end()))
            };
            [self.footing[limb], self.next_footing[limb]].into_iter().find(is_on).unwrap_or(AIR)
        })
    }

    fn present_effort(&self) -> f32 {
        match self.motion {
            Motion::Fall(_) => 0.0,
            Motion::Mantle(_) => 0.6 * ease((260.0 - self.time) / 100.0),
            Motion::Leap(_) if Leap::is_in_flight(self.time) => 1.0,
            _ => contacts::effort(
                &self.pose,
                &self.wall.contacts(self.present_footing()),
                &self.build,
            ),
        }
    }

    /// `ticks` are on the motion's clock, so that `speed` does not change the odds.
    fn tire(&mut self, ticks: f32) {
        let excess = self.effort - RESTFUL;
        let rate = if excess > 0.0 { DRAIN * self.strain } else { RECOVERY };
        let change = match &self.motion {
            Motion::Fall(fall) => (ENERGY_AFTER_FALL * fall.recovery() - self.energy).max(0.0),
            Motion::Mantle(_) => 0.0,
            Motion::Pause(pause) if pause.kind == PauseKind::Shake => SHAKING_OUT - excess * rate,
            // Reading the route takes as long at any speed, so it is left out of the odds.
            Motion::Rest(_, ticks) if self.time > *ticks + self.pace() => 0.0,
            _ => -excess * rate,
        };
        self.energy = (self.energy + change * ticks).clamp(0.0, 1.0);
    }

    fn gesture(&self) -> Option<Gesture> {
        let reaching = |limb: usize, to: glam::Vec2| {
            Some(Gesture::Reaching { limb: Limb::ALL[limb], to: (to * self.build.size).into() })
        };
        match &self.motion {
            Motion::Rest(..) => None,
            Motion::Reach(reach) => reaching(reach.limb, reach.aim),
            Motion::Leap(leap) => reaching(0, leap.aim),
            Motion::Pause(pause) => pause.gesture(self.time, &self.build),
            Motion::Fall(fall) => fall.is_on_rope().then_some(Gesture::Hanging),
            Motion::Mantle(_) => Mantle::is_celebrating(self.time).then_some(Gesture::Celebrating),
        }
    }

    fn ticks_to_next_crag(&self) -> Option<u32> {
        match &self.motion {
            Motion::Fall(fall) if self.falls >= FALLS_ALLOWED => fall.ticks_until_recovered(),
            Motion::Mantle(_) => Some(Mantle::ticks_left(self.time)),
            _ => None,
        }
    }
}
