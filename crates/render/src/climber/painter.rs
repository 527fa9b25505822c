//! Follows a run, and brings frames up to date with it.

use climber_ik::{Climber, State};
use glam::Vec2;
use raster::colour::{BLACK, Weight, hex};
use raster::{Canvas, Frame, Repainter, View};
use sim_kit::math::ease;

use super::camera::{Camera, Lens, SHOTS};
use super::figure::Outfit;
use super::gauges::Gauges;
use super::looks::Looks;
use super::motions::{self, Motions};
use super::scenery::Scenery;
use super::site::Site;
use super::sketch::Sketch;
use super::{original, rope};
use crate::{Drawable, Look, Painter};

/// How long one crag takes to fade out, and the next to fade in.
const FADE_TICKS: f32 = 20.0;

/// Draws the climber on the crag.
pub struct ClimberPainter {
    looks: Looks,
    seed: u64,
    crag: u32,
    crag_began: u64,
    site: Site,
    /// How many sites it showed before this one.
    site_number: u64,
    /// One for each kind of shot, so that a resize finds its camera in place.
    cameras: [Camera; 2],
    motions: Motions,
    /// The effort, steadied for its gauge.
    effort: f32,
}

/// What a frame shows.
struct Memo {
    site_number: u64,
    scenery: Scenery,
    /// The top row and the darkness last drawn.
    drawn: Option<(i32, Weight)>,
    sketch: Sketch,
    repainter: Repainter,
}

impl Drawable for Climber {
    type Looks = Looks;
    type Painter = ClimberPainter;
}

impl Painter<Climber> for ClimberPainter {
    fn new(looks: &Looks, climber: &Climber, seed: u64, _view: View) -> Self {
        let state = climber.state();
        let mut painter = Self::at_foot(looks.clone(), seed, &state, 0);
        painter.cameras.iter_mut().for_each(|camera| camera.jump_to(&state, painter.site.height));
        painter
    }

    fn advance(&mut self, climber: &Climber) {
        let state = &climber.state();
        if state.crag != self.crag || state.tick < self.crag_began {
            *self = Self::at_foot(self.looks.clone(), self.seed, state, self.site_number + 1);
        }
        self.cameras.iter_mut().for_each(|camera| camera.follow(state, self.site.height));
        if self.looks.look == Look::Modern {
            self.motions.advance(state, climber.events());
            self.effort += (state.effort - self.effort) * 0.12;
        }
    }

    fn draw(&self, climber: &Climber, frame: &mut Frame) {
        if self.looks.look == Look::Original {
            let Self { looks, seed, site, site_number, cameras, .. } = self;
            let crag =
                original::Crag { looks, seed: *seed, site, site_number: *site_number, cameras };
            return crag.draw(&climber.state(), frame);
        }
        let fresh = |view| {
            let lens = Lens::new(view, &self.site);
            Memo {
                site_number: self.site_number,
                scenery: Scenery::new(lens, &self.site),
                drawn: None,
                sketch: Sketch::new(lens, &self.site),
                repainter: Repainter::new(view),
            }
        };
        frame.with_memo(fresh, |frame, memo| {
            if memo.site_number != self.site_number {
                *memo = fresh(frame.view());
            }
            self.update(&climber.state(), frame, memo);
        });
    }
}

impl ClimberPainter {
    /// With its cameras at the foot of the crag that the climber is on.
    fn at_foot(looks: Looks, seed: u64, state: &State<'_>, site_number: u64) -> Self {
        Self {
            site: Site::new(&looks, seed, state.crag, state.holds),
            site_number,
            looks,
            seed,
            crag: state.crag,
            crag_began: state.tick,
            cameras: SHOTS.map(Camera::new),
            motions: Motions::new(),
            effort: state.effort,
        }
    }

    fn update(&self, state: &State<'_>, frame: &mut Frame, memo: &mut Memo) {
        let Memo { scenery, drawn, sketch, repainter, .. } = memo;
        let lens = scenery.lens;
        let camera = &self.cameras[lens.shot];
        let (top_row, darkness) = (lens.top_row(camera), self.darkness(state, lens.view));
        sketch.begin(top_row);
        self.sketch(state, lens.view, sketch);

        if drawn.replace((top_row, darkness)) == Some((top_row, darkness)) {
            sketch.changes(repainter.outdated());
        } else {
            scenery.look(&self.site, camera);
            repainter.outdated().add_all();
        }
        repainter.repaint(frame, |image, area| {
            scenery.paint(image, area);
            let mut canvas = Canvas::new(image).within(area);
            sketch.paint(&mut canvas);
            if darkness > Weight::NONE {
                canvas.tint(area, BLACK, darkness);
            }
        });
    }

    fn ticks_on_crag(&self, state: &State<'_>) -> u64 {
        state.tick.saturating_sub(self.crag_began)
    }

    /// A terminal fades in a few steps, since each costs it a screenful.
    fn darkness(&self, state: &State<'_>, view: View) -> Weight {
        let since =
            if self.site_number == 0 { FADE_TICKS } else { self.ticks_on_crag(state) as f32 };
        let until = state.ticks_to_next_crag.map_or(FADE_TICKS, |ticks| ticks as f32);
        let darkness = Weight::of(1.0 - ease(since.min(until) / FADE_TICKS));
        if view.is_coarse() { Weight::new(darkness.parts() / 64 * 64) } else { darkness }
    }

    /// Everything in front of the scenery. On one crag it always has the same number of groups.
    fn sketch(&self, state: &State<'_>, view: View, sketch: &mut Sketch) {
        let (site, motions, rope) = (&self.site, &self.motions, self.looks.rope.into());
        let figure = motions.figure(state);
        motions::draw_birds(sketch, site, self.ticks_on_crag(state));
        if sketch.is_fine() {
            motions.draw_prints(sketch, site);
        }
        sketch.begin_group();
        if site.light.is_night {
            let beam = figure.head + figure.gaze * Vec2::new(22.0, 30.0);
            let on_rock = ease((site.height - 45.0 - beam.y) / 50.0);
            sketch.haze([beam; 2], 32.0, 58.0, hex(0xffd998), 0.6 * on_rock);
        }
        sketch.begin_group();
        figure.cast_shadow(sketch, site.open_side, site.height, motions.airborne);
        if state.roped {
            sketch.begin_group();
            rope::draw_fixed(sketch, site, state, rope);
            sketch.begin_group();
            rope::draw_lead(sketch, site, state, &figure, 1.0 - motions.tension, rope);
        }
        sketch.begin_group();
        figure.draw(sketch, &Outfit::of(&self.looks));
        motions.draw_dust(sketch, site, state.tick);
        if self.looks.gauges {
            Gauges::new(view, state.tick).draw(sketch, state.energy, self.effort);
        }
    }
}
