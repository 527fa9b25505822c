//! The game: starts, steps, catches and the choice of the next escapist.

use alloc::vec::Vec;

use glam::Vec2;
use sim_kit::settings::{Field, Settings};
use sim_kit::{ConfigError, Rng, StateHasher, TICKS_PER_SECOND};

use crate::config::{MAX_ESCAPISTS, is_valid_aspect};
use crate::escapist::Escapist;
use crate::flow_field::FlowField;
use crate::food::{Food, MOST_CRUMBS};
use crate::neighbours::Neighbours;
use crate::parallel::Workers;
use crate::player::Player;
use crate::rules::Rules;
use crate::steering::{PIECE, Pack, Target, Touches, start_avoiding};
use crate::swimming::Scare;
use crate::{Config, Event, Input, Mood, Role, Runner, State, Steering};

/// The distance to its closest neighbour that makes a runner fit to be chosen, in the classic
/// world.
const ROOM: f32 = 170.0;

/// A world of runners, and the chases among them.
#[derive(Clone, Debug)]
pub struct Chase {
    config: Config,
    rules: Rules,
    rng: Rng,
    tick: u64,
    runners: Vec<Runner>,
    escapists: Vec<Escapist>,
    /// For each chase that is yet to start, the ticks until it does.
    rests: Vec<u32>,
    flow_field: FlowField,
    food: Food,
    player: Player,
    scare: Option<Scare>,
    events: Vec<Event>,
    /// The runners of the tick before, and the space that the next is written to.
    before: Vec<Runner>,
    neighbours: Neighbours,
}

impl Chase {
    /// Raised whenever the same config, seed and inputs come to give a different run.
    pub const RULES_REVISION: u32 = 1;

    /// Starts a game, or says what is wrong with the config.
    pub fn new(config: &Config, seed: u64) -> Result<Self, ConfigError> {
        config.check()?;
        if !is_valid_aspect(config.aspect) {
            let reason = alloc::format!("expected a positive number, but got {}", config.aspect);
            return Err(ConfigError::new("aspect", reason));
        }
        let mut rng = Rng::new(seed, 0);
        let mut chase = Self {
            config: config.clone(),
            rules: Rules::draw(config, config.aspect, &mut rng),
            flow_field: FlowField::new(&mut rng),
            rng,
            tick: 0,
            runners: Vec::new(),
            escapists: Vec::with_capacity(MAX_ESCAPISTS),
            rests: Vec::with_capacity(MAX_ESCAPISTS),
            food: Food::new(),
            player: Player::default(),
            scare: None,
            events: Vec::with_capacity(3 * MAX_ESCAPISTS + MOST_CRUMBS + 2),
            before: Vec::new(),
            neighbours: Neighbours::default(),
        };
        chase.place_runners();
        Ok(chase)
    }

    /// Moves on by one tick, a sixtieth of a second.
    pub fn step(&mut self, input: &Input) {
        self.tick += 1;
        self.events.clear();
        if let Some(aspect) = input.aspect.filter(|&aspect| is_valid_aspect(aspect)) {
            self.reshape(aspect);
        }
        if input.refresh {
            self.rules = Rules::draw(&self.config, self.rules.aspect, &mut self.rng);
            self.place_runners();
            self.events.push(Event::Refresh);
            return;
        }
        if let Some(place) = self.rules.pointed_at(input.food) {
            self.food.drop_at(place, &self.rules, &mut self.rng);
        }
        if let Some(place) = self.player.point(self.rules.pointed_at(input.lead)) {
            self.give_to_player(place);
        }
        self.scare = self.scare.and_then(Scare::later);
        Workers::for_runners(self.runners.len()).enter(|| {
            let touches = self.run();
            self.feed();
            self.resolve_catches(&touches);
            self.start_chases();
        });
    }

