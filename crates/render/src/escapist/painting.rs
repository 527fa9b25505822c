//! The life of a painting: it is worked on for a while, then wiped away for the next.

use chase_boids::{Event, State};
use glam::Vec2;
use raster::{Canvas, Damage, Image, Recent, View};
use sim_kit::{Rng, TICKS_PER_SECOND};

use super::geometry::{scale, unit};
use super::looks::Paint;
use super::palette::Palette;
use super::styles::{Brush, PaintContext, Scheme, ShadeMap, Style};

/// How long a painting is worked on.
pub(super) const LIFE: u32 = 130 * TICKS_PER_SECOND;
/// How long the wipe before the next one takes.
pub(super) const WIPE: u32 = 3 * TICKS_PER_SECOND;
/// The share of the height that the wipe's soft edge takes up.
const WIPE_EDGE: f32 = 0.12;
/// Of a crowd, only this many paint.
const MOST_BRUSHES: usize = 40;

pub(super) struct Painting {
    pub(super) image: Image,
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
    /// Ticks left of the wipe that clears the image for it.
    wipe: u32,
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
        Self { chosen, style: chosen.start(&scheme, rng), scheme, wipe: WIPE, age: 0 }
    }

    /// A soft edge runs down the canvas, so that few rows change at a time.
    fn wipe_on(&mut self, canvas: &mut Canvas<'_>) {
        let (height, edge) = (self.scheme.size.y, self.scheme.size.y * WIPE_EDGE);
        let stride = (height + edge + 1.0) / WIPE as f32;
        let clean_until = |ticks_left: u32| (WIPE - ticks_left) as f32 * stride - edge;
        let (was_clean, is_clean) = (clean_until(self.wipe), clean_until(self.wipe - 1));
        self.wipe -= 1;
        // Taking one part in as many as it has ticks left fades a row evenly.
        let strength = |y: f32| if y < is_clean { 1.0 } else { stride / (y - was_clean) };
        self.scheme.ground().draw(canvas, was_clean as i32..(is_clean + edge) as i32 + 1, strength);
    }
}

impl Painting {
    pub(super) fn new(asked: Paint, view: View, rng: &mut Rng) -> Self {
        let image = Image::new(view.width, view.height);
        let changes = Recent::new(|| Damage::new(view.width, view.height));
        let mut painting =
            Self { image, changes, asked, work: Work::after(None, asked, view, rng) };
        painting.clear();
        painting
    }

    /// Starts the next painting at once.
    pub(super) fn replace(&mut self, view: View, rng: &mut Rng) {
        self.work = Work::after(Some(&self.work), self.asked, view, rng);
        self.clear();
    }

    /// Starts the same painting again, at another size.
    pub(super) fn restart(&mut self, view: View, rng: &mut Rng) {
        self.image = Image::new(view.width, view.height);
        self.changes.renew(|| Damage::new(view.width, view.height));
        let work = &mut self.work;
        work.scheme.size = Vec2::new(view.width as f32, view.height as f32);
        (work.scheme.unit, work.scheme.coarse) = (unit(view), view.is_coarse());
        (work.style, work.age) = (work.chosen.start(&work.scheme, rng), 0);
        self.clear();
    }

    fn clear(&mut self) {
        self.work.scheme.ground().draw(&mut Canvas::new(&mut self.image), 0..i32::MAX, |_| 1.0);
        self.changes.change_all();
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
        let Self { image, changes, work, .. } = self;
        let Some(style) = &mut work.style else { return };
        let changed = changes.next_step();
        changed.clear();
        let mut canvas = Canvas::new(image).noting(changed);
        if work.wipe > 0 {
            return work.wipe_on(&mut canvas);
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
        work.age += 1;
        if work.age == LIFE {
            *work = Work::after(Some(work), self.asked, view, rng);
        }
    }
}
