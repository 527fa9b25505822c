//! One picture, from the first bug to the end of the fade.

use alloc::vec;
use alloc::vec::Vec;

use sim_kit::{Rng, StateHasher, TICKS_PER_SECOND};

use crate::bug::{Bug, SHIFTS, Shifts};
use crate::field::{Field, NO_CELL};
use crate::food::Sower;
use crate::pace::{Pace, Progress};
use crate::swarm::Swarm;
use crate::sweep::{Sweep, Tally};
use crate::turns::Straightness;
use crate::{Config, Event, Seeding};

/// The automatic speed where food regrows, and so there is no end to steer for.
const ENDLESS_SPEED: f32 = 0.25;
/// How far a scare reaches, as a share of the picture's shorter side, and for how many of that
/// side's cells a bug runs one more in a tick.
const SCARE_REACH: f32 = 0.14;
const CELLS_TO_A_STRIDE: u16 = 150;
pub(crate) const FADE_TICKS: u32 = 2 * TICKS_PER_SECOND;
const LONGEST: u32 = 600 * TICKS_PER_SECOND;
/// The clock's units in one shift's turn.
const TURN: u32 = 1 << 12;

/// The most moves in a tick whose bites are kept track of.
const TRACKED_MOVES: usize = 32_768;
/// A count of moves that says that the list of bites does not tell what changed.
const UNTRACKED: usize = TRACKED_MOVES + 1;

/// Places noted during one tick, up to a limit.
#[derive(Clone)]
pub(crate) struct PlaceLog {
    pub(crate) noted: Vec<[u16; 2]>,
    limit: usize,
}

impl PlaceLog {
    fn new(limit: usize) -> Self {
        Self { noted: Vec::with_capacity(limit), limit }
    }

    fn note(&mut self, place: [u16; 2]) {
        if self.noted.len() < self.limit {
            self.noted.push(place);
        }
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
    pub(crate) births: PlaceLog,
    pub(crate) deaths: PlaceLog,
    pub(crate) regrown: PlaceLog,
    pub(crate) straightness: Straightness,
    sower: Sower,
    /// For each bug in each sweep of the last tick, the cell that it blackened.
    bites: Vec<u32>,
    /// How many of those there were, or would have been.
    bites_made: usize,
}

impl Round {
    pub(crate) fn new(config: Config, rng: &mut Rng) -> Self {
        let field = Field::new(&config);
        let coloured = field.coloured();
        let max_bugs = config.max_bugs as usize;
        let mut swarm = Swarm::new(max_bugs, field.height, config.has_turns());
        let founders = max_bugs.min(config.start_bugs as usize);
        let mut found = |at, rng: &mut Rng| swarm.add(founder(&config, at, rng));
        let wants_middle = config.seeding == Seeding::Middle && founders == 1;
        match wants_middle.then(|| field.middle_cell(rng)).flatten() {
            Some(cell) => found(cell, rng),
            None if config.seeding == Seeding::Anywhere => {
                (0..founders).for_each(|_| found(field.any_cell(rng), rng));
            }
            None => field.random_cells(founders, coloured, rng, found),
        }
        swarm.sort_if_due();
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
            births: PlaceLog::new(marks),
            deaths: PlaceLog::new(marks),
            regrown: PlaceLog::new(if config.pointer || config.regrow > 0.0 {
                TRACKED_MOVES
            } else {
                0
            }),
            straightness: Straightness::new(),
            sower: Sower::default(),
            bites: vec![0; TRACKED_MOVES],
            bites_made: UNTRACKED,
            config,
            field,
            swarm,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.faded == FADE_TICKS
    }

    pub(crate) fn clear_tick_log(&mut self) {
        self.births.noted.clear();
        self.deaths.noted.clear();
        self.regrown.noted.clear();
        self.bites_made = 0;
    }

    /// The cells blackened in the last tick, unless there were too many, or the round is new.
    pub(crate) fn bites(&self) -> Option<impl Iterator<Item = [u16; 2]> + '_> {
        let is_tracked = self.regrown.noted.len() < TRACKED_MOVES;
        let cells = self
            .bites
            .get(..self.bites_made)
            .filter(|_| is_tracked)?
            .iter()
            .filter(|&&cell| cell != NO_CELL);
        Some(cells.map(|&cell| self.field.place(cell as usize)))
    }

    /// Lets the pointer scatter bugs, and paint food.
    pub(crate) fn obey(&mut self, scare: Option<[u32; 2]>, brush: Option<[u32; 2]>) {
        let size @ [width, height] = [self.field.width, self.field.height];
        let [scare, brush] = [scare, brush].map(|cell| {
            let [x, y] = cell.filter(|_| self.config.pointer)?;
            (x < width.into() && y < height.into()).then_some([x as u16, y as u16])
        });
        if let Some(cell) = scare {
            let reach = (SCARE_REACH * f32::from(width.min(height))) as u32 + 1;
            for _ in 0..(width.min(height) / CELLS_TO_A_STRIDE).clamp(1, 8) {
                self.swarm.scatter(cell, reach, size);
            }
        }
        self.sow(|sower, _, sow| sower.paint(brush, size, sow));
    }

    /// Gives their food back to the cells that `choose` names.
    fn sow(&mut self, choose: impl FnOnce(&mut Sower, &Config, &mut dyn FnMut([u16; 2]))) {
        let Self { sower, config, field, total, regrown, .. } = self;
        choose(sower, config, &mut |cell| {
            if field.restore(cell, config) {
                total.cells -= 1;
                regrown.note(cell);
            }
        });
    }