    /// The world as it is now.
    pub fn state(&self) -> State<'_> {
        State {
            tick: self.tick,
            world: self.rules.world.to_array(),
            runners: &self.runners,
            food: &self.food.places,
            play: self.player.play,
            preset: self.config.preset,
            max_speed: self.rules.max_speed,
            start_radius: self.rules.start_radius,
        }
    }

    /// What happened during the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// A hash of everything that decides the future, the same on every platform.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        hasher.unsigned(self.tick);
        hasher.rng(&self.rng);
        // What the next refresh depends on, beyond the rules in force.
        hasher.bytes(self.config.preset.to_text().as_bytes());
        hasher.unsigned(self.config.runners.unwrap_or(0));
        hasher.unsigned(self.config.escapists.unwrap_or(0));
        self.rules.hash(&mut hasher);
        self.flow_field.hash(&mut hasher);
        for runner in &self.runners {
            hasher.floats([runner.position, runner.velocity].as_flattened());
            hasher.floats(&[runner.radius, runner.turn]);
            hasher.unsigned(runner.mood as u8);
            hasher.unsigned(runner.mood_ticks);
        }
        hasher.unsigned(self.escapists.len() as u64);
        self.escapists.iter().for_each(|escapist| escapist.hash(&mut hasher));
        self.rests.iter().for_each(|&rest| hasher.unsigned(rest));
        if let Some(Scare { at, age }) = self.scare {
            hasher.floats(&[at.x, at.y, age as f32]);
        }
        if self.rules.pointer {
            self.food.hash(&mut hasher);
            self.player.hash(&mut hasher);
        }
        hasher.finish()
    }

    fn place_runners(&mut self) {
        let Self { rules, rng, .. } = self;
        let (low, high) = rules.bounds(rules.start_radius);
        self.runners.clear();
        self.runners.extend((0..rules.runners).map(|_| Runner {
            position: [rng.between(low.x, high.x), rng.between(low.y, high.y)],
            velocity: [0.0; 2],
            radius: rules.start_radius,
            role: Role::Runner,
            mood: Mood::Wander,
            mood_ticks: 0,
            turn: 0.0,
        }));
        self.before.clone_from(&self.runners);
        self.food.clear();
        (self.player.play, self.scare) = (None, None);
        self.escapists.clear();
        self.rests.clear();
        self.rests.extend((0..rules.escapists).map(|_| rest(rng)));
    }

    fn reshape(&mut self, aspect: f32) {
        let old = self.rules.world;
        self.rules.reshape(aspect);
        if self.rules.world == old {
            return;
        }
        let stretch = self.rules.world / old;
        for crumb in &mut self.food.places {
            *crumb = (Vec2::from(*crumb) * stretch).into();
        }
        for runner in &mut self.runners {
            let (low, high) = self.rules.bounds(runner.radius);
            runner.position = (runner.position() * stretch).clamp(low, high).to_array();
        }
    }

    /// Moves everyone.
    fn run(&mut self) -> Touches {
        core::mem::swap(&mut self.before, &mut self.runners);
        let Self { rules, before, neighbours, .. } = self;
        neighbours.find(before, |runner| (runner.role == Role::Runner).then_some(runner.position));
        if rules.flocks() {
            self.flow_field.advance();
        }

        let mut targets = [Target::default(); MAX_ESCAPISTS];
        for (escapist, target) in self.escapists.iter_mut().zip(&mut targets) {
            let mut me = before[escapist.runner];
            let position = me.position();
            // There is always a runner left to find: see `Rules::escapists`.
            let closest = neighbours.closest_to(position.to_array()) as usize;
            match self.player.lead(escapist.runner) {
                Some(pointer) => escapist.follow(&mut me, pointer, rules),
                None => escapist.run(&mut me, (before, closest), rules, &mut self.rng),
            }
            if rules.steering == Steering::Swimming
                && let Some(runner) = escapist.near_miss(before, closest)
            {
                self.events.push(Event::NearMiss { runner, escapist: escapist.runner });
            }
            self.runners[escapist.runner] = me;
            let (age, can_be_caught) = (escapist.age, escapist.can_be_caught(rules));
            *target =
                Target { position, velocity: me.velocity(), radius: me.radius, age, can_be_caught };
        }

        let pack = Pack {
            rules,
            before,
            closest: neighbours.closest(),
            targets: &targets[..self.escapists.len()],
            flow_field: &self.flow_field,
            food: &self.food,
            scare: self.scare,
            tick: self.tick,
            tick_seed: self.rng.next_u64(),
        };
        let run = |first: usize, after: &mut [Runner]| pack.run(first, after);
        Workers::for_runners(before.len()).pieces(
            (0, &mut self.runners),
            PIECE,
            &run,
            Touches::merge,
        )
    }

    fn feed(&mut self) {
        self.food.advance(|crumb| {
            let runner = self.neighbours.closest_to(crumb.into()) as usize;
            let (eater, reach) = (self.runners[runner], self.runners[runner].velocity().length());
            let is_eaten = eater.position().distance(crumb) < eater.radius + reach;
            self.events.extend(is_eaten.then_some(Event::Eat { runner }));
            is_eaten
        });
    }

    /// Makes the runner nearest to a place the player's. It takes the place of another chase.
    fn give_to_player(&mut self, place: Vec2) {
        let distance = |index: usize| self.runners[index].position().distance_squared(place);
        let nearest = (0..self.runners.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let Some(chosen) = nearest else { return };
        let own = self.escapists.iter().position(|escapist| escapist.runner == chosen);
        if own.is_some() || self.rests.pop().is_none() {
            let freed = &mut self.runners[self.escapists.remove(own.unwrap_or(0)).runner];
            (freed.role, freed.mood) = (Role::Runner, Mood::Chase);
        }
        self.make_escapist(chosen);
        self.player.start(chosen);
    }

    /// Ends the chases whose escapist was touched.
    fn resolve_catches(&mut self, touches: &Touches) {
        let earlier = self.events.len();
        // Backward, so that a removal renumbers none of those still to come.
        for number in (0..self.escapists.len()).rev() {
            let Some(catcher) = touches.catcher(number) else { continue };
            let escapist = self.escapists.remove(number).runner;
            self.rules.grow(&mut self.runners[catcher]);
            let caught = &mut self.runners[escapist];
            self.rules.shrink(caught);
            (caught.role, caught.mood) = (Role::Runner, Mood::Chase);
            if self.rules.steering == Steering::Swimming {
                self.scare = Some(Scare { at: caught.position(), age: 0 });
            }
            self.player.note_catch(escapist);
            self.events.push(Event::Catch { catcher, escapist });
        }
        let catches = earlier..self.events.len();
        for number in catches.clone() {
            match self.events[number] {
                // One runner can make two catches at once, but takes over only one chase.
                Event::Catch { catcher, .. }
                    if self.rules.tag && self.runners[catcher].role == Role::Runner =>
                {
                    self.make_escapist(catcher);
                }
                _ => self.rests.push(rest(&mut self.rng)),
            }
        }
        if !catches.is_empty() && self.escapists.is_empty() {
            for runner in &mut self.runners {
                (runner.mood, runner.mood_ticks) = (Mood::Wander, 0);
            }
        }
    }

    /// Starts at most one chase a tick.
    fn start_chases(&mut self) {
        self.rests.iter_mut().for_each(|rest| *rest = rest.saturating_sub(1));
        if let Some(due) = self.rests.iter().position(|&rest| rest == 0)
            && let Some(runner) = self.pick_runner()
        {
            self.rests.remove(due);
            self.make_escapist(runner);
        }
    }

    /// Any runner with the [`ROOM`] that most steering wants around it. In a crush, any with nearly
    /// the most that there is.
    fn pick_runner(&mut self) -> Option<usize> {
        let (runners, closest) = (&self.runners, self.neighbours.closest());
        let (world, swims) = (self.rules.world, self.rules.steering == Steering::Swimming);
        // Whoever was an escapist during this tick has no neighbour on record, and sits it out.
        let rooms = || {
            runners.iter().zip(closest).enumerate().filter_map(|(index, (runner, &other))| {
                let room =
                    runner.position().distance_squared(runners.get(other as usize)?.position());
                // A fish that is chosen among the leaves by the bank would not be seen.
                let from_bank = runner.position().min(world - runner.position()).min_element();
                let room = if swims { room.min(0.25 * from_bank * from_bank) } else { room };
                (runner.role == Role::Runner).then_some((index, room))
            })
        };
        let most = rooms().map(|(_, room)| room).reduce(f32::max)?;
        let wanted = match self.rules.steering {
            Steering::Smooth | Steering::Swimming => ROOM * self.rules.zoom,
            Steering::Jittery => 0.0,
        };
        let enough = (wanted * wanted).min(0.7 * most);
        let fit = || rooms().filter(|&(_, room)| room >= enough);
        let pick = self.rng.below(fit().count() as u32);
        fit().nth(pick as usize).map(|(index, _)| index)
    }

    fn make_escapist(&mut self, chosen: usize) {
        let mut rivals = [Vec2::INFINITY; MAX_ESCAPISTS];
        for (rival, escapist) in rivals.iter_mut().zip(&self.escapists) {
            *rival = self.runners[escapist.runner].position();
        }
        let (rivals, place) = (&rivals[..self.escapists.len()], self.runners[chosen].position());
        for runner in self.runners.iter_mut().filter(|runner| runner.role == Role::Runner) {
            // Those nearer to another escapist carry on, or with many nobody would ever chase.
            let distance = |to: Vec2| runner.position().distance_squared(to);
            if !self.rules.moods {
                runner.mood = Mood::Chase;
            } else if rivals.iter().all(|&rival| distance(place) <= distance(rival)) {
                start_avoiding(runner, self.rng.unit());
            }
        }
        let runner = &mut self.runners[chosen];
        (runner.role, runner.mood, runner.mood_ticks) = (Role::Escapist, Mood::Avoid, 0);
        self.escapists.push(Escapist::new(chosen));
        self.events.push(Event::Chosen { runner: chosen });
    }
}

sim_kit::forward_simulation!(Chase);

/// The ticks between one chase and the next: 2 to 5 seconds.
fn rest(rng: &mut Rng) -> u32 {
    2 * TICKS_PER_SECOND + rng.below(3 * TICKS_PER_SECOND)
}

#[cfg(test)]
mod tests;
