//! One game, from walking in to the tally.

use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::Vec3;
use serde::Serialize;
use sim_kit::{Rng, StateHasher, TICKS_PER_SECOND};

use crate::alice::AliceState;
use crate::camera::CameraState;
use crate::heading::{above, facing, heading_of, level};
use crate::hero::HeroState;
use crate::lamps::{self, Lamps};
use crate::rules::Rules;
use crate::{Alice, Event, Input, Monster, Tunnel, View};

pub(crate) const FULL_HEALTH: u32 = 5;
pub(crate) const KICKING_RANGE: f32 = 1.6;
pub(crate) const GRABBING_RANGE: f32 = 1.15;
const WALKING_IN_TICKS: u32 = 110;
const OPENING_TICKS: u32 = 210;
/// It starts as he finishes walking in, and leaves him a moment to take it in.
pub(crate) const ROCKFALL_TICKS: [u32; 2] = [WALKING_IN_TICKS - 25, OPENING_TICKS - 45];
const ESCAPED_TICKS: u32 = 330;
const DIED_TICKS: u32 = 210;
/// After a bite, others do no harm for this long.
const INVULNERABLE_TICKS: u32 = 50;

/// The part of a game that is being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// The first few seconds, in which rock falls behind the hero. The keys already work.
    Opening,
    /// The search for Alice and the exit.
    Exploring,
    /// The hero stands in daylight, and a new game is coming.
    Escaped,
    /// The hero has fallen, and a new game is coming.
    Died,
}

/// A gem, which floats at the height of the hero's hands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gem {
    /// Where it is.
    pub position: [f32; 3],
    /// Metres along the tunnel.
    pub at: f32,
    /// Whether the hero has it.
    pub taken: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) tunnel: Arc<Tunnel>,
    pub(crate) hero: HeroState,
    pub(crate) camera: CameraState,
    pub(crate) follower: AliceState,
    pub(crate) monsters: Vec<Monster>,
    pub(crate) gems: Vec<Gem>,
    pub(crate) lamps: Lamps,
    pub(crate) progress: f32,
    pub(crate) gems_taken: u32,
    pub(crate) health: u32,
    pub(crate) phase: Phase,
    pub(crate) phase_ticks: u32,
    ticks: u32,
    invulnerable_ticks: u32,
}

impl Game {
    pub(crate) fn new(
        rules: &Rules,
        tunnel: Arc<Tunnel>,
        rng: &mut Rng,
        fixed_view: Option<View>,
    ) -> Self {
        let (length, generated) = (tunnel.route.length(), tunnel.is_generated());
        // One thing in each of `count` equal stretches, from `start` to just short of the exit.
        let scatter = |rng: &mut Rng, index: u32, count: u32, start: f32| {
            let share = (index as f32 + rng.between(0.15, 0.85)) / count as f32;
            start + (0.96 * length - start) * share
        };
        let gems = (0..rules.gems).map(|index| {
            let at = scatter(rng, index, rules.gems, (0.2 * length).min(8.0));
            let side = if rng.chance(0.5) { 1.0 } else { -1.0 };
            let spot = tunnel.beside(at, side * if generated { 4.5 } else { 0.5 });
            Gem { position: above(spot, 1.1).into(), at, taken: false }
        });
        let gems = gems.collect();
        let first_home = (0.6 * length).min(22.0);
        let monsters = (0..rules.monsters)
            .map(|index| Monster::new(&tunnel, scatter(rng, index, rules.monsters, first_home)))
            .collect();
        let hero = HeroState::new(tunnel.route.point(0.0), heading_of(tunnel.route.direction(0.5)));
        Self {
            hero,
            camera: CameraState::new(&hero, &tunnel.rock, fixed_view, rules.transition),
            follower: AliceState::new(&tunnel, roomiest_place(&tunnel), rules.has_alice),
            monsters,
            gems,
            lamps: Lamps::new(length, rules.lamps),
            progress: 0.0,
            gems_taken: 0,
            health: FULL_HEALTH,
            phase: Phase::Opening,
            phase_ticks: 0,
            ticks: 0,
            invulnerable_ticks: 0,
            tunnel,
        }
    }

    /// What the hero does of his own accord while the game opens.
    pub(crate) fn opening_move(&self) -> Option<Input> {
        // A generated cave has a mouth to walk in from. A model has only its end.
        let forward = self.tunnel.is_generated() && self.phase_ticks < WALKING_IN_TICKS;
        (self.phase == Phase::Opening).then_some(Input { forward, ..Input::default() })
    }

    pub(crate) fn is_being_played(&self) -> bool {
        matches!(self.phase, Phase::Opening | Phase::Exploring)
    }

