//! The painter of Hungry Bugs, and its built-in pictures.

mod chart;
mod meal;
mod pictures;
mod table;

use std::collections::VecDeque;
use std::sync::Arc;

use pixel_bugs::State;

use crate::colour::{self, BLACK};
use crate::{Frame, Image, Rect, View};
use chart::Chart;
pub use meal::Meal;
pub use pictures::{BUILT_IN, built_in};
use table::Table;

sim_kit::settings! {
    /// How the bugs are shown.
    pub struct Looks {
        /// Whether living bugs show, as bright specks.
        show_bugs: bool = true;
        /// Whether a birth leaves a fading green mark.
        show_babies: bool = true;
        /// Whether a death leaves a fading red mark.
        show_dead: bool = true;
        /// Whether a corner holds a chart of population and food left.
        chart: bool = false;
    }
}

const WANDERER: u32 = 0xff_d27a;
const SCOUT: u32 = 0xd8_f6ff;
const BABY: u32 = 0x3c_f06a;
const DEAD: u32 = 0xf0_3428;
const MARK_TICKS: u64 = 36;
const MOST_MARKS: usize = 20_000;
/// Lists start with this much room, which the default colony does not outgrow.
const USUAL_SPECKS: usize = 8192;
/// A frame that is more ticks behind than this is drawn whole.
const BITE_TICKS: u64 = 16;
const DAWN_TICKS: u64 = 45;

/// Something that happened in a cell.
struct Mark {
    tick: u64,
    cell: [u32; 2],
    colour: u32,
}

/// Draws what is left of the picture, and the bugs on it.
pub struct Painter {
    looks: Looks,
    meal: Meal,
    next_meal: Option<(u32, Meal)>,
    round: u32,
    round_began: u64,
    /// Counts changes of picture, so that a frame can tell that it shows an old one.
    edition: u64,
    marks: VecDeque<Mark>,
    bites: VecDeque<Mark>,
    /// `bites` holds every bite after this tick.
    bites_since: u64,
    chart: Chart,
}

/// What a frame shows.
struct Memo {
    table: Table,
    edition: u64,
    /// The tick and the brightness last drawn.
    drawn: Option<(u64, u32)>,
    /// What was drawn over the picture.
    covered: Vec<Rect>,
}

impl Painter {
    /// A painter for a colony that has just been made from this meal's cells.
    pub fn new(looks: Looks, meal: Meal) -> Self {
        Self {
            looks,
            meal,
            next_meal: None,
            round: 0,
            round_began: 0,
            edition: 0,
            marks: VecDeque::with_capacity(USUAL_SPECKS),
            bites: VecDeque::with_capacity(USUAL_SPECKS),
            bites_since: 0,
            chart: Chart::new(),
        }
    }

    /// Gives a coming round its picture.
    pub fn set_next_meal(&mut self, round: u32, meal: Meal) {
        self.next_meal = Some((round, meal));
    }

    /// The size at which the picture is wanted, if it would be blurred in this view.
    pub fn sharper_size(&self, view: View) -> Option<[u32; 2]> {
        self.meal.sharper_size(view)
    }

    /// Replaces the picture with a larger copy of itself.
    pub fn sharpen(&mut self, picture: Arc<Image>) {
        self.meal.sharpen(picture);
        self.edition += 1;
    }

    /// Takes note of a tick's bites, births and deaths.
    pub fn advance(&mut self, state: &State<'_>) {
        let tick = state.tick;
        if state.round != self.round {
            if let Some((_, meal)) = self.next_meal.take_if(|next| next.0 == state.round) {
                self.meal = meal;
            }
            (self.round, self.round_began) = (state.round, tick);
            self.edition += 1;
            self.marks.clear();
            self.chart = Chart::new();
        }
        let marked = |colour| move |cell| Mark { tick, cell, colour };

        self.bites_since = self.bites_since.max(tick.saturating_sub(BITE_TICKS));
        match state.bites() {
            Some(cells) => self.bites.extend(cells.map(marked(BLACK))),
            None => self.bites_since = tick,
        }
        self.bites.drain(..self.bites.partition_point(|bite| bite.tick <= self.bites_since));

        self.marks.drain(..self.marks.partition_point(|mark| mark.tick + MARK_TICKS <= tick));
        let babies = state.births().take_while(|_| self.looks.show_babies).map(marked(BABY));
        let dead = state.deaths().take_while(|_| self.looks.show_dead).map(marked(DEAD));
        let room = MOST_MARKS - self.marks.len();
        self.marks.extend(dead.chain(babies).take(room));
        self.chart.note(state);
    }

