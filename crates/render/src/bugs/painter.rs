use std::sync::Arc;

use glam::Vec2;
use pixel_bugs::{Colony, State};
use raster::colour::Weight;
use raster::{Canvas, Frame, Image, Recent, Repainter, View};

use super::cell_layout::CellLayout;
use super::chart::Chart;
use super::creatures::Herd;
use super::divided_picture::{DividedPicture, cell_of};
use super::looks::Looks;
use super::sheet::{Sheet, Shown, Stage, TILE, Wear};
use super::specks::{Marks, draw_bugs};
use crate::{Drawable, Look, Painter, dissolve};

/// More cells than change in a tick of the default colony.
const USUAL_CHANGES: usize = 4096;
/// The side of the squares that are put back after a speck. It is about a speck's own.
const SPECK_TILE: usize = 4;
/// More cells than this are too small to see the shape of, and too many to smooth.
const MOST_SMOOTHED: u64 = 2_500_000;
/// The steps in which dusk deepens as a picture is eaten. Each is a whole frame's work.
const LATENESSES: u32 = 64;
/// The age of a round by which its picture has come, and its holes have opened.
const SETTLED: u64 = dissolve::TICKS * 5 / 4;

/// Draws what is left of the picture, and the bugs on it.
pub struct BugsPainter {
    looks: Looks,
    seed: u64,
    picture: DividedPicture,
    /// A coming round, and its picture.
    next_picture: Option<(u32, DividedPicture)>,
    /// Counts changes of picture, so that a frame can tell that it shows an old one.
    picture_changes: u64,
    /// The last tick that was noted.
    tick: u64,
    round: u32,
    /// The round whose night it is. That changes only behind a whole picture.
    night_round: u32,
    /// Ticks since the round began, and since it ended with none to follow.
    age: u64,
    blank_for: u64,
    /// How much has been eaten, in steps. It lags when food comes back, so as not to flicker.
    lateness: u32,
    /// The cells that changed in each step.
    changes: Recent<Vec<[u32; 2]>>,
    life: Life,
    chart: Chart,
}

enum Life {
    /// Eaten cells are black squares. So they are in the modern look too, if no bug, birth or
    /// death is shown: that is the colony's cells exactly.
    Cells(Marks),
    Creatures(Wear, Box<Herd>),
}

impl Life {
    fn has_creatures(looks: &Looks, state: &State<'_>) -> bool {
        let Looks { look, show_bugs, show_babies, show_dead, .. } = *looks;
        let has_room = u64::from(state.size[0]) * u64::from(state.size[1]) <= MOST_SMOOTHED;
        look == Look::Modern && has_room && (show_bugs || show_babies || show_dead)
    }

    fn new(looks: &Looks, state: &State<'_>, picture: &DividedPicture) -> Self {
        if Self::has_creatures(looks, state) {
            Self::Creatures(
                Wear::new(state, |cell| picture.is_black_at(cell)),
                Box::new(Herd::new(state)),
            )
        } else {
            Self::Cells(Marks::new())
        }
    }
}

/// What a frame shows.
struct Memo {
    layout: CellLayout,
    shown: Shown,
    repainter: Repainter,
    picture_changes: u64,
    light: Option<Weight>,
    /// The step of `changes` that it shows, if it shows one.
    step: Option<u64>,
}

impl BugsPainter {
    /// A painter for a colony that eats this picture's cells. Later rounds show the same picture,
    /// unless they are given another.
    pub fn with_picture(
        looks: &Looks,
        colony: &Colony,
        seed: u64,
        picture: DividedPicture,
    ) -> Self {
        let state = colony.state();
        Self {
            looks: looks.clone(),
            seed,
            life: Life::new(looks, &state, &picture),
            picture,
            next_picture: None,
            picture_changes: 0,
            tick: state.tick,
            round: state.round,
            night_round: state.round,
            // A round that is under way does not dissolve in again.
            age: SETTLED,
            blank_for: 0,
            lateness: lateness(&state),
            changes: Recent::new(|| Vec::with_capacity(USUAL_CHANGES)),
            chart: Chart::new(),
        }
    }