    pub(crate) fn phase_duration(&self) -> Option<u32> {
        match self.phase {
            Phase::Opening => Some(OPENING_TICKS),
            Phase::Exploring => None,
            Phase::Escaped => Some(ESCAPED_TICKS),
            Phase::Died => Some(DIED_TICKS),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        !self.is_being_played() && self.phase_duration().is_some_and(|end| self.phase_ticks >= end)
    }

    pub(crate) fn step(&mut self, input: &Input, events: &mut Vec<Event>) {
        self.ticks = self.ticks.saturating_add(1);
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        let playing = self.is_being_played();
        let no_keys = Input::default();
        self.move_hero(if playing { input } else { &no_keys });
        let feet = self.hero.body.feet;
        self.progress = lamps::quantized(self.tunnel.route.progress(feet, self.progress));
        self.lamps.pass_switches(self.progress);
        let Alice { present, following, .. } = self.follower.alice;
        if present && (playing || following) && self.follower.step(&self.tunnel.rock, feet) {
            events.push(Event::Rescued);
        }
        if playing {
            self.grab(events);
            self.fight(events);
            self.update_phase(events);
        }
    }

    fn move_hero(&mut self, input: &Input) {
        let (before, rock) = (self.hero, &self.tunnel.rock);
        self.hero.step(input, rock, |velocity| {
            self.monsters.iter().fold(velocity, |v, monster| monster.deflect(before.body.feet, v))
        });
        let lingering = self.tunnel.is_generated() && self.phase == Phase::Opening;
        if !self.camera.step(&self.hero, rock, lingering) {
            self.hero.hold_back(&before);
        }
    }

    /// Whether `point` is within `range` of the hero on the level, and not behind him.
    fn is_before_hero(&self, point: Vec3, range: f32) -> bool {
        let gap = point - self.hero.body.feet;
        level(gap).length() < range
            && (-1.0..2.0).contains(&gap.y)
            && level(gap).dot(facing(self.hero.heading)) > 0.4 * level(gap).length() - 0.2
    }

    fn grab(&mut self, events: &mut Vec<Event>) {
        let in_reach =
            |gem: &Gem| !gem.taken && self.is_before_hero(gem.position.into(), GRABBING_RANGE);
        if self.hero.hands_are_out()
            && let Some(index) = self.gems.iter().position(in_reach)
        {
            self.gems[index].taken = true;
            self.gems_taken += 1;
            self.health = (self.health + 1).min(FULL_HEALTH);
            events.push(Event::Gem { gem: index });
        }
    }

    fn fight(&mut self, events: &mut Vec<Event>) {
        let feet = self.hero.body.feet;
        self.invulnerable_ticks = self.invulnerable_ticks.saturating_sub(1);
        for index in 0..self.monsters.len() {
            if !self.monsters[index].is_awake(self.progress) {
                continue;
            }
            let kicked = self.hero.kick_lands()
                && self.is_before_hero(self.monsters[index].body.feet, KICKING_RANGE);
            let monster = &mut self.monsters[index];
            if kicked && monster.is_up() && monster.take_kick(feet) {
                events.push(Event::MonsterDown { monster: index });
            }
            if monster.step(&self.tunnel, feet) && self.invulnerable_ticks == 0 {
                self.health -= 1;
                self.invulnerable_ticks = INVULNERABLE_TICKS;
                events.push(Event::Hurt);
            }
        }
    }

    fn update_phase(&mut self, events: &mut Vec<Event>) {
        let next = if self.health == 0 {
            events.push(Event::Died);
            Phase::Died
        } else if self.progress >= self.tunnel.route.length() - 0.5 {
            events.push(Event::Escaped {
                with_alice: self.follower.alice.following,
                gems: self.gems_taken,
                seconds: self.ticks / TICKS_PER_SECOND,
            });
            Phase::Escaped
        } else if self.phase == Phase::Opening && self.phase_ticks >= OPENING_TICKS {
            Phase::Exploring
        } else {
            return;
        };
        (self.phase, self.phase_ticks) = (next, 0);
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.tunnel.fingerprint());
        self.hero.hash(hasher);
        self.camera.hash(hasher);
        self.follower.hash(hasher);
        hasher.float(self.progress);
        for count in [self.monsters.len(), self.gems.len(), self.lamps.all.len()] {
            hasher.unsigned(count as u64);
        }
        self.monsters.iter().for_each(|monster| monster.hash(hasher));
        for gem in &self.gems {
            hasher.floats(&gem.position);
            hasher.unsigned(gem.taken);
        }
        let phase = self.phase as u32;
        for value in [self.health, phase, self.phase_ticks, self.ticks, self.invulnerable_ticks] {
            hasher.unsigned(value);
        }
    }
}

/// Where Alice waits: the place with the highest roof, a little over half way in.
fn roomiest_place(tunnel: &Tunnel) -> f32 {
    let headroom = |at| tunnel.rock.room(above(tunnel.route.point(at), 1.0), Vec3::Y, 20.0, 0.0);
    let places = (50..70_u8).map(|percent| tunnel.route.length() * f32::from(percent) / 100.0);
    places.reduce(|best, at| if headroom(at) > headroom(best) { at } else { best }).unwrap_or(0.0)
}
