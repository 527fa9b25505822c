//! One picture, from the first bug to the end of the fade.

use alloc::vec;
use alloc::vec::Vec;

use sim_kit::{Rng, StateHasher, TICKS_PER_SECOND};

use crate::bug::{Bug, SHIFTS, Sweep, Tally};
use crate::field::Field;
use crate::pace::{Pace, Progress};
use crate::swarm::{CROWD, Swarm};
use crate::{Config, Event};

const CULL_EVERY: u32 = 15 * TICKS_PER_SECOND;
pub(crate) const FADE_TICKS: u32 = 2 * TICKS_PER_SECOND;
const LONGEST: u32 = 600 * TICKS_PER_SECOND;
/// The clock's units in one shift's turn.
const TURN: u32 = 1 << 12;

/// Places noted during one tick. It has a fixed size, and drops what does not fit.
#[derive(Clone)]
pub(crate) struct Places {
    room: Vec<[u16; 2]>,
    count: usize,
}

impl Places {
    fn new(room: usize) -> Self {
        Self { room: vec![[0; 2]; room], count: 0 }
    }

    fn note(&mut self, bug: &Bug) {
        if let Some(place) = self.room.get_mut(self.count) {
            *place = bug.at;
            self.count += 1;
        }
    }

    pub(crate) fn noted(&self) -> &[[u16; 2]] {
        &self.room[..self.count.min(self.room.len())]
    }
}

#[derive(Clone)]
pub(crate) struct Round {
    pub(crate) config: Config,
    pub(crate) field: Field,
    pub(crate) swarm: Swarm,
    pace: Pace,
    /// Ticks since the round began.
    pub(crate) age: u32,
    /// How far the shifts have got through a move, in [`TURN`]s.
    clock: u32,
    /// Ticks of fading so far.
    pub(crate) faded: u32,
    pub(crate) sustenance: u32,
    /// The cells that had colour at the start.
    pub(crate) coloured: usize,
    pub(crate) total: Tally,
    pub(crate) born: u64,
    pub(crate) starved: u64,
    pub(crate) culled: u64,
    pub(crate) reseeds: u64,
    pub(crate) births: Places,
    pub(crate) deaths: Places,
    pub(crate) bites: Places,
    /// Whether `bites` holds all of the last tick's.
    pub(crate) bites_complete: bool,
}

