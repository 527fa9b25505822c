//! The climber of `posture=square`: its state, and one tick of whatever it is doing.

mod decide;

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use glam::Vec2;
use sim_kit::math::lerp;
use sim_kit::{Rng, StateHasher};

use crate::action::Action;
use crate::body::{Body, Limb};
use crate::config::{Config, Planner};
use crate::crag::{Crag, Hold};
use crate::footing::{Footing, Support};
use crate::generator::CragGenerator;
use crate::memory::Memory;
use crate::plan::BeamSearch;
use crate::posture::effort;
use crate::state::{Event, FALLS_ALLOWED, FallCause, Gesture, Grips, State};

/// The farthest that a joint goes in a tick of a free pose. The rules allow 15.
const FASTEST_JOINT: f32 = 14.0;
/// Postures easier than this give energy back.
const RESTFUL: f32 = 0.22;
/// The energy that a tick takes or gives, for each unit of effort above or below restful.
const DRAIN: f32 = 0.00128;
const RECOVERY: f32 = 0.003;
/// A climber who takes no thought for posture is nearly always at full stretch.
const GREEDY_DRAIN: f32 = 0.0004;
const ENERGY_AFTER_FALL: f32 = 1.0 / 3.0;
/// How many stances are remembered as places to get back on after a fall.
const TRAIL: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Square {
    config: Config,
    rng: Rng,
    tick: u64,
    generator: CragGenerator,
    beam_search: BeamSearch,
    events: Vec<Event>,
    /// The list that the last `Crag` event carried, kept for the next.
    spare_holds: Vec<Hold>,

    crag: Crag,
    crag_number: u32,
    falls: u32,
    protection: Vec<[f32; 2]>,
    trail: VecDeque<Footing>,
    memory: Memory,

    action: Action,
    /// Where the limbs were when the action began.
    footing: Footing,
    body: Body,
    valid: bool,
    energy: f32,
    effort: f32,
    /// Moves since the last pause.
    moves_in_a_row: u32,
    /// The present rhythm, as a factor on the time that moves take.
    tempo: f32,
}

impl Square {
    pub(crate) fn new(config: &Config, seed: u64) -> Self {
        let crag = CragGenerator::empty_crag(config);
        let footing = Footing::start(&crag, config.feet);
        let mut climber = Self {
            config: config.clone(),
            rng: Rng::new(seed, 0),
            tick: 0,
            generator: CragGenerator::new(config, seed),
            beam_search: BeamSearch::new(),
            events: Vec::with_capacity(4),
            spare_holds: Vec::with_capacity(crag.holds.capacity()),
            crag,
            crag_number: 0,
            falls: 0,
            protection: Vec::with_capacity(config.height as usize / 100),
            trail: VecDeque::with_capacity(TRAIL),
            memory: Memory::default(),
            action: Action::Rest(0.0),
            footing,
            body: footing.body(config.feet),
            valid: true,
            energy: 1.0,
            effort: 0.0,
            moves_in_a_row: 0,
            tempo: 1.0,
        };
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
        self.generator.work();
        let before = self.body.pelvis;
        let was_falling = matches!(self.action, Action::Fall(_));
        self.act();
        self.effort = self.present_effort();
        if !was_falling && !matches!(self.action, Action::Fall(_) | Action::Mantle(_)) {
            self.tire();
            if self.energy == 0.0 {
                self.fall(FallCause::Exhausted, self.body.pelvis - before);
            }
        }
    }

    pub(crate) fn state(&self) -> State<'_> {
        let [left_hand, right_hand, left_foot, right_foot] = self.supports().map(Support::hold);
        let ticks_to_next_crag = self.ticks_to_next_crag();
        State {
            tick: self.tick,
            crag: self.crag_number,
            phase: self.action.phase(),
            energy: self.energy,
            effort: self.effort,
            falls: self.falls,
            valid: self.valid,
            joints: self.body.joints(),
            depths: None,
            stuck_at: None,
            grips: Grips { left_hand, right_hand, left_foot, right_foot },
            holds: &self.crag.holds,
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
        hasher.floats(&[difficulty, height, dyno_reach, speed, self.energy, self.tempo]);
        hasher.unsigned(self.tick);
        for count in [feet as u32, self.crag_number, self.falls, self.moves_in_a_row] {
            hasher.unsigned(count);
        }
        hasher.rng(&self.rng);
        // The generator's random state stands for the holds, which follow from it.
        self.generator.hash(&mut hasher);
        hasher.unsigned(self.protection.len() as u64);
        hasher.floats(self.protection.as_flattened());
        hasher.unsigned(self.trail.len() as u64);
        self.trail.iter().for_each(|footing| footing.hash(&mut hasher));
        self.memory.hash(&mut hasher);
        self.action.hash(&mut hasher);
        self.footing.hash(&mut hasher);
        self.body.hash(&mut hasher);
        hasher.finish()
    }

    fn start_crag(&mut self, number: u32) {
        self.generator.finish_into(&self.config, &mut self.crag);
        let mut holds = core::mem::take(&mut self.spare_holds);
        holds.clone_from(&self.crag.holds);
        self.events.push(Event::Crag { height: self.crag.height, holds });
        self.crag_number = number;
        self.protection.clear();
        self.trail.clear();
        self.memory = Memory::favouring(if self.rng.chance(0.5) { -1.0 } else { 1.0 });
        (self.falls, self.moves_in_a_row, self.energy) = (0, 0, 1.0);
        self.settle(Footing::start(&self.crag, self.config.feet), 70.0);
        self.effort = self.present_effort();
    }

