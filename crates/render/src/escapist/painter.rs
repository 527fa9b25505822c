//! Follows a chase, and draws its runners over a pond or a painting.

use chase_boids::{Chase, Event, Preset, State};
use raster::colour::BLACK;
use raster::two_d::{Bands, Streak};
use raster::{Canvas, Colour, Frame, Repainter, View};
use sim_kit::Rng;

use super::circles::Circles;
use super::crowd;
use super::life::{Life, MOST_LIGHTS, PadPictures};
use super::looks::{Looks, Paint};
use super::painting::Painting;
use super::play;
use super::pond::{Pond, PondImage};
use super::tips::Tips;
use crate::{Drawable, Look, Painter};

/// Draws a chase.
pub struct EscapistPainter {
    view: View,
    rng: Rng,
    pub(super) backdrop: Backdrop,
    /// In the original look, these are the runners.
    circles: Option<Circles>,
}

pub(super) enum Backdrop {
    Pond(Pond, Life),
    /// The ground of the circles.
    Plain,
    /// A crowd that does not paint has a bare ground.
    Painting(Painting, Tips),
}

/// What a frame keeps from one draw to the next.
struct Memo {
    repainter: Repainter,
    /// It is large, so it is made only for a pond.
    pond_image: Option<(PondImage, PadPictures)>,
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
                Backdrop::Pond(Pond::new(&mut rng), Life::new(&mut rng))
            }
            paint => Backdrop::Painting(Painting::new(paint, view, &mut rng), Tips::new()),
        };
        Self { view, rng, backdrop, circles }
    }

    fn advance(&mut self, chase: &Chase) {
        let Self { view, rng, backdrop, circles } = self;
        let (state, events) = (&chase.state(), chase.events());
        if events.contains(&Event::Refresh) {
            match backdrop {
                Backdrop::Pond(pond, _) => pond.move_on(rng),
                Backdrop::Plain => {}
                Backdrop::Painting(painting, _) => painting.move_on(*view, rng),
            }
            *circles = circles.map(|_| Circles::new(rng));
        }
        match backdrop {
            Backdrop::Pond(pond, life) => {
                pond.advance(rng);
                life.advance(state, events, rng);
            }
            Backdrop::Plain => {}
            Backdrop::Painting(painting, tips) => {
                painting.advance(state, events, *view, rng);
                tips.advance(state, events);
            }
        }
    }

    /// At another size a painting starts again.
    fn resize(&mut self, view: View) {
        let old = std::mem::replace(&mut self.view, view);
        if (old.size(), old.is_coarse()) != (view.size(), view.is_coarse())
            && let Backdrop::Painting(painting, _) = &mut self.backdrop
        {
            painting.restart(view, &mut self.rng);
        }
    }

    fn draw(&self, chase: &Chase, frame: &mut Frame) {
        let (state, view) = (&chase.state(), frame.view());
        frame.with_memo(Memo::new, |frame, memo| {
            let canvas = &mut match &self.backdrop {
                Backdrop::Pond(pond, life) => draw_pond(pond, life, state, frame, memo),
                Backdrop::Plain => {
                    draw_plain(self.circles.map_or(BLACK, Circles::ground), frame, memo)
                }
                Backdrop::Painting(painting, _) if self.circles.is_some() => {
                    catch_up_with(painting, frame, memo)
                }
                Backdrop::Painting(painting, tips) => {
                    let mut canvas = draw_under_tips(painting, state, frame, memo);
                    tips.draw(state, painting, view, &mut canvas);
                    canvas
                }
            };
            self.circles.inspect(|circles| circles.draw(state, view, canvas));
            play::draw(state, view, canvas);
        });
    }
}

fn draw_pond<'a>(
    pond: &Pond,
    life: &Life,
    state: &State<'_>,
    frame: &'a mut Frame,
    Memo { pond_image, repainter, .. }: &'a mut Memo,
) -> Canvas<'a> {
    let view = frame.view();
    let (image, pads) = pond_image
        .get_or_insert_with(|| (PondImage::new(view, MOST_LIGHTS), PadPictures::new(view)));
    let mut canvas = image.draw(pond, state.tick, life.lights(state, view), frame, repainter);
    life.draw(state, (image, pads), view, canvas.reborrow());
    canvas
}

fn draw_plain<'a>(ground: Colour, frame: &'a mut Frame, memo: &'a mut Memo) -> Canvas<'a> {
    if memo.ground.replace(ground) != Some(ground) {
        memo.repainter.outdated().add_all();
    }
    memo.repainter.repaint(frame, |image, area| image.fill(area, ground))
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
    repainter.repaint(frame, |image, area| painting.picture().show(image, area))
}