impl Round {
    pub(crate) fn new(config: Config, rng: &mut Rng) -> Self {
        let field = Field::new(&config);
        let coloured = field.coloured();
        let max_bugs = config.max_bugs as usize;
        let mut swarm = Swarm::new(max_bugs, field.height);
        let founders = max_bugs.min(config.start_bugs as usize);
        field.random_cells(founders, coloured, rng, |at, rng| swarm.add(founder(&config, at, rng)));
        swarm.tidy();
        let marks = (max_bugs / 4).max(4096);
        Self {
            pace: Pace::new(max_bugs),
            age: 0,
            clock: 0,
            faded: 0,
            sustenance: config.sustenance,
            coloured,
            total: Tally::default(),
            born: 0,
            starved: 0,
            culled: 0,
            reseeds: 0,
            births: Places::new(marks),
            deaths: Places::new(marks),
            bites: Places::new(CROWD),
            bites_complete: true,
            config,
            field,
            swarm,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.faded == FADE_TICKS
    }

    pub(crate) fn forget_places(&mut self) {
        (self.births.count, self.deaths.count, self.bites.count) = (0, 0, 0);
        self.bites_complete = true;
    }

    pub(crate) fn step(&mut self, rng: &mut Rng, events: &mut Vec<Event>) {
        let before = self.total;
        let speed = self.config.speed.unwrap_or_else(|| {
            let (age, eaten, coloured) = (self.age, self.total.cells, self.coloured);
            self.pace.speed(&Progress { age, eaten, coloured, population: self.swarm.population() })
        });
        let first_shift = self.clock / TURN;
        self.clock += (speed * (SHIFTS * TURN) as f32) as u32;
        let turns = self.clock / TURN - first_shift;
        self.clock %= SHIFTS * TURN;
        for _ in 0..turns / SHIFTS {
            self.sweep(u16::MAX, rng, events);
        }
        if !turns.is_multiple_of(SHIFTS) {
            let shifts = (1_u16 << (turns % SHIFTS)) - 1;
            self.sweep(shifts.rotate_left(first_shift), rng, events);
        }
        self.pace.observe(self.total.cells - before.cells, self.total.moves - before.moves);

        self.age += 1;
        if self.age.is_multiple_of(CULL_EVERY) {
            self.cull(events);
        }
        let nearly_eaten = self.total.cells as u64 * 100 >= self.coloured as u64 * 99;
        if nearly_eaten || self.age > LONGEST - FADE_TICKS {
            self.faded += 1;
        }
    }

    fn sweep(&mut self, shifts: u16, rng: &mut Rng, events: &mut Vec<Event>) {
        let sweep = Sweep {
            plane: self.field.plane(),
            shifts,
            sustenance: self.sustenance as i32,
            good_meal: self.config.reproduction.div_ceil(10),
        };
        let room = self.bites.room.get_mut(self.bites.count..).unwrap_or_default();
        let tally = self.swarm.sweep(sweep, rng, room, |bug| self.deaths.note(bug));
        self.bites.count += tally.cells;
        self.bites_complete &= !self.swarm.is_banded() && self.bites.count <= self.bites.room.len();
        self.starved += tally.starved as u64;
        self.total += Tally { starved: 0, ..tally };

        if self.swarm.population() == 0 {
            self.reseed(rng, events);
        } else {
            self.breed(shifts, rng);
        }
    }

    fn breed(&mut self, shifts: u16, rng: &mut Rng) {
        let room = self.config.max_bugs as usize - self.swarm.population();
        if room == 0 {
            return;
        }
        let (enough, four_moves) = (self.config.reproduction as i32, 4 * self.sustenance as i32);
        let is_ready = |bug: &Bug| bug.reserve >= enough && bug.is_on(shifts);
        self.swarm.breed(room, rng, is_ready, |parent, rng| {
            let gift = parent.reserve - parent.reserve / 2;
            parent.reserve /= 2;
            self.born += 1;
            self.births.note(parent);
            Bug::hatch(parent.at, gift.max(four_moves), self.config.scouts, rng)
        });
    }

    fn reseed(&mut self, rng: &mut Rng, events: &mut Vec<Event>) {
        self.sustenance = self.sustenance * 9 / 10;
        self.reseeds += 1;
        let at = self.field.random_cell(self.coloured - self.total.cells, rng);
        self.swarm.add(founder(&self.config, at, rng));
        events.push(Event::Reseed { sustenance: self.sustenance });
    }

    fn cull(&mut self, events: &mut Vec<Event>) {
        let before = self.swarm.population();
        if before * 5 >= self.config.max_bugs as usize * 4 {
            let killed = before / 5;
            let (limit, mut ties) = least_fed(&self.swarm, killed);
            let is_doomed = |bug: &Bug| {
                let tied = bug.eaten == limit && ties > 0;
                ties -= usize::from(tied);
                bug.eaten < limit || tied
            };
            self.swarm.remove(is_doomed, |bug| self.deaths.note(bug));
            self.culled += killed as u64;
            events.push(Event::Cull { before: before as u32, killed: killed as u32 });
        }
        self.swarm.forget_meals();
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        self.config.hash(hasher);
        self.field.hash(hasher);
        self.pace.hash(hasher);
        self.swarm.hash(hasher);
        for number in [self.age, self.clock, self.faded, self.sustenance] {
            hasher.unsigned(number);
        }
        let (moves, calories) = (self.total.moves, self.total.calories);
        for count in [moves, calories, self.born, self.starved, self.culled, self.reseeds] {
            hasher.unsigned(count);
        }
    }
}

fn founder(config: &Config, at: [u16; 2], rng: &mut Rng) -> Bug {
    Bug::hatch(at, config.reproduction as i32 / 2, config.scouts, rng)
}

/// The `count` bugs that ate least are those below the first number returned, and as many as the
/// second of those that equal it. It is found a byte at a time, so as to need no second list.
fn least_fed(swarm: &Swarm, mut count: usize) -> (u32, usize) {
    let mut limit = 0;
    for shift in [24, 16, 8, 0] {
        let mut bugs_with = [0; 256];
        let candidates = swarm.iter().filter(|bug| (bug.eaten ^ limit) >> shift < 256);
        candidates.for_each(|bug| bugs_with[(bug.eaten >> shift & 255) as usize] += 1);
        let mut byte = 0;
        while bugs_with[byte] < count {
            count -= bugs_with[byte];
            byte += 1;
        }
        limit |= (byte as u32) << shift;
    }
    (limit, count)
}
