//! The life of a painting: it is worked on for a while, then dissolves into the next.

use chase_boids::{Event, State};
use glam::Vec2;
use raster::colour::Weight;
use raster::{Canvas, Damage, Image, Recent, View};
use sim_kit::{Rng, TICKS_PER_SECOND};

use super::geometry::{scale, unit};
use super::looks::Paint;
use super::palette::Palette;
use super::styles::{Brush, PaintContext, Scheme, ShadeMap, Style};
use crate::dissolve::{self, Dissolve};

/// How long a painting is worked on.
pub(super) const LIFE: u32 = 130 * TICKS_PER_SECOND;
/// Of a crowd, only this many paint.
const MOST_BRUSHES: usize = 40;

pub(super) struct Painting {
    pub(super) image: Image,
    /// The painting before, while it dissolves.
    leaving: Option<Image>,
    /// Where the image changed in each of the last few ticks.
    pub(super) changes: Recent<Damage>,
    asked: Paint,
    pub(super) work: Work,
}

/// One picture.
pub(super) struct Work {
    /// The style that what was asked for came to this time.
    chosen: Paint,
    pub(super) scheme: Scheme,
    style: Option<Box<dyn Style>>,
    age: u32,
}

impl Work {
    fn after(last: Option<&Self>, asked: Paint, view: View, rng: &mut Rng) -> Self {
        let chosen = asked.choose(last.map(|last| last.chosen), rng);
        let scheme = Scheme {
            palette: Palette::pick(last.map(|last| &last.scheme.palette), rng),
            shades: ShadeMap::new(rng),
            // Never twice in a row, so that no pixel stays bright.
            on_paper: chosen.suits_paper() && !last.is_some_and(|last| last.scheme.on_paper),
            size: Vec2::new(view.width as f32, view.height as f32),
            unit: unit(view),
            coarse: view.is_coarse(),
        };
        Self { chosen, style: chosen.start(&scheme, rng), scheme, age: 0 }
    }
}

impl Painting {
    pub(super) fn new(asked: Paint, view: View, rng: &mut Rng) -> Self {
        let image = Image::new(view.width, view.height);
        let changes = Recent::new(|| Damage::new(view.width, view.height));
        let mut painting = Self {
            image,
            leaving: None,
            changes,
            asked,
            work: Work::after(None, asked, view, rng),
        };
        painting.clear();
        painting
    }

    /// Starts the next painting.
    pub(super) fn move_on(&mut self, view: View, rng: &mut Rng) {
        let mut shown = Image::new(view.width, view.height);
        self.picture().show(&mut shown, self.image.bounds());
        self.leaving = Some(shown);
        self.work = Work::after(Some(&self.work), self.asked, view, rng);
        self.clear();
    }

    /// Starts the same painting again, at another size.
    pub(super) fn restart(&mut self, view: View, rng: &mut Rng) {
        (self.image, self.leaving) = (Image::new(view.width, view.height), None);
        self.changes.renew(|| Damage::new(view.width, view.height));
        let work = &mut self.work;
        work.scheme.size = Vec2::new(view.width as f32, view.height as f32);
        (work.scheme.unit, work.scheme.coarse) = (unit(view), view.is_coarse());
        (work.style, work.age) = (work.chosen.start(&work.scheme, rng), 0);
        self.clear();
    }

    fn clear(&mut self) {
        self.work.scheme.ground().draw(&mut self.image);
        self.changes.change_all();
    }

    pub(super) fn picture(&self) -> Dissolve<'_> {
        let weight = dissolve::weight(self.work.age.into());
        Dissolve { from: self.leaving.as_ref(), to: &self.image, weight }
    }

    pub(super) fn palette(&self) -> Palette {
        self.work.scheme.palette
    }

    /// Whether there is a picture, or only a ground.
    pub(super) fn is_on(&self) -> bool {
        self.work.style.is_some()
    }

    pub(super) fn advance(
        &mut self,
        state: &State<'_>,
        events: &[Event],
        view: View,
        rng: &mut Rng,
    ) {
        self.paint(state, events, view, rng);
        let before = self.picture().weight;
        self.work.age = self.work.age.saturating_add(1);
        if self.leaving.is_some() && self.picture().weight != before {
            self.changes.change_all();
            self.leaving.take_if(|_| dissolve::weight(self.work.age.into()) == Weight::FULL);
        }
        if self.is_on() && self.work.age == LIFE {
            self.move_on(view, rng);
        }
    }

    fn paint(&mut self, state: &State<'_>, events: &[Event], view: View, rng: &mut Rng) {
        let Self { image, changes, work, .. } = self;
        let changed = changes.next_step();
        changed.clear();
        let Some(style) = &mut work.style else { return };
        let canvas = Canvas::new(image).noting(changed);
        let scale = scale(state, view);
        let brush = |index: usize| {
            let runner = &state.runners[index];
            let (at, motion) = (Vec2::from(runner.position), Vec2::from(runner.velocity));
            Brush { at: at * scale, motion: motion * scale }
        };
        let count = state.runners.len().min(MOST_BRUSHES);
        let brushes: [_; MOST_BRUSHES] = std::array::from_fn(|index| brush(index % count));
        let progress = work.age as f32 / LIFE as f32;
        let mut context = PaintContext {
            canvas,
            rng,
            scheme: &work.scheme,
            brushes: &brushes[..count],
            age: work.age,
            progress,
        };
        style.paint(&mut context);
        for event in events {
            if let Event::Catch { escapist, .. } = *event {
                style.mark_catch(brush(escapist).at, &mut context);
            }
        }
    }
}
