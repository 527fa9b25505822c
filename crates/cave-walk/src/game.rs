//! One game, from walking in to the tally.

use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::Vec3;
use serde::Serialize;
use sim_kit::{Rng, StateHasher, TICKS_PER_SECOND};

use crate::alice::AliceState;
use crate::camera::CameraState;
use crate::heading::{facing, heading_of, level};
use crate::hero::HeroState;
use crate::lamps::{self, Lamps};
use crate::placing::{place_gems, roomiest_place, scatter};
use crate::rules::Rules;
use crate::{Alice, Controls, Event, Gem, Input, Monster, Tunnel, View, framing};

pub(crate) const FULL_HEALTH: u32 = 5;
pub(crate) const KICKING_RANGE: f32 = 1.6;
pub(crate) const GRABBING_RANGE: f32 = 1.15;
const WALKING_IN_TICKS: u32 = 110;
const OPENING_TICKS: u32 = 210;
/// It starts as he finishes walking in, and leaves him a moment to take it in.
const ROCKFALL_TICKS: [u32; 2] = [WALKING_IN_TICKS - 25, OPENING_TICKS - 45];
/// Into caverns he walks this much longer, for a wide view of their mouth.
const LONGER_WALK_TICKS: u32 = 180;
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
    is_scored: bool,
}

impl Game {
    pub(crate) fn new(
        rules: &Rules,
        tunnel: Arc<Tunnel>,
        rng: &mut Rng,
        fixed_view: Option<View>,
    ) -> Self {
        let length = tunnel.route.length();
        let gems = place_gems(&tunnel, rules.gems, rng);
        let first_home = (0.6 * length).min(22.0);
        let monsters = (0..rules.monsters)
            .map(|index| {
                Monster::new(&tunnel, scatter(rng, index, rules.monsters, first_home..length))
            })
            .collect();
        let heading = heading_of(tunnel.route.direction(0.5));
        let hero = HeroState::new(tunnel.route.point(0.0), heading, rules.controls);
        let shot = framing::shot(&tunnel, &hero, 0.0, [None; 2], false);
        Self {
            hero,
            camera: CameraState::new(&hero, &tunnel.rock, fixed_view, rules.transition, &shot),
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
            is_scored: rules.controls == Controls::Assisted,
            tunnel,
        }
    }

    /// What the hero does of his own accord while the game opens.
    pub(crate) fn opening_move(&self) -> Option<Input> {
        // A generated cave has a mouth to walk in from. A model has only its end.
        let forward = self.tunnel.is_generated() && self.phase_ticks < self.late(WALKING_IN_TICKS);
        (self.phase == Phase::Opening).then_some(Input { forward, ..Input::default() })
    }

    /// When a moment of the opening comes in this tunnel.
    fn late(&self, ticks: u32) -> u32 {
        ticks + if self.tunnel.has_caverns { LONGER_WALK_TICKS } else { 0 }
    }

    pub(crate) fn rockfall_ticks(&self) -> [u32; 2] {
        ROCKFALL_TICKS.map(|ticks| self.late(ticks))
    }

    /// How long the game has been played, up to its end.
    pub(crate) fn seconds(&self) -> u32 {
        (self.ticks - if self.is_being_played() { 0 } else { self.phase_ticks }) / TICKS_PER_SECOND
    }

    pub(crate) fn score(&self) -> Option<u32> {
        self.is_scored.then(|| self.points(self.phase == Phase::Escaped))
    }

    fn points(&self, is_out: bool) -> u32 {
        let felled = self.monsters.iter().filter(|monster| !monster.is_up()).count() as u32;
        let found =
            100 * self.gems_taken + 150 * felled + 500 * u32::from(self.follower.alice.following);
        let spare_seconds = (self.tunnel.route.length() as u32).saturating_sub(self.seconds());
        found + if is_out { 500 + 50 * self.health + 5 * spare_seconds } else { 0 }
    }

    pub(crate) fn is_being_played(&self) -> bool {
        matches!(self.phase, Phase::Opening | Phase::Exploring)
    }

    pub(crate) fn phase_duration(&self) -> Option<u32> {
        match self.phase {
            Phase::Opening => Some(self.late(OPENING_TICKS)),
            Phase::Exploring => None,
            Phase::Escaped => Some(ESCAPED_TICKS),
            Phase::Died => Some(DIED_TICKS),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        !self.is_being_played() && self.phase_duration().is_some_and(|end| self.phase_ticks >= end)
    }

    /// One tick. `is_played` says that a person has the keys.
    pub(crate) fn step(&mut self, input: &Input, is_played: bool, events: &mut Vec<Event>) {
        self.ticks = self.ticks.saturating_add(1);
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        let playing = self.is_being_played();
        let no_keys = Input::default();
        self.move_hero(if playing { input } else { &no_keys }, is_played);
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

    fn move_hero(&mut self, input: &Input, is_played: bool) {
        let (before, rock) = (self.hero, &self.tunnel.rock);
        self.hero.step(input, rock, |velocity| {
            self.monsters.iter().fold(velocity, |v, monster| monster.deflect(before.body.feet, v))
        });
        let lingering = self.tunnel.is_generated() && self.phase == Phase::Opening;
        let shot = || {
            let others = others(&self.follower.alice, &self.monsters, self.hero.body.feet);
            framing::shot(&self.tunnel, &self.hero, self.progress, others, is_played)
        };
        if !self.camera.step(&self.hero, rock, lingering, shot) {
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

    pub(crate) fn gem_in_reach(&self) -> Option<usize> {
        let in_reach =
            |gem: &Gem| !gem.taken && self.is_before_hero(gem.position.into(), GRABBING_RANGE);
        self.gems.iter().position(in_reach)
    }

    pub(crate) fn monster_in_reach(&self) -> Option<usize> {
        let in_reach =
            |it: &Monster| it.is_up() && self.is_before_hero(it.body.feet, KICKING_RANGE);
        self.monsters.iter().position(in_reach)
    }

    fn grab(&mut self, events: &mut Vec<Event>) {
        if self.hero.hands_are_out()
            && let Some(index) = self.gem_in_reach()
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
                seconds: self.seconds(),
                score: self.is_scored.then(|| self.points(true)),
            });
            Phase::Escaped
        } else if self.phase == Phase::Opening && self.phase_ticks >= self.late(OPENING_TICKS) {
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

/// Where the nearest monster and Alice are.
fn others(alice: &Alice, monsters: &[Monster], hero: Vec3) -> [Option<Vec3>; 2] {
    let monsters = monsters.iter().filter(|it| it.is_up()).map(|it| it.body.feet);
    let nearest = monsters
        .filter(|place| place.distance(hero) < 8.0)
        .reduce(|a, b| if b.distance_squared(hero) < a.distance_squared(hero) { b } else { a });
    [nearest, alice.present.then_some(alice.position.into())]
}
