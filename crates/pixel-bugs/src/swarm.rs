//! Where the bugs are kept, so that a million of them move quickly and in a fixed order.
//!
//! A small colony is two lists, wanderers and scouts. A large one is sorted from time to time into
//! horizontal bands of the field, which keeps its memory traffic local. Even bands move first and
//! odd bands second. Between sorts a bug strays at most half a band, so bands of one parity never
//! touch the same cell, and may move on any number of threads with the same result. Bugs born
//! since the last sort move afterwards, on one thread.

use alloc::vec::Vec;
use core::ops::Range;

use sim_kit::{Rng, StateHasher};

use crate::bug::{Bug, BugSlice, Bugs, SHIFTS, Shifts};
use crate::parallel;
use crate::sweep::{Sweep, Tally};

/// The least height of a band, in cells.
const BAND_ROWS: u16 = 128;
const SWEEPS_BETWEEN_SORTS: u16 = BAND_ROWS / 2;
/// Fewer bugs than this keep their cells in the cache without being sorted.
const CROWD: usize = 16_384;

/// The bugs of one band, in slots that stay put until the next sort.
#[derive(Clone)]
struct Band {
    /// The living wanderers and scouts. The dead leave gaps behind them.
    groups: [Range<usize>; 2],
    /// What the last sweep came to, for each group.
    tallies: [Tally; 2],
}

#[derive(Clone)]
pub(crate) struct Swarm {
    /// The bands' slots, then the loose wanderers, then the loose scouts.
    slots: Bugs,
    /// Room for sorting the slots.
    order: Vec<u64>,
    bands: Vec<Band>,
    loose_wanderers: Range<usize>,
    population: usize,
    scouts: usize,
    sweeps_since_sort: u16,
    /// The most slots there may be: `max_bugs`, and some over for gaps.
    capacity: usize,
    field_rows: u16,
}

impl Swarm {
    pub(crate) fn new(max_bugs: usize, field_rows: u16, has_genes: bool) -> Self {
        let capacity = max_bugs + max_bugs / 4;
        Self {
            slots: Bugs::with_capacity(capacity, has_genes),
            order: Vec::with_capacity(if max_bugs < CROWD { 0 } else { max_bugs }),
            bands: Vec::with_capacity(usize::from(field_rows / BAND_ROWS) + 1),
            loose_wanderers: 0..0,
            population: 0,
            scouts: 0,
            sweeps_since_sort: 0,
            capacity,
            field_rows,
        }
    }

    pub(crate) fn population(&self) -> usize {
        self.population
    }

    pub(crate) fn scouts(&self) -> usize {
        self.scouts
    }

    pub(crate) fn is_banded(&self) -> bool {
        !self.bands.is_empty()
    }

    /// The runs of slots that hold living bugs, in order.
    fn runs(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        runs(&self.bands, self.loose_wanderers.start..self.slots.len())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Bug> + '_ {
        self.runs().flatten().map(|slot| self.slots.get(slot))
    }

