use std::sync::Arc;

use pixel_bugs::{Colony, State};
use raster::colour::{BLACK, Weight};
use raster::{Frame, Image, Recent, Repainter, View};

use super::cell_layout::CellLayout;
use super::chart::Chart;
use super::divided_picture::DividedPicture;
use super::looks::Looks;
use super::specks::{Marks, draw_bugs};
use crate::{Drawable, Look, Painter};

/// More cells than the default colony eats in a tick.
const USUAL_BITES: usize = 512;
const DAWN_TICKS: u64 = 45;
/// The side of the squares that are put back after a speck. It is about a speck's own.
const SPECK_TILE: usize = 4;

/// Draws what is left of the picture, and the bugs on it.
pub struct BugsPainter {
    looks: Looks,
    picture: DividedPicture,
    /// A coming round, and its picture.
    next_picture: Option<(u32, DividedPicture)>,
    /// Counts changes of picture, so that a frame can tell that it shows an old one.
    picture_changes: u64,
    /// The last tick that was noted.
    tick: u64,
    round: u32,
    round_began: u64,
    /// The cells that were eaten in each step.
    bites: Recent<Vec<[u32; 2]>>,
    marks: Marks,
    chart: Chart,
}

/// What a frame shows.
struct Memo {
    layout: CellLayout,
    repainter: Repainter,
    picture_changes: u64,
    brightness: Weight,
    /// The step of `bites` that it shows, if it shows one.
    step: Option<u64>,
}

impl BugsPainter {
    /// A painter for a colony that eats this picture's cells. Later rounds show the same picture,
    /// unless they are given another.
    pub fn with_picture(looks: &Looks, colony: &Colony, picture: DividedPicture) -> Self {
        let State { tick, round, .. } = colony.state();
        Self {
            looks: looks.clone(),
            picture,
            next_picture: None,
            picture_changes: 0,
            tick,
            round,
            // A round that is under way does not dawn again.
            round_began: tick.saturating_sub(DAWN_TICKS),
            bites: Recent::new(|| Vec::with_capacity(USUAL_BITES)),
            marks: Marks::new(),
            chart: Chart::new(),
        }
    }

    /// Gives a coming round its picture.
    pub fn set_next_picture(&mut self, round: u32, picture: DividedPicture) {
        self.next_picture = Some((round, picture));
    }

    /// The size at which the picture is wanted, if it would be blurred in this view.
    pub fn sharper_size(&self, view: View) -> Option<[u32; 2]> {
        self.picture.sharper_size(view)
    }

    /// Replaces the picture with a larger copy of itself.
    pub fn sharpen(&mut self, image: Arc<Image>) {
        self.picture.sharpen(image);
        self.picture_changes += 1;
    }

    fn begin_round(&mut self, state: &State<'_>) {
        if let Some((_, picture)) = self.next_picture.take_if(|next| next.0 == state.round) {
            self.picture = picture;
        } else if self.picture.is_from_cells {
            self.picture = DividedPicture::from_cells(state);
        }
        (self.round, self.round_began) = (state.round, state.tick);
        self.picture_changes += 1;
        self.marks.clear();
        self.chart = Chart::new();
    }

    /// A new round dawns, unless the picture is to be shown exactly.
    fn brightness(&self, state: &State<'_>) -> Weight {
        let Looks { look, show_bugs, show_babies, show_dead, .. } = self.looks;
        let dawns =
            look == Look::Modern && state.round > 0 && (show_bugs || show_babies || show_dead);
        let age = state.tick.abs_diff(self.round_began);
        let dawn = if dawns { age as f32 / DAWN_TICKS as f32 } else { 1.0 };
        Weight::of(dawn.min(1.0 - state.fade))
    }

    /// Blacks out the cells eaten since a frame was drawn, or else marks all of it as outdated.
    fn catch_up(&self, state: &State<'_>, brightness: Weight, frame: &mut Frame, memo: &mut Memo) {
        let step = (state.tick == self.tick).then(|| self.bites.step());
        let drawn = std::mem::replace(&mut memo.step, step).filter(|_| step.is_some());
        let is_as_bright = std::mem::replace(&mut memo.brightness, brightness) == brightness;
        match drawn.and_then(|drawn| self.bites.since(drawn)) {
            Some(bites) if is_as_bright => {
                let mut canvas = frame.canvas();
                bites.flatten().for_each(|&cell| canvas.fill(memo.layout.area_of(cell), BLACK));
            }
            None if is_as_bright && brightness == Weight::NONE => {}
            _ => memo.repainter.outdated().add_all(),
        }
    }
}

impl Drawable for Colony {
    type Looks = Looks;
    type Painter = BugsPainter;
}

impl Painter<Colony> for BugsPainter {
    fn new(looks: &Looks, colony: &Colony, _seed: u64, _view: View) -> Self {
        Self::with_picture(looks, colony, DividedPicture::from_cells(&colony.state()))
    }

    fn advance(&mut self, colony: &Colony) {
        let state = colony.state();
        if state.round != self.round || state.tick < self.tick {
            self.begin_round(&state);
        }
        match state.bites().filter(|_| state.tick == self.tick + 1) {
            Some(cells) => {
                let bites = self.bites.next_step();
                bites.clear();
                bites.extend(cells);
            }
            None => self.bites.change_all(),
        }
        self.tick = state.tick;
        self.marks.advance(&state, &self.looks);
        self.chart.note(&state);
    }

    fn draw(&self, colony: &Colony, frame: &mut Frame) {
        let (state, view) = (colony.state(), frame.view());
        let fresh = |view| Memo {
            layout: CellLayout::new(&self.picture, view),
            repainter: Repainter::with_tile(view, SPECK_TILE),
            picture_changes: self.picture_changes,
            brightness: Weight::NONE,
            step: None,
        };
        frame.with_memo(fresh, |frame, memo| {
            if memo.picture_changes != self.picture_changes {
                *memo = fresh(view);
            }
            let brightness = self.brightness(&state);
            self.catch_up(&state, brightness, frame, memo);
            let Memo { layout, repainter, .. } = memo;
            let canvas = &mut repainter
                .repaint(frame, |image, area| layout.draw(&state, brightness, image, area));
            if brightness == Weight::NONE {
                return;
            }
            self.marks.draw(state.tick, self.looks.look, layout, brightness, canvas);
            if self.looks.show_bugs {
                draw_bugs(&state, self.looks.look, layout, brightness, view, canvas);
            }
            if self.looks.chart {
                self.chart.draw(&state, view, canvas);
            }
        });
    }
}