    /// In 256ths. A new round dawns, unless the picture is to be shown exactly.
    fn brightness(&self, state: &State<'_>) -> u32 {
        let Looks { show_bugs, show_babies, show_dead, .. } = self.looks;
        let dawns = state.round > 0 && (show_bugs || show_babies || show_dead);
        let dawn =
            if dawns { (state.tick - self.round_began) as f32 / DAWN_TICKS as f32 } else { 1.0 };
        colour::weight(dawn.min(1.0 - state.fade))
    }

    /// Brings a frame up to date.
    pub fn draw(&self, state: &State<'_>, frame: &mut Frame) {
        let fresh = |view| Memo {
            table: Table::new(&self.meal, view),
            edition: self.edition,
            drawn: None,
            covered: Vec::with_capacity(USUAL_SPECKS),
        };
        frame.with_memo(fresh, |frame, memo| {
            if memo.edition != self.edition {
                *memo = fresh(frame.view());
            }
            let brightness = self.brightness(state);
            self.draw_picture(state, brightness, frame, memo);
            memo.covered.clear();
            memo.drawn = Some((state.tick, brightness));
            if brightness > 0 {
                self.draw_life(state, brightness, frame, memo);
                if self.looks.chart {
                    memo.covered.push(self.chart.draw(state, frame));
                }
            }
        });
    }

    fn draw_picture(&self, state: &State<'_>, brightness: u32, frame: &mut Frame, memo: &Memo) {
        match memo.drawn {
            Some((tick, was)) if was == brightness && (tick >= self.bites_since || was == 0) => {
                let seen = self.bites.partition_point(|bite| bite.tick <= tick);
                for bite in self.bites.range(seen..) {
                    let area = memo.table.area_of(bite.cell);
                    frame.image.fill(area, BLACK);
                    frame.damage.add(area);
                }
                for &area in &memo.covered {
                    memo.table.draw(state, brightness, area, frame);
                }
            }
            _ => memo.table.draw(state, brightness, frame.image.bounds(), frame),
        }
    }

    fn draw_life(&self, state: &State<'_>, brightness: u32, frame: &mut Frame, memo: &mut Memo) {
        // Past this many, a glow round each would be a fog, and slow.
        let glows = !frame.view().coarse && state.population < 10_000;
        let mut speck = |cell, colour, strength: u32, glow: u32| {
            let body = memo.table.area_of(cell);
            let strength = strength * brightness / 256;
            let mut area = body;
            if glows && glow > 0 && !body.is_empty() {
                let reach = body.width().div_ceil(2) as i32;
                let wide = Rect { left: body.left - reach, right: body.right + reach, ..body };
                let tall = Rect { top: body.top - reach, bottom: body.bottom + reach, ..body };
                for arm in [wide, tall] {
                    frame.image.tint(arm, colour, strength * glow / 256);
                }
                area = wide.union(tall);
            }
            frame.image.tint(body, colour, strength);
            frame.damage.add(area);
            memo.covered.push(area);
        };
        for mark in &self.marks {
            let left = (mark.tick + MARK_TICKS - state.tick) as u32;
            speck(mark.cell, mark.colour, 220 * left * left / (MARK_TICKS * MARK_TICKS) as u32, 0);
        }
        if self.looks.show_bugs {
            for bug in state.bugs() {
                speck(bug.position, if bug.scout { SCOUT } else { WANDERER }, 256, 96);
            }
        }
    }
}
