//! The life of a painting: it is worked on for a while, then wiped away for the next.

use chase_boids::{Event, State};
use glam::Vec2;
use sim_kit::{Rng, TICKS_PER_SECOND};

use super::canvas::Canvas;
use super::palette::{Palette, Tones};
use super::styles::{Brush, Easel, Paint, Scheme, Style};
use super::{scale, unit};
use crate::{Image, View};

/// How long a painting is worked on.
pub(super) const LIFE: u32 = 130 * TICKS_PER_SECOND;
/// How long the wipe before the next one takes.
pub(super) const WIPE: u32 = 3 * TICKS_PER_SECOND;
/// The share of the height that the wipe's soft edge takes up.
const WIPE_EDGE: f32 = 0.12;
/// Of a crowd, only this many paint.
const MOST_BRUSHES: usize = 40;

pub(super) struct Painting {
    pub(super) canvas: Canvas,
    asked: Paint,
    pub(super) work: Work,
}

/// One picture.
pub(super) struct Work {
    /// The style that what was asked for came to this time.
    chosen: Paint,
    pub(super) scheme: Scheme,
    style: Option<Box<dyn Style>>,
    /// Ticks left of the wipe that clears the canvas for it.
    wipe: u32,
    age: u32,
}

impl Work {
    fn after(last: Option<&Self>, asked: Paint, view: View, rng: &mut Rng) -> Self {
        let chosen = asked.choose(last.map(|last| last.chosen), rng);
        let scheme = Scheme {
            palette: Palette::pick(last.map(|last| &last.scheme.palette), rng),
            tones: Tones::new(rng),
            // Never twice in a row, so that no pixel stays bright.
            on_paper: chosen.suits_paper() && !last.is_some_and(|last| last.scheme.on_paper),
            size: Vec2::new(view.width as f32, view.height as f32),
            unit: unit(view),
            coarse: view.coarse,
        };
        Self { chosen, style: chosen.start(&scheme, rng), scheme, wipe: WIPE, age: 0 }
    }
}

impl Painting {
    pub(super) fn new(asked: Paint, view: View, rng: &mut Rng) -> Self {
        let canvas = Canvas::new(Image::new(view.width, view.height), 1);
        let mut painting = Self { canvas, asked, work: Work::after(None, asked, view, rng) };
        painting.clear();
        painting
    }

    /// Starts the next painting at once.
    pub(super) fn replace(&mut self, view: View, rng: &mut Rng) {
        self.work = Work::after(Some(&self.work), self.asked, view, rng);
        self.canvas.next_version();
        self.clear();
    }

    /// Starts the same painting again, on a canvas of another size.
    pub(super) fn restart(&mut self, view: View, rng: &mut Rng) {
        self.canvas = Canvas::new(Image::new(view.width, view.height), self.canvas.version() + 1);
        let work = &mut self.work;
        (work.scheme.size, work.scheme.unit) = (self.canvas.size(), unit(view));
        (work.style, work.age) = (work.chosen.start(&work.scheme, rng), 0);
        self.clear();
    }

    fn clear(&mut self) {
        self.canvas.prime(self.work.scheme.ground(), 0..i32::MAX, |_| 1.0);
        self.work.wipe = 0;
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
        let Self { canvas, work, .. } = self;
        canvas.next_version();
        let Some(style) = &mut work.style else { return };
        if work.wipe > 0 {
            return self.wipe_on();
        }
        let scale = scale(state, view);
        let brush = |index: usize| {
            let runner = &state.runners[index];
            let (at, motion) = (Vec2::from(runner.position), Vec2::from(runner.velocity));
            Brush { at: at * scale, motion: motion * scale }
        };
        let count = state.runners.len().min(MOST_BRUSHES);
        let brushes: [_; MOST_BRUSHES] = std::array::from_fn(|index| brush(index % count));
        let progress = work.age as f32 / LIFE as f32;
        let mut easel = Easel {
            canvas,
            rng,
            scheme: &work.scheme,
            brushes: &brushes[..count],
            age: work.age,
            progress,
        };
        style.paint(&mut easel);
        for event in events {
            if let Event::Catch { escapist, .. } = *event {
                style.mark_catch(brush(escapist).at, &mut easel);
            }
        }
        work.age += 1;
        if work.age == LIFE {
            *work = Work::after(Some(work), self.asked, view, rng);
        }
    }

    /// A soft edge runs down the canvas, so that few rows change at a time.
    fn wipe_on(&mut self) {
        let Self { canvas, work, .. } = self;
        let (height, edge) = (canvas.size().y, canvas.size().y * WIPE_EDGE);
        let stride = (height + edge + 1.0) / WIPE as f32;
        let clean_until = |ticks_left: u32| (WIPE - ticks_left) as f32 * stride - edge;
        let (was_clean, is_clean) = (clean_until(work.wipe), clean_until(work.wipe - 1));
        work.wipe -= 1;
        // Taking one part in as many as it has ticks left fades a row evenly.
        let strength = |y: f32| if y < is_clean { 1.0 } else { stride / (y - was_clean) };
        canvas.prime(
            work.scheme.ground(),
            was_clean as i32..(is_clean + edge) as i32 + 1,
            strength,
        );
    }
}