    pub(crate) fn step(&mut self, rng: &mut Rng, events: &mut Vec<Event>) {
        let regrows = self.config.regrow > 0.0;
        if regrows {
            self.sow(|sower, config, sow| sower.regrow(config, rng, sow));
        }
        let before = self.total;
        let speed = self.config.speed.or(regrows.then_some(ENDLESS_SPEED)).unwrap_or_else(|| {
            let (age, eaten, coloured) = (self.age, self.total.cells, self.coloured);
            self.pace.speed(&Progress { age, eaten, coloured, population: self.swarm.population() })
        });
        let shifts = u32::from(SHIFTS);
        let first = self.clock / TURN;
        self.clock += (speed * (shifts * TURN) as f32) as u32;
        let turns = self.clock / TURN - first;
        self.clock %= shifts * TURN;
        for _ in 0..turns / shifts {
            self.sweep(Shifts::ALL, rng, events);
        }
        if !turns.is_multiple_of(shifts) {
            self.sweep(Shifts { first: first as u8, count: (turns % shifts) as u8 }, rng, events);
        }
        let moves = self.total.moves - before.moves;
        self.pace.observe(self.total.cells - before.cells, moves);
        self.straightness.note(self.age, moves, self.total.straight - before.straight);

        self.age = self.age.wrapping_add(1);
        if self.age.is_multiple_of(self.config.cull_ticks()) {
            self.cull(events);
        }
        self.faded += u32::from(self.faded > 0 || !regrows && self.is_ending());
    }

    fn is_ending(&self) -> bool {
        let (eaten, coloured) = (self.total.cells as u64, self.coloured as u64);
        if self.config.eat_all {
            return eaten == coloured;
        }
        eaten * 100 >= coloured * 99 || self.age > LONGEST - FADE_TICKS
    }

    fn sweep(&mut self, shifts: Shifts, rng: &mut Rng, events: &mut Vec<Event>) {
        let sweep = Sweep {
            field_view: self.field.field_view(),
            shifts,
            sustenance: self.sustenance as i32,
            good_food: self.config.reproduction.div_ceil(10).min(2000) as u16 + 1,
        };
        self.swarm.sort_if_due();
        let room = self.bites.get_mut(self.bites_made..).unwrap_or_default();
        self.bites_made += if self.swarm.is_banded() { UNTRACKED } else { self.swarm.population() };
        let tally = self.swarm.sweep(sweep, rng, room, |bug| self.deaths.note([bug.x, bug.y]));
        self.starved += tally.starved as u64;
        self.total += Tally { starved: 0, ..tally };

        if self.swarm.population() > 0 {
            self.breed(shifts, rng);
        } else if self.config.reseed {
            self.reseed(rng, events);
        }
    }

    fn breed(&mut self, shifts: Shifts, rng: &mut Rng) {
        let room = self.config.max_bugs as usize - self.swarm.population();
        if room == 0 {
            return;
        }
        let (enough, four_moves) = (self.config.reproduction as i32, 4 * self.sustenance as i32);
        self.swarm.breed(room, enough, shifts, rng, |parent, reserve, rng| {
            let place = [parent.x, parent.y];
            let gift = *reserve - *reserve / 2;
            *reserve /= 2;
            self.born += 1;
            self.births.note(place);
            let baby = Bug::hatch(place, gift.max(four_moves), self.config.scouts, rng);
            let mutates = self.config.heredity && rng.chance(self.config.mutation);
            Bug { genes: if mutates { parent.genes.mutated(rng) } else { parent.genes }, ..baby }
        });
    }

    fn reseed(&mut self, rng: &mut Rng, events: &mut Vec<Event>) {
        self.sustenance = self.sustenance * 9 / 10;
        self.reseeds += 1;
        let at = match self.config.seeding {
            Seeding::OnFood | Seeding::Middle => {
                self.field.random_cell(self.coloured - self.total.cells, rng)
            }
            Seeding::Anywhere => self.field.any_cell(rng),
        };
        self.swarm.add(founder(&self.config, at, rng));
        events.push(Event::Reseed { sustenance: self.sustenance });
    }

    fn cull(&mut self, events: &mut Vec<Event>) {
        let before = self.swarm.population();
        if self.config.cull && before * 5 >= self.config.max_bugs as usize * 4 {
            let killed = before * self.config.cull_share as usize / 100;
            let (limit, mut ties) = least_fed(&self.swarm, killed);
            let is_culled = |eaten| {
                let tied = eaten == limit && ties > 0;
                ties -= usize::from(tied);
                eaten < limit || tied
            };
            self.swarm.remove(is_culled, |bug| self.deaths.note([bug.x, bug.y]));
            self.culled += killed as u64;
            events.push(Event::Cull { before: before as u32, killed: killed as u32 });
        }
        self.swarm.reset_eaten();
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
        if self.config.pointer || self.config.regrow > 0.0 {
            self.sower.hash(hasher);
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
        let candidates = swarm.meals().filter(|eaten| (eaten ^ limit) >> shift < 256);
        candidates.for_each(|eaten| bugs_with[(eaten >> shift & 255) as usize] += 1);
        let mut byte = 0;
        while bugs_with[byte] < count {
            count -= bugs_with[byte];
            byte += 1;
        }
        limit |= (byte as u32) << shift;
    }
    (limit, count)
}