    /// Goes on with other looks, on frames that have no memo.
    pub fn set_looks(&mut self, looks: &Looks, colony: &Colony) {
        let state = colony.state();
        if Life::has_creatures(looks, &state) != matches!(self.life, Life::Creatures(..)) {
            self.life = Life::new(looks, &state, &self.picture);
            self.picture_changes += 1;
        }
        self.looks = looks.clone();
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

    /// The cell that a view shows at a pixel, or the nearest that it does show.
    pub fn cell_at(&self, view: View, pixel: [f32; 2]) -> [u32; 2] {
        let last = Vec2::from(view.size().map(|side| side as f32 - 0.5));
        let place = self.picture.placement(view).place(Vec2::from(pixel).clamp(Vec2::ZERO, last));
        cell_of(place)
    }

    fn begin_round(&mut self, state: &State<'_>) {
        if let Some((_, picture)) = self.next_picture.take_if(|next| next.0 == state.round) {
            self.picture = picture;
        } else if self.picture.is_from_cells {
            self.picture = DividedPicture::from_cells(state);
        }
        (self.round, self.age) = (state.round, if state.round > 0 { 0 } else { SETTLED });
        self.picture_changes += 1;
        self.life = Life::new(&self.looks, state, &self.picture);
        self.chart = Chart::new();
        self.lateness = 0;
    }

    /// A picture dissolves into the night, and the next one out of it. That one stays whole for a
    /// moment, while the night behind it changes.
    fn stage(&self, state: &State<'_>, view: View) -> Stage {
        let left = ((1.0 - state.fade) * dissolve::TICKS as f32) as u64 / 8 * 8;
        let light = dissolve::weight(dissolve::TICKS.saturating_sub(self.blank_for));
        // A run starts as the picture itself, and with no fireflies to set off it stays so.
        let dusk = dissolve::weight(if self.looks.show_bugs { state.tick / 12 * 12 } else { 0 });
        let holes = dissolve::weight(self.age.saturating_sub(dissolve::TICKS) / 4 * 16);
        // Among few pixels, it takes more of its colour to tell the picture from the night.
        let dusk = if view.is_coarse() { Weight::new(dusk.parts() * 2 / 3) } else { dusk };
        let lateness = Weight::new(self.lateness * 256 / LATENESSES);
        Stage { picture: dissolve::weight(self.age.min(left)), holes, dusk, lateness, light }
    }

    /// The cells that have changed since a frame was drawn, if they are known.
    fn changed_since(
        &self,
        drawn: &mut Option<u64>,
        state: &State<'_>,
    ) -> Option<impl Iterator<Item = [u32; 2]> + use<'_>> {
        let step = (state.tick == self.tick).then(|| self.changes.step());
        let drawn = std::mem::replace(drawn, step).filter(|_| step.is_some())?;
        Some(self.changes.since(drawn)?.flatten().copied())
    }

