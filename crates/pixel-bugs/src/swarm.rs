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

use crate::bug::{Bug, Sweep, Tally, put_last};
use crate::parallel;

/// The least height of a band, in cells. The last band also takes the remainder.
const BAND_ROWS: u16 = 128;
const SWEEPS_BETWEEN_SORTS: u16 = BAND_ROWS / 2;
/// Fewer bugs than this keep their cells in the cache without being sorted.
pub(crate) const CROWD: usize = 16_384;

/// The bugs of one band, in slots that stay put until the next sort.
#[derive(Clone)]
struct Band {
    /// The living wanderers and scouts. The dead leave gaps behind them.
    herds: [Range<usize>; 2],
    /// What the last sweep came to, for each herd.
    tallies: [Tally; 2],
}

#[derive(Clone)]
pub(crate) struct Swarm {
    /// The bands' slots, then the loose wanderers, then the loose scouts.
    slots: Vec<Bug>,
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
    pub(crate) fn new(max_bugs: usize, field_rows: u16) -> Self {
        let capacity = max_bugs + max_bugs / 4;
        Self {
            slots: Vec::with_capacity(capacity),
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
    fn runs(&self) -> impl Iterator<Item = Range<usize>> + Clone + '_ {
        let banded = self.bands.iter().flat_map(|band| band.herds.clone());
        banded.chain(core::iter::once(self.loose_wanderers.start..self.slots.len()))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Bug> + Clone {
        self.runs().flat_map(|run| &self.slots[run])
    }

    pub(crate) fn add(&mut self, bug: Bug) {
        self.slots.push(bug);
        self.admit(self.slots.len() - 1);
    }

    /// Counts in the bug in the slot just after the loose scouts, and moves it to its own kind.
    fn admit(&mut self, slot: usize) {
        self.population += 1;
        if self.slots[slot].scout {
            self.scouts += 1;
        } else {
            self.slots.swap(self.loose_wanderers.end, slot);
            self.loose_wanderers.end += 1;
        }
    }

    /// Offers bugs to `baby_of`, from a random one on, until `room` babies have come.
    pub(crate) fn breed(
        &mut self,
        mut room: usize,
        rng: &mut Rng,
        is_ready: impl Fn(&Bug) -> bool,
        mut baby_of: impl FnMut(&mut Bug, &mut Rng) -> Bug,
    ) {
        if self.slots.len() + room > self.capacity {
            self.close_gaps();
        }
        let parents = self.slots.len();
        let first = rng.below(parents as u32) as usize;
        for part in [first..parents, 0..first] {
            let banded = self.bands.iter().flat_map(|band| band.herds.clone());
            for run in banded.chain(core::iter::once(self.loose_wanderers.start..parents)) {
                let (mut next, end) = (run.start.max(part.start), run.end.min(part.end));
                while room > 0 && next < end {
                    let Some(skipped) = self.slots[next..end].iter().position(&is_ready) else {
                        break;
                    };
                    let baby = baby_of(&mut self.slots[next + skipped], rng);
                    self.slots.push(baby);
                    (next, room) = (next + skipped + 1, room - 1);
                }
            }
        }
        (parents..self.slots.len()).for_each(|slot| self.admit(slot));
    }

    /// Sorts a crowd into bands when its bugs may have strayed too far, or it has none yet.
    pub(crate) fn tidy(&mut self) {
        let strayed = self.is_banded() && self.sweeps_since_sort >= SWEEPS_BETWEEN_SORTS;
        if strayed || !self.is_banded() && self.population >= CROWD {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        let banded = self.bands.drain(..).flat_map(|band| band.herds);
        let mut kept = 0;
        for run in banded.chain(core::iter::once(self.loose_wanderers.start..self.slots.len())) {
            self.slots.copy_within(run.clone(), kept);
            kept += run.len();
        }
        self.slots.truncate(kept);
        self.sweeps_since_sort = 0;

        // Bands wrap round the field, so more than one must be an even number.
        let count = if kept < CROWD { 1 } else { ((self.field_rows / BAND_ROWS) & !1).max(1) };
        let herd = |bug: &Bug| (bug.at[1] / BAND_ROWS).min(count - 1) * 2 + u16::from(bug.scout);
        // The key ends with the whole bug, so no sorting algorithm has a tie to break.
        let place = |bug: &Bug| {
            u64::from(herd(bug)) << 32 | u64::from(bug.at[1] / 16) << 16 | u64::from(bug.at[0])
        };
        parallel::sort(&mut self.slots, |a, b| place(a).cmp(&place(b)).then_with(|| a.cmp(b)));

        let start_of = |index: u16| self.slots.partition_point(|bug| herd(bug) < index);
        if kept < CROWD {
            self.loose_wanderers = 0..start_of(1);
        } else {
            self.bands.extend((0..count).map(|band| Band {
                herds: [0, 1].map(|kind| start_of(2 * band + kind)..start_of(2 * band + kind + 1)),
                tallies: Default::default(),
            }));
            self.loose_wanderers = kept..kept;
        }
    }

    /// Moves every bug whose shift is on, and tells `died` of those that starve.
    /// The loose bugs note the cells that they blacken in `bites`.
    pub(crate) fn sweep(
        &mut self,
        sweep: Sweep<'_>,
        rng: &mut Rng,
        bites: &mut [[u16; 2]],
        mut died: impl FnMut(&Bug),
    ) -> Tally {
        self.tidy();
        let mut total = Tally::default();
        if self.is_banded() {
            self.sweeps_since_sort += 1;
            let seed = rng.next_u64();
            for parity in 0..2 {
                let job = BandJob { sweep, seed, parity };
                job.run(&mut self.bands, 0, &mut self.slots);
            }
            for band in 0..self.bands.len() {
                for (kind, tally) in self.bands[band].tallies.into_iter().enumerate() {
                    total += tally;
                    self.bury_banded(band, kind, tally.starved, &mut died);
                }
            }
        }
        let (wanderers, scouts) = self.loose();
        let mut loose = sweep.run(wanderers, rng, bites);
        let scouted = sweep.run(scouts, rng, bites.get_mut(loose.cells..).unwrap_or_default());
        self.bury_loose([loose.starved, scouted.starved], &mut died);
        loose += scouted;
        total += loose;
        total
    }

    /// Removes the bugs that `is_dead` picks, asking once about each.
    pub(crate) fn remove(
        &mut self,
        mut is_dead: impl FnMut(&Bug) -> bool,
        mut died: impl FnMut(&Bug),
    ) {
        for band in 0..self.bands.len() {
            for (kind, herd) in self.bands[band].herds.clone().into_iter().enumerate() {
                let dead = put_last(&mut self.slots[herd], &mut is_dead);
                self.bury_banded(band, kind, dead, &mut died);
            }
        }
        let (wanderers, scouts) = self.loose();
        let dead = [wanderers, scouts].map(|herd| put_last(herd, &mut is_dead));
        self.bury_loose(dead, &mut died);
    }

    pub(crate) fn forget_meals(&mut self) {
        self.slots.iter_mut().for_each(|bug| bug.eaten = 0);
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.sweeps_since_sort);
        for run in self.runs() {
            hasher.unsigned(run.start as u64);
            hasher.unsigned(run.end as u64);
        }
        for bug in self.iter() {
            let habits = [bug.heading, bug.shift, bug.scout.into(), bug.content.into()];
            let place = u32::from(bug.at[1]) << 16 | u32::from(bug.at[0]);
            [place, bug.eaten, u32::from_le_bytes(habits)]
                .into_iter()
                .for_each(|n| hasher.unsigned(n));
            hasher.signed(bug.reserve);
        }
    }

    fn loose(&mut self) -> (&mut [Bug], &mut [Bug]) {
        self.slots[self.loose_wanderers.start..].split_at_mut(self.loose_wanderers.len())
    }

    /// Lets go of the last `dead` bugs of a band's herd.
    fn bury_banded(&mut self, band: usize, kind: usize, dead: usize, died: impl FnMut(&Bug)) {
        let herd = &mut self.bands[band].herds[kind];
        herd.end -= dead;
        self.slots[herd.end..][..dead].iter().for_each(died);
        self.population -= dead;
        self.scouts -= dead * kind;
    }

    /// Lets go of the last so many loose wanderers and scouts.
    fn bury_loose(&mut self, [wanderers, scouts]: [usize; 2], mut died: impl FnMut(&Bug)) {
        self.slots.drain(self.slots.len() - scouts..).for_each(|bug| died(&bug));
        for _ in 0..wanderers {
            self.loose_wanderers.end -= 1;
            died(&self.slots.swap_remove(self.loose_wanderers.end));
        }
        self.population -= wanderers + scouts;
        self.scouts -= scouts;
    }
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
    fn run(self, bands: &mut [Band], number: usize, slots: &mut [Bug]) {
        let offset = bands[0].herds[0].start;
        if let [band] = bands {
            if number % 2 == self.parity {
                let mut rng = Rng::new(self.seed, number as u64);
                band.tallies = band.herds.clone().map(|herd| {
                    let bugs = &mut slots[herd.start - offset..herd.end - offset];
                    self.sweep.run(bugs, &mut rng, &mut [])
                });
            }
            return;
        }
        let half = bands.len() / 2;
        let (upper, lower) = bands.split_at_mut(half);
        let (upper_slots, lower_slots) = slots.split_at_mut(lower[0].herds[0].start - offset);
        parallel::join(
            upper_slots.len() + lower_slots.len(),
            || self.run(upper, number, upper_slots),
            || self.run(lower, number + half, lower_slots),
        );
    }
}
