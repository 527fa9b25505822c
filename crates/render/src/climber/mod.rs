//! The painter of the climber.
//!
//! Scenery is painted once into layers. Everything in front of it is a list of strokes, made anew
//! for each frame and compared with the last: only where they differ is anything repainted.

mod block;
mod camera;
mod figure;
mod flora;
mod gauges;
mod grid;
mod hills;
mod layer;
mod life;
mod light;
mod noise;
mod relief;
mod rock;
mod rope;
mod scenery;
mod site;
mod sketch;
mod sky;
mod stroke;
mod tones;

use climber_ik::{Event, State};
use glam::Vec2;
use sim_kit::math::ease;
use sim_kit::settings::Colour;

use crate::colour::{BLACK, weight};
use crate::{Frame, Rect};
use camera::{Camera, Lens, SHOTS};
use figure::Outfit;
use gauges::Gauges;
use life::Life;
use scenery::Scenery;
use site::Site;
use sketch::Sketch;

sim_kit::settings! {
    /// How the climber and the crag look.
    pub struct Looks {
        /// Whether the energy and effort gauges show.
        gauges: bool = true;
        /// The colour of the climber's skin.
        skin: Colour = Colour(0xe0a070);
        /// The colour of the shirt.
        shirt: Colour = Colour(0xe8432e);
        /// The colour of the legs above the knee.
        upper_legs: Colour = Colour(0x2c5c94);
        /// The colour of the legs below the knee.
        lower_legs: Colour = Colour(0x2c5c94);
        /// The colour of the shoes.
        shoes: Colour = Colour(0xf5cc2a);
        /// The colour of the chalk bag.
        chalk_bag: Colour = Colour(0xf5b62a);
        /// The colour of the rope.
        rope: Colour = Colour(0x9fe83c);
        /// The colour of the rock; automatic gives each crag its own.
        rock: Option<Colour> = None;
        /// The colour of the holds; automatic is the rock's, worn pale.
        holds: Option<Colour> = None;
        /// The colour of the sky; automatic follows the time of day.
        sky: Option<Colour> = None;
    }
}

/// How long one crag takes to fade out, and the next to fade in.
const FADE_TICKS: f32 = 20.0;

/// More separate areas than usually change in a frame.
const STALE_ROOM: usize = 32;

/// Draws the climber on the crag.
pub struct Painter {
    looks: Looks,
    seed: u64,
    crag: u32,
    crag_began: u64,
    site: Site,
    /// One for each kind of shot, so that a resize finds its camera in place.
    cameras: [Camera; 2],
    life: Life,
    /// The effort, steadied for its gauge.
    effort: f32,
}

/// What a frame shows.
struct Memo {
    crag: u32,
    scenery: Scenery,
    /// The top row and the darkness last drawn.
    drawn: Option<(i32, u32)>,
    /// This frame's sketch and the one before, which trade places.
    sketch: Sketch,
    last_sketch: Sketch,
    /// The areas being repainted.
    stale: Vec<Rect>,
}

impl Painter {
    /// A painter for a climber that has just been made. The seed decides the scenery.
    pub fn new(looks: Looks, seed: u64, state: &State<'_>) -> Self {
        Self {
            site: Site::new(&looks, seed, state.crag, state.holds),
            looks,
            seed,
            crag: state.crag,
            crag_began: state.tick,
            cameras: SHOTS.map(Camera::new),
            life: Life::new(),
            effort: state.effort,
        }
    }

    /// Takes note of a tick.
    pub fn advance(&mut self, state: &State<'_>, events: &[Event]) {
        if state.crag != self.crag {
            *self = Self::new(self.looks.clone(), self.seed, state);
        }
        self.cameras.iter_mut().for_each(|camera| camera.follow(state, self.site.height));
        self.life.advance(state, events);
        self.effort += (state.effort - self.effort) * 0.12;
    }

