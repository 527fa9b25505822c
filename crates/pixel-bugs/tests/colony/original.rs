//! The original edition, beside a slow model of its author's bug biology.
//!
//! The model has dice of its own, so the two are compared in their means over many seeds.

use pixel_bugs::{Colony, Config, Input, Picture};
use sim_kit::Rng;

const SIZE: [usize; 2] = [192, 108];
const WAYS: [[usize; 2]; 8] = [[0, 0], [1, 0], [2, 0], [0, 1], [2, 1], [0, 2], [1, 2], [2, 2]];

struct Bug {
    cell: usize,
    reserve: i32,
    is_scout: bool,
    way: usize,
    last_meal: i32,
    /// Since the last check for a cull.
    eaten: i32,
}

struct Model {
    calories: Vec<i32>,
    bugs: Vec<Bug>,
    rng: Rng,
    sustenance: i32,
    most_bugs: usize,
    born: u32,
    culled: usize,
    reseeds: u32,
}

fn neighbour(cell: usize, way: usize) -> usize {
    let [x, y] = [cell % SIZE[0], cell / SIZE[0]];
    (y + SIZE[1] + WAYS[way][1] - 1) % SIZE[1] * SIZE[0]
        + (x + SIZE[0] + WAYS[way][0] - 1) % SIZE[0]
}

impl Model {
    fn hatch(&mut self, cell: usize, reserve: i32) {
        let (is_scout, way) = (self.rng.chance(0.1), self.rng.below(8) as usize);
        self.bugs.push(Bug { cell, reserve, is_scout, way, last_meal: 0, eaten: 0 });
    }

    fn seed(&mut self) {
        let cell = self.rng.below(self.calories.len() as u32) as usize;
        self.hatch(cell, 250);
    }

    /// All of one kind choose their way, and then all go.
    fn move_bugs(&mut self, scouts: bool) {
        for bug in self.bugs.iter_mut().filter(|bug| bug.is_scout == scouts) {
            let food = |way: usize| self.calories[neighbour(bug.cell, way)];
            let richest = (0..8).map(|way| (food(way), self.rng.next_u32(), way)).max().unwrap();
            let has_no_reason_to_turn = bug.last_meal >= 50 || richest.0 == 0;
            bug.way = match bug.is_scout {
                false => self.rng.below(8) as usize,
                true if has_no_reason_to_turn && self.rng.chance(7.0 / 8.0) => bug.way,
                true => richest.2,
            };
        }
        for bug in self.bugs.iter_mut().filter(|bug| bug.is_scout == scouts) {
            bug.cell = neighbour(bug.cell, bug.way);
            bug.last_meal = std::mem::take(&mut self.calories[bug.cell]);
            bug.reserve += bug.last_meal - self.sustenance;
            bug.eaten += bug.last_meal;
        }
        self.bugs.retain(|bug| bug.reserve >= 0);
    }

    fn step(&mut self, tick: u32) {
        self.move_bugs(false);
        self.move_bugs(true);
        // When room is short, nobody is always first in line.
        let (count, first) = (self.bugs.len(), self.rng.next_u32() as usize);
        for parent in (0..count).map(|turn| (first + turn) % count) {
            if self.bugs[parent].reserve >= 500 && self.bugs.len() < self.most_bugs {
                self.bugs[parent].reserve /= 2;
                self.hatch(
                    self.bugs[parent].cell,
                    self.bugs[parent].reserve.max(4 * self.sustenance),
                );
                self.born += 1;
            }
        }
        if self.bugs.is_empty() {
            (self.sustenance, self.reseeds) = (self.sustenance * 9 / 10, self.reseeds + 1);
            self.seed();
        }
        if tick.is_multiple_of(15 * 60) {
            if self.bugs.len() * 10 >= self.most_bugs * 8 {
                let fifth = self.bugs.len() / 5;
                self.bugs.sort_by_key(|bug| bug.eaten);
                self.bugs.drain(..fifth);
                self.culled += fifth;
            }
            self.bugs.iter_mut().for_each(|bug| bug.eaten = 0);
        }
    }
}

