use alloc::vec;
use alloc::vec::Vec;

use super::*;
use crate::bug::{Bug, Bugs};
use crate::field::Field;
use crate::{Config, Picture};

/// The steps to a cell's neighbours, in reading order.
const WAYS: [[i32; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

/// The same move, one bug at a time on a plain grid. It shares only the dice.
struct Slow {
    size: [i32; 2],
    food: Vec<u16>,
    bugs: Vec<Bug>,
}

impl Slow {
    fn neighbour(&self, bug: &Bug, heading: usize) -> ([u16; 2], usize) {
        let x = (i32::from(bug.x) + WAYS[heading][0]).rem_euclid(self.size[0]);
        let y = (i32::from(bug.y) + WAYS[heading][1]).rem_euclid(self.size[1]);
        ([x as u16, y as u16], (y * self.size[0] + x) as usize)
    }

    fn heading(&self, bug: &Bug, roll: u8, rng: &mut Rng) -> u8 {
        if bug.scout == 0 {
            return roll;
        }
        if bug.content == 1 && roll != 0 {
            return bug.heading;
        }
        let around = core::array::from_fn(|way| self.food[self.neighbour(bug, way).1]);
        let (best, food) = richest(around, rng.next_u32());
        assert!(around[usize::from(best)] == food && around.iter().all(|&other| other <= food));
        if food <= 1 && roll != 0 { bug.heading } else { best }
    }

    /// Returns the calories eaten.
    fn sweep(&mut self, sweep: Sweep<'_>, rng: &mut Rng) -> u64 {
        let mut total = 0;
        for first in (0..self.bugs.len()).step_by(BATCH) {
            let batch = first..self.bugs.len().min(first + BATCH);
            let mut rolls = vec![0; batch.len().next_multiple_of(8)];
            fill_random_headings(&mut rolls, rng);
            let on_shift = batch.filter(|&row| sweep.shifts.include(self.bugs[row].shift));
            let choose = |row: usize| (row, self.heading(&self.bugs[row], rolls[row - first], rng));
            for (row, heading) in on_shift.map(choose).collect::<Vec<_>>() {
                let (place, cell) = self.neighbour(&self.bugs[row], heading.into());
                let food = core::mem::take(&mut self.food[cell]);
                let (bug, calories) = (&mut self.bugs[row], food.saturating_sub(1));
                [bug.x, bug.y] = place;
                bug.reserve += i32::from(calories) - sweep.sustenance;
                bug.eaten += u32::from(calories);
                if bug.scout == 1 {
                    (bug.heading, bug.content) = (heading, (food >= sweep.good_food).into());
                }
                total += u64::from(calories);
            }
        }
        total
    }
}

#[test]
fn a_sweep_is_the_slow_one_for_either_kind_on_any_shape_of_field() {
    let rng = &mut Rng::new(1992, 0);
    for (case, [width, height]) in (0..).zip([[1, 1], [2, 9], [37, 3], [90, 61]].repeat(4)) {
        let shade = |_, _| [0, 0, rng.below(4) as u8 * 80];
        let picture = Picture::from_fn(width, height, shade).unwrap();
        let blue = picture.colours.iter().map(|colour| u16::from(colour[2]));
        let food = blue.map(|blue| if blue == 0 { 0 } else { blue + 1 }).collect();
        let field = Field::new(&Config { picture, ..Config::default() });

        let mut slow = Slow { size: [width as i32, height as i32], food, bugs: Vec::new() };
        let mut bugs = Bugs::with_capacity(0, false);
        for _ in 0..=rng.below(700) {
            let place = [width, height].map(|side| rng.below(side) as u16);
            slow.bugs.push(Bug::hatch(place, 10_000, case / 4 % 2 * 100, rng));
        }
        slow.bugs.iter().for_each(|&bug| bugs.push(bug));

        for _ in 0..12 {
            let shifts = Shifts { first: rng.below(16) as u8, count: 1 + rng.below(16) as u8 };
            let sweep =
                Sweep { field_view: field.field_view(), shifts, sustenance: 50, good_food: 200 };
            let calories = slow.sweep(sweep, &mut rng.clone());
            assert_eq!(sweep.run(bugs.all(), rng, &mut []).calories, calories);
            let facts = |bug: Bug| (bug.x, bug.y, bug.reserve, bug.eaten, bug.heading, bug.content);
            for (row, &expected) in slow.bugs.iter().enumerate() {
                assert_eq!(facts(bugs.get(row)), facts(expected), "case {case}, bug {row}");
            }
        }
    }
}

#[test]
fn two_equally_rich_neighbours_are_equally_likely() {
    for (a, b) in (0..8).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let around = core::array::from_fn(|way| if way == a || way == b { 1531 } else { 1530 });
        let times =
            |way| (0..64).filter(|&dice| richest(around, dice) == (way as u8, 1531)).count();
        assert_eq!([times(a), times(b)], [32, 32]);
    }
}
