//! What is drawn over the picture: bugs, and marks where they were born and died.

use std::collections::VecDeque;

use pixel_bugs::State;
use raster::colour::{Colour, Weight, hex};
use raster::{Canvas, View};

use super::cell_layout::CellLayout;
use super::looks::Looks;
use crate::Look;

pub(super) const WANDERER: Colour = hex(0xff_d27a);
const SCOUT: Colour = hex(0xd8_f6ff);
const BABY: Colour = hex(0x3c_f06a);
const DEAD: Colour = hex(0xf0_3428);
/// Of the sixteen colours of 1992.
const PLAIN_BUG: Colour = hex(0xff_ffff);
const PLAIN_BABY: Colour = hex(0x00_ff00);
const PLAIN_DEAD: Colour = hex(0xff_0000);
const GLOW: Weight = Weight::new(96);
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

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn advance(&mut self, state: &State<'_>, looks: &Looks) {
        let (marks, tick) = (&mut self.0, state.tick);
        marks.drain(..marks.partition_point(|mark| mark.tick + MARK_TICKS <= tick));
        let marked = |colour| move |cell| Mark { tick, cell, colour };
        let [baby, dead] = match looks.look {
            Look::Original => [PLAIN_BABY, PLAIN_DEAD],
            Look::Modern => [BABY, DEAD],
        };
        let babies = state.births().take_while(|_| looks.show_babies).map(marked(baby));
        let dead = state.deaths().take_while(|_| looks.show_dead).map(marked(dead));
        let room = MOST_MARKS - marks.len();
        marks.extend(dead.chain(babies).take(room));
    }

    pub(super) fn draw(
        &self,
        tick: u64,
        look: Look,
        layout: &CellLayout,
        brightness: Weight,
        canvas: &mut Canvas<'_>,
    ) {
        for mark in &self.0 {
            let left = MARK_TICKS.saturating_sub(tick.abs_diff(mark.tick));
            let strength = match look {
                Look::Original => Weight::FULL,
                Look::Modern => Weight::new((220 * left * left / (MARK_TICKS * MARK_TICKS)) as u32),
            };
            canvas.tint(layout.area_of(mark.cell), mark.colour, strength * brightness);
        }
    }
}

pub(super) fn draw_bugs(
    state: &State<'_>,
    look: Look,
    layout: &CellLayout,
    brightness: Weight,
    view: View,
    canvas: &mut Canvas<'_>,
) {
    // Past this many, a glow round each would be a fog, and slow.
    let glows = look == Look::Modern && !view.is_coarse() && state.population < 10_000;
    for bug in state.bugs() {
        let body = layout.area_of(bug.position);
        let colour = match look {
            Look::Original => PLAIN_BUG,
            Look::Modern if bug.scout => SCOUT,
            Look::Modern => WANDERER,
        };
        if !glows || body.is_empty() {
            canvas.tint(body, colour, brightness);
            continue;
        }
        let reach = body.width().div_ceil(2) as i32;
        canvas.edit(body.inset(-reach, -reach), |image, area| {
            for arm in [body.inset(-reach, 0), body.inset(0, -reach)] {
                image.tint(arm.intersect(area), colour, GLOW * brightness);
            }
            image.tint(body.intersect(area), colour, brightness);
        });
    }
}
