//! The original look of bugs, births and deaths: solid cells, in three of the sixteen colours of 1992.

use std::collections::VecDeque;

use pixel_bugs::State;
use raster::Canvas;
use raster::colour::{Colour, Weight, hex};

use super::cell_layout::CellLayout;
use super::looks::Looks;

const BUG: Colour = hex(0xff_ffff);
const BABY: Colour = hex(0x00_ff00);
const DEAD: Colour = hex(0xff_0000);
const MARK_TICKS: u64 = 36;
const MOST_MARKS: usize = 20_000;
/// The default colony does not outgrow this.
const USUAL_MARKS: usize = 8192;

/// Something that happened in a cell.
struct Mark {
    tick: u64,
    cell: [u32; 2],
    colour: Colour,
}

/// Recent births and deaths, the oldest first.
pub(super) struct Marks(VecDeque<Mark>);

impl Marks {
    pub(super) fn new() -> Self {
        Self(VecDeque::with_capacity(USUAL_MARKS))
    }

    pub(super) fn advance(&mut self, state: &State<'_>, looks: &Looks) {
        let (marks, tick) = (&mut self.0, state.tick);
        marks.drain(..marks.partition_point(|mark| mark.tick + MARK_TICKS <= tick));
        let marked = |colour| move |cell| Mark { tick, cell, colour };
        let babies = state.births().take_while(|_| looks.show_babies).map(marked(BABY));
        let dead = state.deaths().take_while(|_| looks.show_dead).map(marked(DEAD));
        let room = MOST_MARKS - marks.len();
        marks.extend(dead.chain(babies).take(room));
    }

    pub(super) fn draw(&self, layout: &CellLayout, brightness: Weight, canvas: &mut Canvas<'_>) {
        self.0
            .iter()
            .for_each(|mark| canvas.tint(layout.area_of(mark.cell), mark.colour, brightness));
    }
}

pub(super) fn draw_bugs(
    state: &State<'_>,
    layout: &CellLayout,
    brightness: Weight,
    canvas: &mut Canvas<'_>,
) {
    state.bugs().for_each(|bug| canvas.tint(layout.area_of(bug.position), BUG, brightness));
}
