//! How hot each cell still is from being eaten.

use std::collections::VecDeque;

use pixel_bugs::State;

/// A cell cools by one of so many levels in so many ticks.
const LEVELS: u8 = 4;
const LEVEL_TICKS: u64 = 55;
/// Bites beyond this many do not glow.
const MOST: usize = 16_384;
/// In place of a level, for a cell that was black from the start, and so stays as it is.
const BLACK: u8 = u8::MAX;

pub(in crate::bugs) struct Embers {
    pub(super) size: [u32; 2],
    levels: Vec<u8>,
    /// The tick and cell of each, the oldest first.
    bites: VecDeque<(u64, [u32; 2])>,
}

impl Embers {
    pub(in crate::bugs) fn new(state: &State<'_>) -> Self {
        let size @ [columns, rows] = state.size;
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        let mut levels = Vec::with_capacity(columns as usize * rows as usize);
        levels.extend(cells.map(|cell| if state.has_colour(cell) { 0 } else { BLACK }));
        Self { size, levels, bites: VecDeque::with_capacity(MOST) }
    }

    fn index(&self, [column, row]: [u32; 2]) -> usize {
        row.min(self.size[1] - 1) as usize * self.size[0] as usize
            + column.min(self.size[0] - 1) as usize
    }

    /// Lets a tick pass, and tells `cooled` of each cell that has.
    pub(in crate::bugs) fn advance(&mut self, state: &State<'_>, mut cooled: impl FnMut([u32; 2])) {
        for steps in 1..=LEVELS {
            let Some(then) = state.tick.checked_sub(u64::from(steps) * LEVEL_TICKS) else { break };
            // Those of a tick that went unnoted catch up at the last step.
            let first =
                if steps == LEVELS { 0 } else { self.bites.partition_point(|it| it.0 < then) };
            for &(_, cell) in self.bites.range(first..).take_while(|it| it.0 <= then) {
                let index = self.index(cell);
                self.levels[index] = self.levels[index].min(LEVELS - steps);
                cooled(cell);
            }
        }
        let cold =
            self.bites.partition_point(|it| it.0 + u64::from(LEVELS) * LEVEL_TICKS <= state.tick);
        self.bites.drain(..cold);
        for cell in state.bites().into_iter().flatten().take(MOST - self.bites.len()) {
            let index = self.index(cell);
            self.levels[index] = LEVELS;
            self.bites.push_back((state.tick, cell));
        }
    }

    /// Whether the picture shows in a cell, and its heat up to 255.
    #[inline]
    pub(super) fn at(&self, state: &State<'_>, cell: [u32; 2]) -> (bool, u8) {
        match self.levels[self.index(cell)] {
            _ if state.has_colour(cell) => (true, 0),
            BLACK => (true, 0),
            level => (false, level * (u8::MAX / LEVELS)),
        }
    }
}