    fn draw_cells<'a>(
        &self,
        marks: &Marks,
        state: &State<'_>,
        frame: &'a mut Frame,
        memo: &'a mut Memo,
    ) -> Canvas<'a> {
        let Memo { layout, repainter, step, .. } = memo;
        let light = Weight::of(1.0 - state.fade);
        let is_as_light = memo.light.replace(light) == Some(light);
        match self.changed_since(step, state) {
            _ if is_as_light && light == Weight::NONE => {}
            Some(cells) if is_as_light => {
                cells.for_each(|cell| repainter.outdated().add(layout.area_of(cell)))
            }
            _ => repainter.outdated().add_all(),
        }
        let mut canvas =
            repainter.repaint(frame, |image, area| layout.draw(state, light, image, area));
        if light > Weight::NONE {
            marks.draw(layout, light, &mut canvas);
            if self.looks.show_bugs {
                draw_bugs(state, layout, light, &mut canvas);
            }
        }
        canvas
    }

    fn draw_creatures<'a>(
        &self,
        (wear, herd): (&Wear, &Herd),
        state: &State<'_>,
        frame: &'a mut Frame,
        memo: &'a mut Memo,
    ) -> Canvas<'a> {
        let (Memo { layout, shown, repainter, step, .. }, view) = (memo, frame.view());
        let (placement, stage) = (self.picture.placement(view), self.stage(state, view));
        let sheet = Sheet {
            picture: &layout.picture,
            placement,
            wear,
            stage,
            seed: self.seed,
            round: self.night_round,
        };
        let mut canvas =
            shown.repaint((&sheet, state), self.changed_since(step, state), repainter, frame);
        if stage.picture > Weight::NONE {
            let opacity = (2.0 * stage.picture.fraction()).min(1.0);
            herd.draw(state, &self.looks, (placement, view), opacity, &mut canvas);
        }
        canvas
    }

    fn fresh_memo(&self, view: View) -> Memo {
        let tile = if matches!(self.life, Life::Cells(_)) { SPECK_TILE } else { TILE };
        Memo {
            layout: CellLayout::new(&self.picture, view),
            shown: Shown::default(),
            repainter: Repainter::with_tile(view, tile),
            picture_changes: self.picture_changes,
            light: None,
            step: None,
        }
    }
}

fn lateness(state: &State<'_>) -> u32 {
    (state.eaten_fraction * f64::from(LATENESSES)) as u32
}

impl Drawable for Colony {
    type Looks = Looks;
    type Painter = BugsPainter;
}

impl Painter<Colony> for BugsPainter {
    fn new(looks: &Looks, colony: &Colony, seed: u64, _view: View) -> Self {
        Self::with_picture(looks, colony, seed, DividedPicture::from_cells(&colony.state()))
    }

    fn advance(&mut self, colony: &Colony) {
        let state = colony.state();
        let is_new = state.round != self.round || state.tick < self.tick;
        if is_new {
            self.begin_round(&state);
        }
        let bites = state.bites().filter(|_| state.tick == self.tick + 1);
        let (is_tracked, changes) = (bites.is_some(), self.changes.next_step());
        changes.clear();
        changes.extend(bites.into_iter().flatten().chain(state.regrown()));
        match &mut self.life {
            Life::Cells(marks) => marks.advance(&state, &self.looks),
            Life::Creatures(..) if is_new => {}
            Life::Creatures(wear, herd) => {
                wear.advance(&state, is_tracked, |cell| changes.push(cell));
                herd.advance((&state, wear), colony.events(), &self.looks);
            }
        }
        if !is_tracked {
            self.changes.change_all();
        }
        (self.tick, self.age) = (state.tick, self.age + 1);
        if self.round == 0 || (self.age == dissolve::TICKS && state.fade == 0.0) {
            self.night_round = self.round;
        }
        self.blank_for = if state.fade == 1.0 { self.blank_for + 1 } else { 0 };
        self.lateness = self.lateness.clamp(lateness(&state), lateness(&state) + 3);
        self.chart.note(&state);
    }

    fn draw(&self, colony: &Colony, frame: &mut Frame) {
        let (state, view) = (colony.state(), frame.view());
        frame.with_memo(
            |view| self.fresh_memo(view),
            |frame, memo| {
                if memo.picture_changes != self.picture_changes {
                    // The old one goes first, so that the two are never in memory together.
                    let shown = std::mem::take(&mut memo.shown).without_picture();
                    *memo = Memo { shown, ..self.fresh_memo(view) };
                }
                let mut canvas = match &self.life {
                    Life::Cells(marks) => self.draw_cells(marks, &state, frame, memo),
                    Life::Creatures(wear, herd) => {
                        self.draw_creatures((wear, herd), &state, frame, memo)
                    }
                };
                if self.looks.chart && state.fade < 1.0 {
                    self.chart.draw(&state, view, &mut canvas);
                }
            },
        );
    }
}
