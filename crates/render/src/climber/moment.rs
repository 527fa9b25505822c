//! All that one picture shows. A copy of it is a still, for the next picture to dissolve from.

use climber_ik::{Event, Gesture, Phase, State};
use glam::Vec2;
use raster::View;
use raster::colour::{from_tone, hex, mix};
use sim_kit::math::ease;

use super::camera::{Camera, Lens, SHOTS};
use super::dress::{self, Clothes};
use super::gauges::Gauges;
use super::looks::Looks;
use super::motions::Motions;
use super::rope::Rope;
use super::site::Site;
use super::sketch::Sketch;
use crate::daylight::LAMPLIGHT;
use crate::people::Silhouette;

/// The wide shot begins once the first cheer has been seen, and no sooner than this before the
/// next crag.
const CHEER_TICKS: u32 = 60;
const WIDE_TICKS: u32 = 640;

#[derive(Clone)]
pub(super) struct Moment {
    pub site: Site,
    /// One for each kind of shot, so that a resize finds its camera in place.
    pub cameras: [Camera; 2],
    pub is_wide: bool,
    /// Raised whenever the scenery has to be painted anew.
    pub scenery_number: u64,
    pub crag: u32,
    pub crag_began: u64,
    pub tick: u64,
    motions: Motions,
    rope: Option<Rope>,
    celebrated: u32,
    /// The energy, and the effort steadied for its gauge.
    levels: [f32; 2],
}

impl Moment {
    /// With its cameras at the foot of the crag that the climber is on.
    pub(super) fn at_foot(
        looks: &Looks,
        seed: u64,
        state: &State<'_>,
        scenery_number: u64,
    ) -> Self {
        let mut rope = state.roped.then(Rope::new);
        rope.iter_mut().for_each(|rope| rope.follow(state, false));
        Self {
            site: Site::new(looks, seed, state),
            cameras: SHOTS.map(Camera::new),
            is_wide: false,
            scenery_number,
            crag: state.crag,
            crag_began: state.tick,
            tick: state.tick,
            motions: Motions::new(state),
            rope,
            celebrated: 0,
            levels: [state.energy, state.effort],
        }
    }

    pub(super) fn advance(&mut self, state: &State<'_>, events: &[Event]) {
        self.tick = state.tick;
        self.cameras.iter_mut().for_each(|camera| camera.follow(state, self.site.height));
        let is_dropping = state.joints.pelvis[1] < self.motions.figure.pelvis.y - 1.0;
        self.rope.iter_mut().for_each(|rope| rope.follow(state, is_dropping));
        self.motions.advance(state, events, self.site.open_side);
        self.celebrated += u32::from(state.gesture == Some(Gesture::Celebrating));
        self.levels = [state.energy, self.levels[1] + (state.effort - self.levels[1]) * 0.12];
    }

    pub(super) fn wants_wide_shot(&self, state: &State<'_>) -> bool {
        !self.is_wide
            && state.phase == Phase::Top
            && self.celebrated >= CHEER_TICKS
            && state.ticks_to_next_crag.is_some_and(|ticks| ticks <= WIDE_TICKS)
    }

    pub(super) fn lens(&self, view: View) -> Lens {
        if self.is_wide { Lens::wide(view, &self.site) } else { Lens::roomy(view, &self.site) }
    }

    /// Everything in front of the scenery. On one crag it always has the same number of groups.
    pub(super) fn sketch(
        &self,
        looks: &Looks,
        view: View,
        silhouette: &mut Silhouette,
        sketch: &mut Sketch,
    ) {
        let (site, figure) = (&self.site, &self.motions.figure);
        sketch.begin_group();
        // The headlamp is lit at night, and while the sun is low. It has nothing to light above the top.
        let beam = figure.girdle.truncate() + figure.gaze * Vec2::new(14.0, 20.0);
        let on_rock = ease((site.height - 50.0 - beam.y) / 50.0);
        let dusk = ease((150.0 - site.light.sun_height) / 40.0);
        let strength = on_rock * if site.light.is_night { 1.6 } else { 0.45 * dusk };
        if strength > 0.0 && !view.is_coarse() {
            sketch.lamp(beam - Vec2::Y * 8.0, 130.0, strength);
        }
        if site.light.is_night && on_rock < 1.0 {
            let head = figure.head.truncate() + Vec2::X * (5.0 * figure.gaze.x);
            sketch.haze([head; 2], 22.0, 44.0, from_tone(LAMPLIGHT), 0.75 * (1.0 - on_rock));
        }
        sketch.begin_group();
        figure.cast_shadow(sketch, site.open_side, site.height);
        if let Some(rope) = &self.rope {
            rope.draw(sketch, site, figure, looks.rope.into(), silhouette);
        }
        sketch.begin_group();
        let low_sun =
            if site.light.is_night { 0.0 } else { ease((400.0 - site.light.sun_height) / 300.0) };
        let backlit = low_sun * ease((figure.pelvis.y - site.height + 30.0) / 90.0);
        let mut clothes = Clothes { backlit, ..Clothes::of(looks) };
        if site.light.is_night && !sketch.is_fine() {
            // With no rim, dark legs would be lost on dark rock.
            clothes.legs = clothes.legs.map(|colour| mix(colour, hex(0xaabdd8), 0.55));
        }
        dress::draw(figure, clothes, Some(&self.motions.cloth), silhouette, sketch);
        self.motions.draw_dust(sketch, self.tick);
        if looks.gauges && !self.is_wide {
            Gauges::new(view, self.tick, site.open_side).draw(
                sketch,
                self.levels[0],
                self.levels[1],
            );
        }
    }
}