/// Bright on the left, and dim enough on the right to starve on.
fn colour(x: usize, y: usize) -> [u8; 3] {
    [(250 - x * 5 / 4) as u8, (200 - x) as u8, 10 + (y % 16 * 4) as u8]
}

#[test]
fn a_colony_lives_as_the_model_does() {
    const SEEDS: u64 = 120;
    const TICKS: [u32; 4] = [60, 300, 1800, 7200];
    for most_bugs in [30, 1000] {
        let mut config = Config::original();
        config.picture = Picture::from_fn(192, 108, |x, y| colour(x as usize, y as usize)).unwrap();
        // The model moves every bug at every tick.
        (config.max_bugs, config.speed) = (most_bugs, Some(1.0));
        // For the core and the model, at each of those ticks, each seed's measures.
        let mut samples: [[Vec<[f64; 4]>; 4]; 2] = Default::default();
        for seed in 0..SEEDS {
            let mut colony = Colony::new(&config, seed).unwrap();
            let calories =
                |cell| colour(cell % SIZE[0], cell / SIZE[0]).map(i32::from).iter().sum();
            let calories = (0..SIZE[0] * SIZE[1]).map(calories).collect();
            let (bugs, rng, most_bugs) = (Vec::new(), Rng::new(seed, 77), most_bugs as usize);
            let mut model = Model {
                calories,
                bugs,
                rng,
                sustenance: 64,
                most_bugs,
                born: 0,
                culled: 0,
                reseeds: 0,
            };
            model.seed();
            for tick in 1..=TICKS[3] {
                colony.step(&Input::default());
                model.step(tick);
                let Some(moment) = TICKS.iter().position(|&it| it == tick) else { continue };
                let state = colony.state();
                let black = model.calories.iter().filter(|&&left| left == 0).count() as f64;
                samples[0][moment].push([
                    state.eaten_fraction,
                    state.born as f64,
                    state.culled as f64,
                    state.reseeds as f64,
                ]);
                samples[1][moment].push([
                    black / model.calories.len() as f64,
                    model.born.into(),
                    model.culled as f64,
                    model.reseeds.into(),
                ]);
            }
        }
        for (moment, measure) in
            (0..4).flat_map(|moment| (0..4).map(move |measure| (moment, measure)))
        {
            let [(core, a), (model, b)] = [0, 1].map(|side| {
                mean_and_its_variance(samples[side][moment].iter().map(|it| it[measure]))
            });
            assert!(
                (core - model).abs() <= 3.5 * (a + b).sqrt(),
                "measure {measure} at moment {moment} is {core}, and not {model}"
            );
        }
    }
}

fn mean_and_its_variance(values: impl ExactSizeIterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.clone().sum::<f64>() / count;
    (
        mean,
        values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count * (count - 1.0)),
    )
}

#[test]
fn nothing_fades_until_the_bugs_have_eaten_every_cell_and_then_it_stays_black() {
    let bright = |x, y| [x as u8, y as u8, 220];
    let dim = |x: u32, y: u32| [9, 9, (x ^ y) as u8 % 32];
    let one_small_window = |x, y| if x < 40 && y < 30 { [255; 3] } else { [0; 3] };
    let pictures: [fn(u32, u32) -> [u8; 3]; 3] = [bright, dim, one_small_window];
    for (seed, picture) in (0..).zip(pictures) {
        let mut config = Config::original();
        config.picture = Picture::from_fn(640, 360, picture).unwrap();
        let mut colony = Colony::new(&config, seed).unwrap();
        for _ in 0..60 * 3600 {
            colony.step(&Input::default());
            let state = colony.state();
            assert!(state.population <= 1000 && state.round == 0);
            assert!(state.fade == 0.0 || state.eaten_fraction == 1.0);
        }
        assert!(colony.state().eaten_fraction >= 0.999, "{:?}", colony.state());
    }
}
