//! The life of a painting: it is worked on for a while, then wiped away for the next.

use chase_boids::{Event, State};
use glam::Vec2;
use sim_kit::{Rng, TICKS_PER_SECOND};

use super::canvas::{Canvas, Ground};
use super::palette::{Palette, Tones};
use super::styles::{Brush, Easel, Paint, Scheme, Style};
use super::{scale, unit};
use crate::View;

/// How long a painting is worked on.
pub(super) const LIFE: u32 = 130 * TICKS_PER_SECOND;
/// How long the wipe before the next one takes.
pub(super) const WIPE: u32 = 3 * TICKS_PER_SECOND;
/// The share of the height that the wipe's soft edge takes up.
const WIPE_EDGE: f32 = 0.12;
/// Of a crowd, only this many paint.
const MOST_BRUSHES: usize = 40;

pub(super) struct Painting {
    /// What was asked for, and the style that it came to this time.
    asked: Paint,
    chosen: Paint,
    pub(super) scheme: Scheme,
    style: Option<Box<dyn Style>>,
    ground: Ground,
    /// Ticks left of the wipe that clears the canvas for this painting.
    wipe: u32,
    age: u32,
}

impl Painting {
    pub(super) fn first(asked: Paint, view: View, canvas: &mut Canvas, rng: &mut Rng) -> Self {
        let mut painting = Self::after(None, asked, view, rng);
        painting.clear(canvas);
        painting
    }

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
        let (style, ground) = (chosen.start(&scheme, rng), scheme.ground());
        Self { asked, chosen, scheme, style, ground, wipe: WIPE, age: 0 }
    }

    /// Starts the next painting at once.
    pub(super) fn replace(&mut self, view: View, canvas: &mut Canvas, rng: &mut Rng) {
        *self = Self::after(Some(self), self.asked, view, rng);
        self.clear(canvas);
    }

    /// Starts the same painting again, on a canvas of another size.
    pub(super) fn restart(&mut self, view: View, canvas: &mut Canvas, rng: &mut Rng) {
        (self.scheme.size, self.scheme.unit) = (canvas.size(), unit(view));
        (self.style, self.age) = (self.chosen.start(&self.scheme, rng), 0);
        self.clear(canvas);
    }

    fn clear(&mut self, canvas: &mut Canvas) {
        canvas.prime(self.ground, 0..i32::MAX, |_| 1.0);
        self.wipe = 0;
    }

    /// Whether there is a picture, or only a ground.
    pub(super) fn is_on(&self) -> bool {
        self.style.is_some()
    }

    pub(super) fn advance(
        &mut self,
        state: &State<'_>,
        events: &[Event],
        view: View,
        canvas: &mut Canvas,
        rng: &mut Rng,
    ) {
        let Some(style) = &mut self.style else { return };
        if self.wipe > 0 {
            return self.wipe_on(canvas);
        }
        let scale = scale(state, view);
        let brush = |index: usize| {
            let runner = &state.runners[index];
            let (at, motion) = (Vec2::new(runner.x, runner.y), Vec2::new(runner.vx, runner.vy));
            Brush { at: at * scale, motion: motion * scale }
        };
        let count = state.runners.len().min(MOST_BRUSHES);
        let brushes: [_; MOST_BRUSHES] = std::array::from_fn(|index| brush(index % count));
        let progress = self.age as f32 / LIFE as f32;
        let mut easel = Easel {
            canvas,
            rng,
            scheme: &self.scheme,
            brushes: &brushes[..count],
            age: self.age,
            progress,
        };
        style.paint(&mut easel);
        for event in events {
            if let Event::Catch { escapist, .. } = *event {
                style.mark_catch(brush(escapist).at, &mut easel);
            }
        }
        self.age += 1;
        if self.age == LIFE {
            *self = Self::after(Some(self), self.asked, view, rng);
        }
    }

    /// A soft edge runs down the canvas, so that few rows change at a time.
    fn wipe_on(&mut self, canvas: &mut Canvas) {
        let (height, edge) = (canvas.size().y, canvas.size().y * WIPE_EDGE);
        let stride = (height + edge + 1.0) / WIPE as f32;
        let clean_until = |ticks_left: u32| (WIPE - ticks_left) as f32 * stride - edge;
        let (was_clean, is_clean) = (clean_until(self.wipe), clean_until(self.wipe - 1));
        self.wipe -= 1;
        // Taking one part in as many as it has ticks left fades a row evenly.
        let strength = |y: f32| if y < is_clean { 1.0 } else { stride / (y - was_clean) };
        canvas.prime(self.ground, was_clean as i32..(is_clean + edge) as i32 + 1, strength);
    }
}
