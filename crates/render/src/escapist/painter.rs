//! Follows a chase, and draws its runners over a pond or a painting.

use chase_boids::{Chase, Event, Preset, State};
use raster::two_d::{Bands, Streak};
use raster::{Canvas, Colour, Frame, Repainter, View};
use sim_kit::Rng;

use super::circles::Circles;
use super::crowd;
use super::looks::{Looks, Paint};
use super::painting::Painting;
use super::pond::{Cover, Pond, PondImage};
use super::runner_shapes::RunnerShapes;
use super::runners::{MOST_LIGHTS, Runners};
use crate::{Drawable, Look, Painter};

/// Draws a chase.
pub struct EscapistPainter {
    view: View,
    rng: Rng,
    pub(super) backdrop: Backdrop,
    pub(super) runners: Runners,
    /// In the original look, these stand in for `runners`.
    circles: Option<Circles>,
}

pub(super) enum Backdrop {
    Pond(Pond),
    /// The ground of the circles.
    Plain,
    /// A crowd that does not paint has a bare ground.
    Painting(Painting),
}

/// What a frame keeps from one draw to the next.
struct Memo {
    repainter: Repainter,
    /// It is large, so it is made only for a pond.
    pond_image: Option<PondImage>,
    /// The step of the painting that the frame shows.
    painting_step: u64,
    crowd_bands: Bands<Streak>,
    /// The plain ground that the frame shows.
    ground: Option<Colour>,
}

impl Memo {
    fn new(view: View) -> Self {
        Self {
            repainter: Repainter::new(view),
            pond_image: None,
            painting_step: 0,
            crowd_bands: Bands::default(),
            ground: None,
        }
    }
}

impl Drawable for Chase {
    type Looks = Looks;
    type Painter = EscapistPainter;
}

impl Painter<Chase> for EscapistPainter {
    fn new(looks: &Looks, chase: &Chase, seed: u64, view: View) -> Self {
        let usual = if chase.state().preset == Preset::Deluxe { Paint::Random } else { Paint::Off };
        let mut rng = Rng::new(seed, 1);
        let circles = (looks.look == Look::Original).then(|| Circles::new(&mut rng));
        let backdrop = match looks.paint.unwrap_or(usual) {
            Paint::Off if circles.is_some() => Backdrop::Plain,
            Paint::Off if !crowd::is_crowd(&chase.state()) => {
                Backdrop::Pond(Pond::new(None, &mut rng))
            }
            paint => Backdrop::Painting(Painting::new(paint, view, &mut rng)),
        };
        Self { view, rng, backdrop, runners: Runners::new(), circles }
    }

    fn advance(&mut self, chase: &Chase) {
        let Self { view, rng, backdrop, runners, circles } = self;
        let (state, events) = (&chase.state(), chase.events());
        if events.contains(&Event::Refresh) {
            match backdrop {
                Backdrop::Pond(pond) => pond.replace(rng),
                Backdrop::Plain => {}
                Backdrop::Painting(painting) => painting.replace(*view, rng),
            }
            runners.forget();
            *circles = circles.map(|_| Circles::new(rng));
        }
        if circles.is_none() {
            runners.advance(state, events);
        }
        match backdrop {
            Backdrop::Pond(pond) => {
                pond.advance(rng);
                runners.swim(state, events, rng);
            }
            Backdrop::Plain => {}
            Backdrop::Painting(painting) => painting.advance(state, events, *view, rng),
        }
    }

    /// At another size a painting starts again.
    fn resize(&mut self, view: View) {
        let old = std::mem::replace(&mut self.view, view);
        if (old.size(), old.is_coarse()) != (view.size(), view.is_coarse()) {
            if let Backdrop::Painting(painting) = &mut self.backdrop {
                painting.restart(view, &mut self.rng);
            }
            self.runners.forget();
        }
    }

    fn draw(&self, chase: &Chase, frame: &mut Frame) {
        let state = &chase.state();
        frame.with_memo(Memo::new, |frame, memo| match &self.backdrop {
            Backdrop::Pond(pond) => self.draw_pond(pond, state, frame, memo),
            Backdrop::Plain => self.draw_plain(state, frame, memo),
            Backdrop::Painting(painting) => self.draw_painting(painting, state, frame, memo),
        });
    }
}

impl EscapistPainter {
    fn draw_pond(&self, pond: &Pond, state: &State<'_>, frame: &mut Frame, memo: &mut Memo) {
        let (view, palette) = (frame.view(), pond.palette());
        let image = memo.pond_image.get_or_insert_with(|| PondImage::new(view, MOST_LIGHTS));
        let lights = self.runners.lights(state, &palette, view);
        let canvas = image.draw(pond, state.tick, lights, frame, &mut memo.repainter);
        let mut shapes = RunnerShapes::new(canvas, view, image.cover(), palette, state);
        self.runners.draw_swimming(state, &mut shapes);
    }

    fn draw_plain(&self, state: &State<'_>, frame: &mut Frame, memo: &mut Memo) {
        let Some(circles) = self.circles else { return };
        let (view, ground) = (frame.view(), circles.ground());
        if memo.ground.replace(ground) != Some(ground) {
            memo.repainter.outdated().add_all();
        }
        let mut canvas = memo.repainter.repaint(frame, |image, area| image.fill(area, ground));
        circles.draw(state, view, &mut canvas);
    }

    fn draw_painting(
        &self,
        painting: &Painting,
        state: &State<'_>,
        frame: &mut Frame,
        memo: &mut Memo,
    ) {
        let view = frame.view();
        if let Some(circles) = self.circles {
            return circles.draw(state, view, &mut catch_up_with(painting, frame, memo));
        }
        let canvas = draw_under_tips(painting, state, frame, memo);
        let mut shapes =
            RunnerShapes::new(canvas, view, Cover::default(), painting.palette(), state);
        self.runners.draw_on_painting(state, painting.is_on(), &mut shapes);
    }
}

/// Draws a painting, with the crowd if there is one, and gives a canvas for what goes over them.
fn draw_under_tips<'a>(
    painting: &Painting,
    state: &State<'_>,
    frame: &'a mut Frame,
    memo: &'a mut Memo,
) -> Canvas<'a> {
    if crowd::is_crowd(state) {
        // A crowd is everywhere, so it is not worth noting where each runner was.
        memo.repainter.outdated().add_all();
        crowd::draw(state, painting, frame, &mut memo.crowd_bands);
        return frame.canvas();
    }
    catch_up_with(painting, frame, memo)
}

/// Draws what has changed in a painting, and gives a canvas for what goes over it.
fn catch_up_with<'a>(
    painting: &Painting,
    frame: &'a mut Frame,
    Memo { repainter, painting_step, .. }: &'a mut Memo,
) -> Canvas<'a> {
    match painting.changes.since(*painting_step) {
        Some(changes) => changes.for_each(|change| repainter.outdated().merge(change)),
        None => repainter.outdated().add_all(),
    }
    *painting_step = painting.changes.step();
    repainter.repaint(frame, |image, area| image.copy_from(&painting.image, area))
}
