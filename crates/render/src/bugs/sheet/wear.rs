//! What shows of each cell, and how hot it is. That goes by its neighbours too, since scraps would
//! look like dirt, and lone tunnels like woodworm.

use std::collections::VecDeque;

use pixel_bugs::State;

/// A cell cools by one of so many levels in so many ticks.
const LEVELS: u8 = 3;
const LEVEL_TICKS: u64 = 60;
/// Bites beyond this many do not glow.
const MOST_EMBERS: usize = 16_384;
/// Cells within this many rows and columns are near.
const NEAR: u32 = 6;
/// The percentages of those that must be eaten for a bite to be a hole, and for food to crumble.
const OPENS_AT: u32 = 40;
const CRUMBLES_AT: u32 = 50;
/// So many of a round's first bites are holes in any case, so that there is one to see at once.
const OPENING: u32 = 150;
/// Among more cells than this, scraps and tunnels are too small to mind.
const MOST_COUNTED: usize = 60_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Whole,
    /// It has been eaten, but too few round it have.
    Glint,
    /// It has been eaten, or it has crumbled and is food still.
    Gone,
}

#[derive(Clone, Copy, PartialEq)]
enum Past {
    /// It was never food, so it is never a bite.
    Black,
    Uneaten,
    /// Food that is painted back shows, however little of it there is.
    Painted,
    Eaten,
    EatenFirst,
}

#[derive(Clone, Copy)]
struct Cell {
    heat: u8,
    eaten_near: u8,
    past: Past,
}

pub(in crate::bugs) struct Wear {
    pub(super) size: [u32; 2],
    /// Whether food may come back by itself, so that a lone cell of it shows, as a round seed.
    pub(super) is_endless: bool,
    /// Whether cells know how many near them are eaten.
    counts: bool,
    cells: Vec<Cell>,
    bites: u32,
    /// The tick and place of each cell that is still warm, the oldest first.
    embers: VecDeque<(u64, [u32; 2])>,
}

/// The cells from one corner, and short of another.
pub(super) fn every(from: [u32; 2], until: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    (from[1]..until[1]).flat_map(move |row| (from[0]..until[0]).map(move |column| [column, row]))
}

impl Wear {
    /// In a round that is under way, `is_black` tells which empty cells have always been so.
    pub(in crate::bugs) fn new(state: &State<'_>, is_black: impl Fn([u32; 2]) -> bool) -> Self {
        let (size, is_endless) = (state.size, state.straightness.is_some());
        let mut cells = Vec::with_capacity(size[0] as usize * size[1] as usize);
        cells.extend(every([0; 2], size).map(|at| {
            let is_black = !state.has_colour(at) && (state.eaten_fraction == 0.0 || is_black(at));
            Cell {
                heat: 0,
                eaten_near: 0,
                past: if is_black { Past::Black } else { Past::Uneaten },
            }
        }));
        let counts = !is_endless && cells.len() <= MOST_COUNTED;
        let bites = if state.eaten_fraction == 0.0 { 0 } else { OPENING };
        // With no room for embers, what was eaten earlier is cold.
        let mut wear = Self { size, is_endless, counts, cells, bites, embers: VecDeque::new() };
        wear.catch_up(state, &mut |_| ());
        wear.embers.reserve_exact(MOST_EMBERS);
        wear
    }

    fn index(&self, [column, row]: [u32; 2]) -> usize {
        row.min(self.size[1] - 1) as usize * self.size[0] as usize
            + column.min(self.size[0] - 1) as usize
    }

    /// The first corner of the cells near one, and the end of them.
    fn near(&self, at: [u32; 2]) -> [[u32; 2]; 2] {
        let until = [0, 1].map(|axis| at[axis].saturating_add(NEAR + 1).min(self.size[axis]));
        [at.map(|it| it.saturating_sub(NEAR)), until]
    }

    /// Lets a tick pass, and tells `changed` of each cell that has cooled, or has another mark.
    /// `is_tracked` says that the state's bites are all that there have been since the last.
    pub(in crate::bugs) fn advance(
        &mut self,
        state: &State<'_>,
        is_tracked: bool,
        mut changed: impl FnMut([u32; 2]),
    ) {
        self.cool(state.tick, &mut changed);
        for at in state.bites().into_iter().flatten().chain(state.regrown()) {
            self.take(at, state, &mut changed);
        }
        if !is_tracked {
            self.catch_up(state, &mut changed);
        }
    }

    fn catch_up(&mut self, state: &State<'_>, changed: &mut impl FnMut([u32; 2])) {
        if self.counts {
            every([0; 2], self.size).for_each(|at| self.take(at, state, changed));
        }
    }

    /// Takes a cell as it is now, and tells those near it.
    fn take(&mut self, at: [u32; 2], state: &State<'_>, changed: &mut impl FnMut([u32; 2])) {
        let (index, is_eaten) = (self.index(at), self.is_eaten(state, at));
        if is_eaten && !self.counts {
            self.heat(state.tick, at);
        }
        if !self.counts
            || is_eaten == matches!(self.cells[index].past, Past::Eaten | Past::EatenFirst)
        {
            return;
        }
        if is_eaten && self.mark_if(false, at) == Mark::Whole {
            self.heat(state.tick, at);
        }
        self.bites = self.bites.saturating_add(is_eaten.into());
        self.cells[index].past = match is_eaten {
            true if self.bites <= OPENING => Past::EatenFirst,
            true => Past::Eaten,
            false => Past::Painted,
        };
        let [from, until] = self.near(at);
        for near in every(from, until) {
            let (index, before) = (self.index(near), self.mark(state, near));
            let count = &mut self.cells[index].eaten_near;
            *count = if is_eaten { *count + 1 } else { *count - 1 };
            if self.mark(state, near) != before {
                self.heat(state.tick, near);
                changed(near);
            }
        }
    }

