//! How a group of bugs makes one move.
//!
//! Bugs go in batches through four stages: choose, step, eat, digest. Each is a short loop with no
//! branch on the food. So the processor can wait for many cells at once, and all but eating and a
//! scout's look round become vector instructions.

use core::hint::select_unpredictable;

use sim_kit::Rng;

use crate::bug::{BugSlice, Shifts};
use crate::field::{FieldView, NO_CELL};
use crate::turns::Genes;

const BATCH: usize = 256;
/// A reserve stops growing here, short of overflow and above any `reproduction`.
const MOST_RESERVE: i32 = 2_000_000_000;

/// One move for every bug whose shift is on.
#[derive(Clone, Copy)]
pub(crate) struct Sweep<'a> {
    pub(crate) field_view: FieldView<'a>,
    pub(crate) shifts: Shifts,
    pub(crate) sustenance: i32,
    /// The least [`FieldView::food`] that makes a scout content.
    pub(crate) good_food: u16,
}

/// What a sweep came to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) moves: u64,
    pub(crate) calories: u64,
    pub(crate) cells: usize,
    pub(crate) starved: usize,
    /// Moves that kept their direction, of bugs with genes.
    pub(crate) straight: u64,
}

impl core::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.calories += other.calories;
        self.cells += other.cells;
        self.starved += other.starved;
        self.straight += other.straight;
    }
}