    /// Brings a frame up to date.
    pub fn draw(&self, state: &State<'_>, frame: &mut Frame) {
        let fresh = |view| {
            let lens = Lens::new(view, &self.site);
            Memo {
                crag: self.crag,
                scenery: Scenery::new(lens, &self.site),
                drawn: None,
                sketch: Sketch::new(lens, &self.site),
                last_sketch: Sketch::new(lens, &self.site),
                stale: Vec::with_capacity(STALE_ROOM),
            }
        };
        frame.with_memo(fresh, |frame, memo| {
            if memo.crag != self.crag {
                *memo = fresh(frame.view());
            }
            self.update(state, frame, memo);
        });
    }

    fn update(&self, state: &State<'_>, frame: &mut Frame, memo: &mut Memo) {
        let Memo { scenery, drawn, sketch, last_sketch, stale, .. } = memo;
        let lens = scenery.lens;
        let camera = &self.cameras[lens.shot];
        let (top_row, darkness) = (lens.top_row(camera), self.darkness(state, lens.view.coarse));
        let gauges = self.looks.gauges.then(|| Gauges::new(lens.view, state.tick));
        std::mem::swap(sketch, last_sketch);
        sketch.clear(top_row);
        self.sketch(state, gauges, sketch);

        if drawn.replace((top_row, darkness)) == Some((top_row, darkness)) {
            sketch.changes(last_sketch).for_each(|area| merge(stale, area));
        } else {
            scenery.look(&self.site, camera);
            stale.push(frame.image.bounds());
        }
        // Text cannot be clipped, so the gauges' names are repainted whole or not at all.
        let names = gauges
            .map_or(Rect::default(), |gauges| gauges.names_area().intersect(frame.image.bounds()));
        if stale.iter().any(|&area| area.overlaps(names)) {
            merge(stale, names);
        }
        for area in stale.drain(..) {
            scenery.paint(&mut frame.image, area);
            sketch.paint(&mut frame.image, area);
            if let Some(gauges) = gauges.filter(|_| area.overlaps(names)) {
                gauges.write_names(frame);
            }
            if darkness > 0 {
                frame.image.tint(area, BLACK, darkness);
            }
            frame.damage.add(area);
        }
    }

    /// In 256ths. A terminal fades in a few steps, since each costs it a screenful.
    fn darkness(&self, state: &State<'_>, coarse: bool) -> u32 {
        let since =
            if state.crag == 0 { FADE_TICKS } else { (state.tick - self.crag_began) as f32 };
        let until = state.ticks_left.map_or(FADE_TICKS, |ticks| ticks as f32);
        let darkness = weight(1.0 - ease(since.min(until) / FADE_TICKS));
        if coarse { darkness / 64 * 64 } else { darkness }
    }

    /// Everything in front of the scenery. On one crag it always has the same number of groups.
    fn sketch(&self, state: &State<'_>, gauges: Option<Gauges>, sketch: &mut Sketch) {
        let (site, life, rope) = (&self.site, &self.life, self.looks.rope.0);
        let figure = life.figure(state);
        life::draw_birds(sketch, site, state.tick - self.crag_began);
        if sketch.is_fine() {
            life.draw_prints(sketch, site);
        }
        sketch.begin_group();
        if site.light.is_night {
            let beam = figure.head + figure.gaze * Vec2::new(22.0, 30.0);
            let on_rock = ease((site.height - 45.0 - beam.y) / 50.0);
            sketch.haze([beam; 2], 32.0, 58.0, 0xffd998, 0.6 * on_rock);
        }
        sketch.begin_shadow();
        figure.cast_shadow(sketch, site.open_side, site.height, life.airborne);
        sketch.begin_group();
        rope::draw_fixed(sketch, site, state, rope);
        sketch.begin_group();
        rope::draw_lead(sketch, site, state, &figure, 1.0 - life.tension, rope);
        sketch.begin_group();
        figure.draw(sketch, &Outfit::of(&self.looks));
        life.draw_dust(sketch, site, state.tick);
        if let Some(gauges) = gauges {
            gauges.draw(sketch, state.energy, self.effort);
        }
    }
}

/// Adds an area to a list in which none overlap, by joining it with those that it does.
fn merge(areas: &mut Vec<Rect>, mut area: Rect) {
    while let Some(index) = areas.iter().position(|&other| area.overlaps(other)) {
        area = area.union(areas.swap_remove(index));
    }
    if !area.is_empty() {
        areas.push(area);
    }
}