    /// Comes to rest on a footing.
    fn settle(&mut self, footing: Footing, ticks: f32) {
        self.footing = footing;
        (self.body, self.valid) =
            crate::stance::solve(footing.hands(), footing.heels(), self.config.feet);
        self.action = Action::Rest(ticks);
        let is_on_top_hold = footing.supports.contains(&Support::Hold(self.crag.top()));
        if !footing.has_loose_limb() && footing.ends[0] != footing.ends[1] && !is_on_top_hold {
            if self.trail.len() == TRAIL {
                self.trail.pop_front();
            }
            self.trail.push_back(footing);
        }
    }

    fn act(&mut self) {
        let (feet, speed) = (self.config.feet, self.config.speed);
        let pace = self.pace();
        match &mut self.action {
            Action::Rest(left) => {
                *left -= speed;
                if *left <= 0.0 {
                    self.decide();
                }
            }
            Action::Reach(reach) => {
                (self.body, self.valid) = reach.step(&self.footing, &self.body, feet);
                if reach.has_arrived() {
                    let goal = reach.goal;
                    self.arrive(goal);
                }
            }
            Action::Pause(pause) => {
                let stance = self.footing.body(feet);
                self.protection.extend(pause.advance(pace, &stance).map(<[f32; 2]>::from));
                let is_back = pause.is_over() && self.body.distance(&stance) < 1.0;
                self.body = self.body.towards(&pause.body(&stance, feet), FASTEST_JOINT);
                if is_back {
                    self.settle(self.footing, 8.0);
                }
            }
            Action::Dyno(dyno) => {
                self.body = self.body.towards(&dyno.step(&self.footing, feet), FASTEST_JOINT);
                if dyno.is_over() {
                    let landing = dyno.landing;
                    self.settle(landing, 1.0);
                }
            }
            Action::Fall(fall) => {
                self.body = self.body.towards(&fall.step(feet), FASTEST_JOINT);
                self.energy = self.energy.max(ENERGY_AFTER_FALL * fall.recovery());
                if fall.is_over() {
                    let restart = fall.restart;
                    self.settle(restart, 20.0);
                }
            }
            Action::Mantle(mantle) => {
                let stance = self.footing.body(feet);
                self.body = self.body.towards(&mantle.step(&stance, feet), FASTEST_JOINT);
            }
        }
        if self.ticks_to_next_crag() == Some(0) {
            self.start_crag(self.crag_number.wrapping_add(1));
        }
    }

    /// How fast the present action's clock runs. Tiring follows it, so that the `speed` setting
    /// does not change the odds.
    fn pace(&self) -> f32 {
        match self.action {
            Action::Rest(_) | Action::Reach(_) => self.config.speed,
            Action::Pause(_) => self.config.speed.clamp(0.6, 2.0),
            _ => 1.0,
        }
    }

    fn present_effort(&self) -> f32 {
        match &self.action {
            Action::Fall(_) => 0.0,
            Action::Mantle(mantle) if mantle.is_celebrating() => 0.0,
            Action::Dyno(dyno) if dyno.is_in_flight() => 1.0,
            // The free hand is resting, so it is the stance that counts.
            Action::Pause(_) => {
                effort(&self.footing.body(self.config.feet), &self.footing.supports)
            }
            _ => effort(&self.body, &self.supports()),
        }
    }

    fn tire(&mut self) {
        let excess = self.effort - RESTFUL;
        let is_leaping = matches!(&self.action, Action::Dyno(dyno) if dyno.is_in_flight());
        let usual = match self.config.planner {
            Planner::Beam => DRAIN,
            Planner::Greedy => GREEDY_DRAIN,
        };
        let drain = usual * self.crag.strain * if is_leaping { 3.0 } else { 1.0 };
        let recovery = RECOVERY * lerp(1.3, 0.7, self.config.difficulty);
        let rate = if excess > 0.0 { drain } else { recovery };
        self.energy = (self.energy - excess * rate * self.pace()).clamp(0.0, 1.0);
    }

    /// What each limb is on: what it was on when the action began, if it is still there.
    fn supports(&self) -> [Support; 4] {
        let footing = match &self.action {
            Action::Fall(_) => return [Support::Air; 4],
            Action::Dyno(dyno) if dyno.has_caught() => &dyno.landing,
            _ => &self.footing,
        };
        let [hands, heels] = [self.body.hands, self.body.heels];
        let ends = [hands[0], hands[1], heels[0], heels[1]];
        Limb::ALL.map(|limb| {
            let index = limb.index();
            let is_moving = matches!(&self.action, Action::Reach(reach) if reach.goal.limb == limb);
            let is_there = ends[index].abs_diff_eq(footing.ends[index], 0.005);
            if is_there && !is_moving { footing.supports[index] } else { Support::Air }
        })
    }

    fn gesture(&self) -> Option<Gesture> {
        let reaching = |limb, to: Vec2| Some(Gesture::Reaching { limb, to: to.into() });
        match &self.action {
            Action::Rest(_) => None,
            Action::Reach(reach) => reaching(reach.goal.limb, reach.goal.end),
            Action::Dyno(dyno) => reaching(Limb::LeftHand, dyno.landing.ends[0]),
            Action::Pause(pause) => pause.gesture(&self.footing.body(self.config.feet)),
            Action::Fall(fall) => fall.is_on_rope().then_some(Gesture::Hanging),
            Action::Mantle(mantle) => mantle.is_celebrating().then_some(Gesture::Celebrating),
        }
    }

    fn ticks_to_next_crag(&self) -> Option<u32> {
        match &self.action {
            Action::Fall(fall) if self.falls >= FALLS_ALLOWED => fall.ticks_until_recovered(),
            Action::Mantle(mantle) => Some(mantle.ticks_left()),
            _ => None,
        }
    }
}