impl Sweep<'_> {
    /// Moves bugs that are all scouts or all wanderers, and puts those that starve last.
    ///
    /// If `bites` has a place for each bug, it gets the cell that the bug blackened, or [`NO_CELL`].
    pub(crate) fn run(self, group: BugSlice<'_>, rng: &mut Rng, bites: &mut [u32]) -> Tally {
        #[cfg(feature = "simd")]
        return fearless_simd::dispatch!(fearless_simd::Level::new(), _ => self.run_batches(group, rng, bites));
        #[cfg(not(feature = "simd"))]
        self.run_batches(group, rng, bites)
    }

    /// It and its stages are inlined, so as to be compiled once for each kind of CPU.
    #[inline(always)]
    fn run_batches(self, mut group: BugSlice<'_>, rng: &mut Rng, bites: &mut [u32]) -> Tally {
        let mut tally = Tally::default();
        let mut any_starved = false;
        let (mut headings, mut cells, mut meals) = ([0; BATCH], [0; BATCH], [0; BATCH]);
        for first in (0..group.len()).step_by(BATCH) {
            let rows = first..group.len().min(first + BATCH);
            let mut batch = group.part(rows.clone());
            let (cells, meals) = (&mut cells[..rows.len()], &mut meals[..rows.len()]);

            let scouts = batch.scout[0] == 1;
            let has_genes = batch.genes.is_some();
            if has_genes {
                tally.straight += self.turn(&mut batch, rng);
            } else if scouts {
                self.steer(&mut batch, rng);
            } else {
                fill_random_headings(&mut headings[..rows.len().next_multiple_of(8)], rng);
            }
            let headings = if scouts || has_genes { &*batch.heading } else { &headings };
            self.step(batch.x, batch.y, headings, batch.shift);
            self.locate(batch.x, batch.y, batch.shift, cells);
            self.eat(cells, meals);
            any_starved |= self.digest(batch.reserve, batch.eaten, batch.shift, meals);
            if scouts {
                self.update_contentment(batch.content, batch.shift, meals);
            }

            tally += self.count(batch.shift, meals);
            for ((bite, &cell), &food) in
                bites.get_mut(rows).unwrap_or_default().iter_mut().zip(&*cells).zip(&*meals)
            {
                *bite = if food == 0 { NO_CELL } else { cell };
            }
        }
        if any_starved {
            tally.starved = group.put_last(|group, row| group.reserve[row] < 0);
        }
        tally
    }

    /// Gives a batch with genes its headings, and returns how many keep theirs.
    #[inline(never)]
    fn turn(self, bugs: &mut BugSlice<'_>, rng: &mut Rng) -> u64 {
        let mut before = [0; BATCH];
        before[..bugs.len()].copy_from_slice(bugs.heading);
        if bugs.scout[0] == 1 {
            self.steer(bugs, rng);
        } else {
            let genes = bugs.genes.as_deref().unwrap_or_default();
            for ((heading, &shift), &genes) in bugs.heading.iter_mut().zip(&*bugs.shift).zip(genes)
            {
                if self.shifts.include(shift) {
                    *heading = Genes(genes).turn(*heading, rng);
                }
            }
        }
        let pairs = bugs.heading.iter().zip(&before).zip(&*bugs.shift);
        pairs.filter(|&((now, before), &shift)| now == before && self.shifts.include(shift)).count()
            as u64
    }

    /// Gives a batch of scouts their headings. They all look before any of them eats.
    #[inline(always)]
    fn steer(self, scouts: &mut BugSlice<'_>, rng: &mut Rng) {
        // Most well-fed scouts go straight on, so first list those that must look round.
        let mut rolls = [0; BATCH];
        fill_random_headings(&mut rolls[..scouts.len().next_multiple_of(8)], rng);
        let mut seeks = [0_u8; BATCH];
        for (((seeks, &content), &shift), &roll) in
            seeks.iter_mut().zip(&*scouts.content).zip(&*scouts.shift).zip(&rolls)
        {
            *seeks = (self.shifts.include(shift) & ((content == 0) | (roll == 0))).into();
        }
        let (mut seekers, mut count) = ([0_u8; BATCH], 0);
        for (row, &seeks) in seeks[..scouts.len()].iter().enumerate() {
            seekers[count % BATCH] = row as u8;
            count += usize::from(seeks);
        }
        for row in seekers[..count].iter().copied().map(usize::from) {
            let around = self.field_view.food_around([scouts.x[row], scouts.y[row]]);
            let (richest, food) = richest(around, rng.next_u32());
            let keeps_on = (food <= 1) & (rolls[row] != 0);
            scouts.heading[row] = select_unpredictable(keeps_on, scouts.heading[row], richest);
        }
    }

    /// Takes each bug on shift to a neighbour.
    #[inline(always)]
    fn step(self, xs: &mut [u16], ys: &mut [u16], headings: &[u8], shifts: &[u8]) {
        let (width, height) = (self.field_view.width, self.field_view.height);
        // `towards` is 0, 1 or 2, for a step back, none, or a step on. Of the three ways to wrap,
        // the wrong ones give larger numbers.
        let moved = |from: u16, towards: u16, size: u16| {
            let to = (from + towards).wrapping_sub(1);
            to.min(to.wrapping_add(size)).min(to.wrapping_sub(size))
        };
        for (((x, y), &heading), &shift) in xs.iter_mut().zip(ys).zip(headings).zip(shifts) {
            // The place in a square of nine, whose middle is where the bug stands.
            let place = u16::from(heading) + u16::from(heading >= 4);
            let place = select_unpredictable(self.shifts.include(shift), place, 4);
            let down = place / 3;
            *x = moved(*x, place - 3 * down, width);
            *y = moved(*y, down, height);
        }
    }

    /// Gives the cell where each bug may eat.
    #[inline(always)]
    fn locate(self, xs: &[u16], ys: &[u16], shifts: &[u8], cells: &mut [u32]) {
        for (((&x, &y), &shift), cell) in xs.iter().zip(ys).zip(shifts).zip(cells) {
            *cell = select_unpredictable(
                self.shifts.include(shift),
                self.field_view.index([x, y]),
                NO_CELL,
            );
        }
    }

    /// Empties each cell in turn: eight to a round of the loop, which then costs little beside them.
    #[inline(always)]
    fn eat(self, cells: &[u32], meals: &mut [u16]) {
        let eat_each = |cells: &[u32], meals: &mut [u16]| {
            meals.iter_mut().zip(cells).for_each(|(meal, &cell)| *meal = self.field_view.eat(cell));
        };
        let ((cells, last_cells), (meals, last_meals)) =
            (cells.as_chunks::<8>(), meals.as_chunks_mut::<8>());
        cells.iter().zip(meals).for_each(|(cells, meals)| eat_each(cells, meals));
        eat_each(last_cells, last_meals);
    }

    /// Settles each bug's account. Returns whether any has starved.
    #[inline(always)]
    fn digest(self, reserves: &mut [i32], eaten: &mut [u32], shifts: &[u8], meals: &[u16]) -> bool {
        let mut signs = 0;
        for (((reserve, eaten), &shift), food) in
            reserves.iter_mut().zip(eaten).zip(shifts).zip(meals)
        {
            let calories = food.saturating_sub(1);
            let cost = if self.shifts.include(shift) { self.sustenance } else { 0 };
            *reserve = (*reserve + i32::from(calories) - cost).min(MOST_RESERVE);
            *eaten = eaten.wrapping_add(calories.into());
            signs |= *reserve;
        }
        signs < 0
    }

    #[inline(always)]
    fn update_contentment(self, content: &mut [u8], shifts: &[u8], meals: &[u16]) {
        for ((content, &shift), &food) in content.iter_mut().zip(shifts).zip(meals) {
            *content = select_unpredictable(
                self.shifts.include(shift),
                (food >= self.good_food).into(),
                *content,
            );
        }
    }

    #[inline(always)]
    fn count(self, shifts: &[u8], meals: &[u16]) -> Tally {
        let moves: u16 = shifts.iter().map(|&shift| u16::from(self.shifts.include(shift))).sum();
        let cells: u16 = meals.iter().map(|&food| u16::from(food != 0)).sum();
        let food: u32 = meals.iter().map(|&food| u32::from(food)).sum();
        Tally {
            moves: moves.into(),
            calories: (food - u32::from(cells)).into(),
            cells: cells.into(),
            ..Tally::default()
        }
    }
}

/// Fills a multiple of eight places with random numbers below 8.
#[inline(always)]
fn fill_random_headings(headings: &mut [u8], rng: &mut Rng) {
    for eight in headings.as_chunks_mut().0 {
        let dice = u64::from(rng.next_u32());
        *eight = ((dice | dice << 28) & 0x0707_0707_0707_0707).to_le_bytes();
    }
}

/// The heading with the most food, and that food. `dice` break ties.
#[inline(always)]
fn richest(around: [u16; 8], dice: u32) -> (u8, u16) {
    // Food takes 11 bits. Below it go the headings, shuffled, so the greatest number wins.
    let (mask, turn) = ((dice & 7) as i16, (dice >> 3 & 7) as i16);
    let ranks: [i16; 8] = core::array::from_fn(|heading| {
        (around[heading] as i16) << 3 | ((heading as i16 ^ mask) + turn) & 7
    });
    let best = ranks.into_iter().fold(0, i16::max);
    (((best - turn) & 7 ^ mask) as u8, (best >> 3) as u16)
}

#[cfg(test)]
mod tests;