    /// What each living bug has eaten since the last check for a cull.
    pub(crate) fn meals(&self) -> impl Iterator<Item = u32> + '_ {
        self.runs().flat_map(|run| &self.slots.eaten[run]).copied()
    }

    pub(crate) fn add(&mut self, bug: Bug) {
        self.slots.push(bug);
        self.count_in(self.slots.len() - 1);
    }

    /// Counts in the bug in the slot just after the loose scouts, and moves it to its own kind.
    fn count_in(&mut self, slot: usize) {
        self.population += 1;
        if self.slots.scout[slot] == 1 {
            self.scouts += 1;
        } else {
            self.slots.all().swap(self.loose_wanderers.end, slot);
            self.loose_wanderers.end += 1;
        }
    }

    /// Offers `baby_of` each bug on shift that has `enough`, and its reserve, from a
    /// random one on, until `room` babies have come.
    pub(crate) fn breed(
        &mut self,
        mut room: usize,
        enough: i32,
        shifts: Shifts,
        rng: &mut Rng,
        mut baby_of: impl FnMut(Bug, &mut i32, &mut Rng) -> Bug,
    ) {
        if self.slots.len() + room > self.capacity {
            self.sort();
        }
        let bugs = &mut self.slots;
        let parents = self.loose_wanderers.start..bugs.len();
        let first = rng.below(parents.end as u32) as usize;
        'search: for part in [first..parents.end, 0..first] {
            for run in runs(&self.bands, parents.clone()) {
                for slot in run.start.max(part.start)..run.end.min(part.end) {
                    if bugs.reserve[slot] >= enough && shifts.include(bugs.shift[slot]) {
                        let baby = baby_of(bugs.get(slot), &mut bugs.reserve[slot], rng);
                        bugs.push(baby);
                        room -= 1;
                        if room == 0 {
                            break 'search;
                        }
                    }
                }
            }
        }
        (parents.end..self.slots.len()).for_each(|slot| self.count_in(slot));
    }

    /// Sorts a crowd into bands when its bugs may have strayed too far, or it has none yet.
    pub(crate) fn sort_if_due(&mut self) {
        let strayed = self.is_banded() && self.sweeps_since_sort >= SWEEPS_BETWEEN_SORTS;
        if strayed || !self.is_banded() && self.population >= CROWD {
            self.sort();
        }
    }

    /// Closes the gaps, and puts the bugs in order of band, kind and place.
    fn sort(&mut self) {
        let (bugs, alive) = (&self.slots, self.population);
        // Bands wrap round the field, so more than one must be an even number.
        let count = if alive < CROWD { 1 } else { ((self.field_rows / BAND_ROWS) & !1).max(1) };
        // Equal bands keep threads equally busy. The last also takes the few rows left over.
        let rows = self.field_rows / count;
        let key = |slot: usize| {
            let group = (bugs.y[slot] / rows).min(count - 1) * 2 + u16::from(bugs.scout[slot]);
            let place = u64::from(bugs.y[slot] / 16) << 14 | u64::from(bugs.x[slot]);
            u64::from(group) << 56 | place << 32 | slot as u64
        };
        self.order.clear();
        self.order
            .extend(runs(&self.bands, self.loose_wanderers.start..bugs.len()).flatten().map(key));
        parallel::sort(&mut self.order);

        let start_of = |group: u16| self.order.partition_point(|key| key >> 56 < group.into());
        self.bands.clear();
        if alive < CROWD {
            self.loose_wanderers = 0..start_of(1);
        } else {
            self.bands.extend((0..count).map(|band| Band {
                groups: [2 * band, 2 * band + 1].map(|group| start_of(group)..start_of(group + 1)),
                tallies: Default::default(),
            }));
            self.loose_wanderers = alive..alive;
        }
        self.slots.rearrange(&mut self.order);
        self.sweeps_since_sort = 0;
    }

    /// Moves every bug whose shift is on, and tells `died` of those that starve. It must follow
    /// [`Swarm::sort_if_due`].
    /// The loose bugs fill `bites` as [`Sweep::run`] does.
    pub(crate) fn sweep(
        &mut self,
        sweep: Sweep<'_>,
        rng: &mut Rng,
        bites: &mut [u32],
        mut died: impl FnMut(Bug),
    ) -> Tally {
        let mut total = Tally::default();
        if self.is_banded() {
            self.sweeps_since_sort += 1;
            let seed = rng.next_u64();
            for parity in 0..2 {
                let job = BandJob { sweep, seed, parity };
                job.run(&mut self.bands, 0, self.slots.all());
            }
            for band in 0..self.bands.len() {
                for (kind, tally) in self.bands[band].tallies.into_iter().enumerate() {
                    total += tally;
                    self.remove_dead_banded(band, kind, tally.starved, &mut died);
                }
            }
        }
        let (wanderers, scouts) = self.loose();
        let (bites, scouts_bites) = bites.split_at_mut(wanderers.len().min(bites.len()));
        let mut loose = sweep.run(wanderers, rng, bites);
        let scouted = sweep.run(scouts, rng, scouts_bites);
        self.remove_dead_loose([loose.starved, scouted.starved], &mut died);
        loose += scouted;
        total += loose;
        total
    }

    /// Removes the bugs that `is_dead` picks by what they have eaten, asking once about each.
    pub(crate) fn remove(
        &mut self,
        mut is_dead: impl FnMut(u32) -> bool,
        mut died: impl FnMut(Bug),
    ) {
        let mut put_last =
            |mut group: BugSlice<'_>| group.put_last(|group, row| is_dead(group.eaten[row]));
        for band in 0..self.bands.len() {
            for (kind, group) in self.bands[band].groups.clone().into_iter().enumerate() {
                let dead = put_last(self.slots.all().part(group));
                self.remove_dead_banded(band, kind, dead, &mut died);
            }
        }
        let (wanderers, scouts) = self.loose();
        let dead = [wanderers, scouts].map(put_last);
        self.remove_dead_loose(dead, &mut died);
    }

    /// Moves each bug within `reach` of a place one cell further from it, if there is room.
    pub(crate) fn scatter(&mut self, from: [u16; 2], reach: u32, size: [u16; 2]) {
        // It takes bugs as far from their bands as a sweep does.
        self.sort_if_due();
        self.sweeps_since_sort += u16::from(self.is_banded());
        let (xs, ys) = (&mut self.slots.x, &mut self.slots.y);
        for ((x, y), &shift) in xs.iter_mut().zip(ys).zip(&self.slots.shift) {
            let [across, down] =
                [(*x, from[0]), (*y, from[1])].map(|(at, from)| i32::from(at) - i32::from(from));
            if (across * across + down * down).unsigned_abs() < reach * reach {
                // Its shift decides which way a bug leans, or all would leave along eight spokes.
                let step = |own: i32, other: i32| {
                    let goes =
                        own.abs() * i32::from(SHIFTS) >= other.abs() * (i32::from(shift) + 1);
                    if goes { if own < 0 { -1 } else { 1 } } else { 0 }
                };
                *x = x.saturating_add_signed(step(across, down)).min(size[0] - 1);
                *y = y.saturating_add_signed(step(down, across)).min(size[1] - 1);
            }
        }
    }

    pub(crate) fn reset_eaten(&mut self) {
        self.slots.eaten.fill(0);
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.sweeps_since_sort);
        for run in self.runs() {
            hasher.unsigned(run.start as u64);
            hasher.unsigned(run.end as u64);
        }
        for bug in self.iter() {
            let habits = [bug.heading, bug.shift, bug.scout, bug.content];
            let place = u32::from(bug.y) << 16 | u32::from(bug.x);
            [place, bug.eaten, u32::from_le_bytes(habits)]
                .into_iter()
                .for_each(|n| hasher.unsigned(n));
            hasher.signed(bug.reserve);
            if self.slots.genes.is_some() {
                hasher.unsigned(bug.genes.0);
            }
        }
    }

    fn loose(&mut self) -> (BugSlice<'_>, BugSlice<'_>) {
        self.slots.all().split_at(self.loose_wanderers.start).1.split_at(self.loose_wanderers.len())
    }

    /// Lets go of the last `dead` bugs of a band's group.
    fn remove_dead_banded(&mut self, band: usize, kind: usize, dead: usize, died: impl FnMut(Bug)) {
        let group = &mut self.bands[band].groups[kind];
        group.end -= dead;
        (group.end..group.end + dead).map(|slot| self.slots.get(slot)).for_each(died);
        self.population -= dead;
        self.scouts -= dead * kind;
    }

    /// Lets go of the last so many loose wanderers and scouts.
    fn remove_dead_loose(&mut self, [wanderers, scouts]: [usize; 2], mut died: impl FnMut(Bug)) {
        for _ in 0..scouts {
            died(self.slots.swap_remove(self.slots.len() - 1));
        }
        for _ in 0..wanderers {
            self.loose_wanderers.end -= 1;
            died(self.slots.swap_remove(self.loose_wanderers.end));
        }
        self.population -= wanderers + scouts;
        self.scouts -= scouts;
    }
}