    fn heat(&mut self, tick: u64, at: [u32; 2]) {
        if self.embers.len() < self.embers.capacity().min(MOST_EMBERS) {
            let index = self.index(at);
            self.cells[index].heat = LEVELS;
            self.embers.push_back((tick, at));
        }
    }

    fn cool(&mut self, tick: u64, cooled: &mut impl FnMut([u32; 2])) {
        for steps in 1..=LEVELS {
            let Some(then) = tick.checked_sub(u64::from(steps) * LEVEL_TICKS) else { break };
            // Those of a tick that went unnoted catch up at the last step.
            let first =
                if steps == LEVELS { 0 } else { self.embers.partition_point(|it| it.0 < then) };
            for &(_, at) in self.embers.range(first..).take_while(|it| it.0 <= then) {
                let index = self.index(at);
                self.cells[index].heat = self.cells[index].heat.min(LEVELS - steps);
                cooled(at);
            }
        }
        let cold = self.embers.partition_point(|it| it.0 + u64::from(LEVELS) * LEVEL_TICKS <= tick);
        self.embers.drain(..cold);
    }

    #[inline]
    fn is_eaten(&self, state: &State<'_>, at: [u32; 2]) -> bool {
        !state.has_colour(at) && self.cells[self.index(at)].past != Past::Black
    }

    #[inline]
    pub(super) fn mark(&self, state: &State<'_>, at: [u32; 2]) -> Mark {
        self.mark_if(self.is_eaten(state, at), at)
    }

    #[inline]
    fn mark_if(&self, is_eaten: bool, at: [u32; 2]) -> Mark {
        if !self.counts {
            return if is_eaten { Mark::Gone } else { Mark::Whole };
        }
        let (Cell { eaten_near, past, .. }, [from, until]) =
            (self.cells[self.index(at)], self.near(at));
        let all = until[0].saturating_sub(from[0]) * until[1].saturating_sub(from[1]);
        let is_over = |percentage: u32| 100 * u32::from(eaten_near) > percentage * all;
        match is_eaten {
            true if past == Past::EatenFirst || is_over(OPENS_AT) => Mark::Gone,
            true => Mark::Glint,
            false if past != Past::Painted && is_over(CRUMBLES_AT) => Mark::Gone,
            false => Mark::Whole,
        }
    }

    /// Whether any of the picture shows in a cell.
    #[inline]
    pub(in crate::bugs) fn shows(&self, state: &State<'_>, at: [u32; 2]) -> bool {
        self.mark(state, at) != Mark::Gone
    }

    /// From 0 to 1.
    #[inline]
    pub(super) fn heat_at(&self, at: [u32; 2]) -> f32 {
        f32::from(self.cells[self.index(at)].heat) / f32::from(LEVELS)
    }
}

#[test]
fn marks_are_those_of_counting_afresh_though_steps_go_unnoted() {
    use pixel_bugs::{Colony, Config, Input, Picture};

    let mut config = Config::modern();
    config.picture = Picture::from_fn(50, 30, |x, _| [if x < 3 { 0 } else { 200 }; 3]).unwrap();
    config.speed = Some(0.5);
    let mut colony = Colony::new(&config, 3).unwrap();
    let (mut wear, mut seen) = (Wear::new(&colony.state(), |at| at[0] < 3), Vec::new());
    for tick in 1..200 {
        colony.step(&Input::default());
        let state = colony.state();
        if tick % 7 != 0 {
            wear.advance(&state, tick % 7 != 1, |_| ());
        }
        if tick % 14 != 1 || state.round > 0 {
            continue;
        }
        let is_eaten = |at: [u32; 2]| at[0] >= 3 && !state.has_colour(at);
        let late = Wear::new(&state, |at| at[0] < 3);
        for at in every([0; 2], [50, 30]) {
            let is_near = |other: &[u32; 2]| (0..2).all(|axis| other[axis].abs_diff(at[axis]) <= 6);
            let near = Vec::from_iter(every([0; 2], [50, 30]).filter(is_near));
            let eaten = 100 * near.iter().filter(|&&it| is_eaten(it)).count();
            let expected = match is_eaten(at) {
                true if eaten <= 40 * near.len() => Mark::Glint,
                false if eaten <= 50 * near.len() => Mark::Whole,
                _ => Mark::Gone,
            };
            let is_first = wear.cells[wear.index(at)].past == Past::EatenFirst;
            assert_eq!(wear.mark(&state, at), if is_first { Mark::Gone } else { expected });
            assert_eq!((late.mark(&state, at), late.heat_at(at)), (expected, 0.0));
            seen.push((is_eaten(at), expected));
        }
    }
    assert!(
        [(true, Mark::Glint), (true, Mark::Gone), (false, Mark::Gone)]
            .iter()
            .all(|it| seen.contains(it))
    );
}