fn runs(bands: &[Band], loose: Range<usize>) -> impl Iterator<Item = Range<usize>> + '_ {
    bands.iter().flat_map(|band| band.groups.clone()).chain(core::iter::once(loose))
}

/// One sweep of the even bands, or of the odd ones.
#[derive(Clone, Copy)]
struct BandJob<'a> {
    sweep: Sweep<'a>,
    seed: u64,
    parity: usize,
}

impl BandJob<'_> {
    /// `bands` are numbered from `number`, and `slots` begin with the first one's.
    fn run(self, bands: &mut [Band], number: usize, mut slots: BugSlice<'_>) {
        let offset = bands[0].groups[0].start;
        if let [band] = bands {
            if number % 2 == self.parity {
                let mut rng = Rng::new(self.seed, number as u64);
                band.tallies = band.groups.clone().map(|group| {
                    let bugs = slots.part(group.start - offset..group.end - offset);
                    self.sweep.run(bugs, &mut rng, &mut [])
                });
            }
            return;
        }
        let half = bands.len() / 2;
        let (upper, lower) = bands.split_at_mut(half);
        let (upper_slots, lower_slots) = slots.split_at(lower[0].groups[0].start - offset);
        parallel::join(
            upper_slots.len() + lower_slots.len(),
            || self.run(upper, number, upper_slots),
            || self.run(lower, number + half, lower_slots),
        );
    }
}
