//! Puts the troupe in its place, and lights it.

use glam::{Vec2, Vec3};
use raster::colour::{self, BLACK, Weight, from_tone, mix_tones};
use raster::{Canvas, Frame, Quality, Repainter, View};
use skeleton_tree::{Dancer, State, Troupe};

use super::air::Air;
use super::flesh::Flesh;
use super::footfalls::Footfalls;
use super::lens::{Lens, flat_place};
use super::lighting::{Lighting, dim};
use super::looks::Looks;
use super::original;
use super::places;
use super::reflection::Reflection;
use crate::cycle::wave;
use crate::daylight::{ACCENT, Daylight, LAMPLIGHT};
use crate::dissolve::{self, Dissolve};
use crate::landscape::{Backdrop, Overhead, Scenery};
use crate::people::{Cloth, Dyes, Outfit, Silhouette};
use crate::{Drawable, Look, Painter};

/// How long the troupe stays in one place.
const ACT_TICKS: u64 = 6000;
/// The next place is painted over this many ticks, before it is needed.
const PAINTING_TICKS: u64 = 180;

/// Draws the troupe.
pub struct BlitzManPainter {
    look: Look,
    seed: u64,
    lighting: Lighting,
    footfalls: Footfalls,
    /// Each person's, as it was at `tick`.
    cloths: Vec<Option<Cloth>>,
    tick: u64,
    flesh: Flesh,
}

/// What a frame shows.
struct Memo {
    lens: Lens,
    backdrop: Backdrop,
    /// The place that is being painted to come next, or that is dissolving away.
    other: Option<Backdrop>,
    /// How much of `backdrop` shows, and how far all is darkened.
    weights: [Weight; 2],
    repainter: Repainter,
    brushes: Brushes,
}

/// What drawing a dancer takes, kept so that a frame allocates nothing.
struct Brushes {
    flesh: Flesh,
    silhouette: Silhouette,
    reflection: Reflection,
    /// Each dancer's place on the floor, and number.
    order: Vec<(Vec3, usize)>,
}

impl Drawable for Troupe {
    type Looks = Looks;
    type Painter = BlitzManPainter;
}

impl Painter<Troupe> for BlitzManPainter {
    fn new(looks: &Looks, troupe: &Troupe, seed: u64, _view: View) -> Self {
        let state = troupe.state();
        let (lighting, cloths) = (Lighting::default(), vec![None; state.dancers().len()]);
        Self {
            look: looks.look,
            seed,
            lighting,
            footfalls: Footfalls::new(),
            cloths,
            tick: state.tick,
            flesh: Flesh::default(),
        }
    }

    fn advance(&mut self, troupe: &Troupe) {
        let state = troupe.state();
        if self.look == Look::Original {
            return;
        }
        self.lighting.advance(&state);
        self.footfalls.advance(&state);
        let follows = std::mem::replace(&mut self.tick, state.tick) + 1 == state.tick;
        let gust = Vec3::new(
            0.0011 + 0.0004 * wave(state.tick, 173, 0.0),
            0.0006 * wave(state.tick, 37, 0.0),
            -0.0002,
        );
        self.cloths.resize(state.dancers().len(), None);
        for (place, dancer) in state.dancers().enumerate().filter(|it| it.1.is_person) {
            take_bones(&mut self.flesh, &dancer, place, &state);
            let ((trunk, knees), outfit) = (self.flesh.trunk(&dancer), self.outfit(place));
            let kept = self.cloths[place].filter(|_| follows);
            let cloth =
                self.cloths[place].insert(kept.unwrap_or_else(|| Cloth::at_rest(&trunk, &outfit)));
            cloth.advance(&trunk, &outfit, knees, gust);
        }
    }

    fn draw(&self, troupe: &Troupe, frame: &mut Frame) {
        let (state, view) = (troupe.state(), frame.view());
        if self.look == Look::Original {
            return original::draw(&state, frame);
        }
        frame.with_memo(
            |view| self.fresh_memo(&state, view),
            |frame, memo| {
                self.keep_backdrops(memo, state.tick, view);
                let Memo { lens, backdrop, other, weights: [shown, dimness], repainter, brushes } =
                    memo;
                let leaving = other.as_ref().filter(|_| *shown < Weight::FULL);
                let mut canvas = repainter.repaint(frame, |image, area| {
                    let from = leaving.map(|it| &it.image);
                    Dissolve { from, to: &backdrop.image, weight: *shown }.show(image, area);
                    if *dimness > Weight::NONE {
                        dim(image, area, *dimness);
                    }
                });
                let share = shown.fraction();
                let places = [
                    Some((&backdrop.scenery, share)),
                    leaving.map(|it| (&it.scenery, 1.0 - share)),
                ];
                for (scenery, share) in places.into_iter().flatten() {
                    self.lighting.draw_lamps(
                        &state,
                        &scenery.lamps,
                        share,
                        view.quality,
                        &mut canvas,
                    );
                    if view.quality > Quality::Low {
                        Air {
                            sky: Overhead { scenery, seed: self.seed, tick: state.tick, share },
                            lighting: &self.lighting,
                        }
                        .draw(&mut canvas);
                    }
                }
                let before = &leaving.unwrap_or(backdrop).scenery;
                let setting = Setting::between(before, &backdrop.scenery, share);
                self.draw_dancers(&state, (lens, &setting, view), brushes, canvas);
            },
        );
    }
}

/// What a dancer takes from the place.
struct Setting {
    light: Daylight,
    sun: Vec2,
    ripple: f32,
}

impl Setting {
    fn between(before: &Scenery, after: &Scenery, share: f32) -> Self {
        Self {
            light: before.light.towards(&after.light, share),
            sun: before.sun.centre.lerp(after.sun.centre, share),
            ripple: sim_kit::math::lerp(before.ripple, after.ripple, share),
        }
    }
}

impl BlitzManPainter {
    fn outfit(&self, place: usize) -> Outfit {
        Outfit::numbered((self.seed % 6) as usize + place, place == 0)
    }

    fn fresh_memo(&self, state: &State<'_>, view: View) -> Memo {
        let lens = Lens::new(state, view);
        Memo {
            backdrop: places::backdrop(self.seed, state.tick / ACT_TICKS, &lens, view),
            other: None,
            weights: [Weight::FULL, Weight::NONE],
            repainter: Repainter::with_tile(view, 8),
            brushes: Brushes {
                flesh: Flesh::default(),
                silhouette: Silhouette::default(),
                reflection: Reflection::new(&lens, view),
                order: Vec::new(),
            },
            lens,
        }
    }

    /// Has the right places painted, and says so if the background has changed.
    fn keep_backdrops(&self, memo: &mut Memo, tick: u64, view: View) {
        let (act, age, lens) = (tick / ACT_TICKS, tick % ACT_TICKS, memo.lens);
        let fresh = |act| places::backdrop(self.seed, act, &lens, view);
        if memo.backdrop.number != act {
            let next =
                memo.other.take().filter(|it| it.number == act).unwrap_or_else(|| fresh(act));
            memo.other = Some(std::mem::replace(&mut memo.backdrop, next));
            memo.repainter.outdated().add_all();
        }
        memo.backdrop.paint_until(1.0);
        let shown = if act == 0 { Weight::FULL } else { dissolve::weight(age) };
        let wanted = match (age + PAINTING_TICKS).checked_sub(ACT_TICKS) {
            _ if shown < Weight::FULL => Some((act - 1, 1.0)),
            ticks => ticks.map(|ticks| (act + 1, ticks as f32 / PAINTING_TICKS as f32)),
        };
        memo.other.take_if(|other| wanted.is_none_or(|wanted| wanted.0 != other.number));
        if let Some((act, share)) = wanted {
            memo.other.get_or_insert_with(|| fresh(act)).paint_until(share);
        }
        // In a terminal every change costs bytes.
        let dimness =
            if view.quality > Quality::Low { self.lighting.dimness() } else { Weight::NONE };
        if std::mem::replace(&mut memo.weights, [shown, dimness]) != [shown, dimness] {
            memo.repainter.outdated().add_all();
        }
    }

    fn draw_dancers(
        &self,
        state: &State<'_>,
        (lens, setting, view): (&Lens, &Setting, View),
        brushes: &mut Brushes,
        canvas: Canvas<'_>,
    ) {
        let Brushes { flesh, silhouette, reflection, order } = brushes;
        // With enough half blocks, soft edges are not missed, and each that changes has to be sent.
        let canvas = &mut canvas.with_hard_edges(view.is_coarse() && view.height >= 72);
        order.clear();
        for (place, dancer) in state.dancers().enumerate() {
            take_bones(flesh, &dancer, place, state);
            order.push((flesh.middle().with_y(0.0), place));
        }
        if let Some(&(floor, _)) = order.get(self.lighting.followed).filter(|_| !view.is_coarse()) {
            self.lighting.draw_spot(lens, floor, view.quality, canvas);
        }
        if view.quality > Quality::Low {
            self.footfalls.draw(state.tick, lens, (setting.light.glow, setting.ripple), canvas);
        }
        order.sort_unstable_by(|a, b| a.0.z.total_cmp(&b.0.z).then(a.1.cmp(&b.1)));
        for &(floor, place) in &*order {
            let Some(dancer) = state.dancers().nth(place) else { continue };
            let spot = if place == self.lighting.followed { self.lighting.spot } else { 0.0 };
            let Daylight { ambient, glow, hills, mid_sky, .. } = setting.light;
            // Those behind are paler, as all things are with distance.
            let shade = ambient * 0.17 + 0.04 + mid_sky * (-0.14 * floor.z).clamp(0.0, 0.5);
            let outfit = self.outfit(place);
            let dyes = outfit.under(shade + LAMPLIGHT * 0.12 * spot);
            // Against the sky even the lead's dress is in shadow, and only the scarf shines.
            let [top, bottom] = [(dyes.top, 0.3), (dyes.bottom, 0.42)]
                .map(|(dye, share)| colour::mix(dye, dyes.dark, share * (1.0 - spot)));
            let dyes = if view.is_coarse() { dyes } else { Dyes { top, bottom, ..dyes } };
            let cloth =
                self.cloths.get(place).and_then(Option::as_ref).filter(|_| self.tick == state.tick);
            take_bones(flesh, &dancer, place, state);
            flesh.clothe(&dancer, (&outfit, &dyes), cloth, silhouette);
            if view.is_coarse() {
                silhouette.draw(|at| lens.project(at), None, canvas);
                continue;
            }
            let (feet, scale) = lens.project(floor);
            let waver = [0.014 * scale * setting.ripple, (state.tick % 150) as f32 / 150.0];
            reflection.draw(
                silhouette,
                (lens, floor),
                colour::mix(from_tone(hills), BLACK, 0.7),
                waver,
                canvas,
            );
            let aside =
                ((setting.sun.x - feet.x) / (0.4 * scale)).clamp(-1.0, 1.0) * (1.0 - 0.6 * spot);
            let rim = Vec2::new(aside, -0.7) * (0.0038 + 0.003 * spot) * scale;
            let rim_light = from_tone(mix_tones(glow, mix_tones(LAMPLIGHT, ACCENT, 0.3), 0.75));
            silhouette.draw_rim_lit(|at| lens.project(at), (rim, rim_light), canvas);
        }
    }
}

fn take_bones(flesh: &mut Flesh, dancer: &Dancer<'_>, place: usize, state: &State<'_>) {
    let (origin, scale) = flat_place(dancer, place, state.dancers().len());
    // Flat figures keep to their spots, so they are carried slowly to and fro, and nothing burns in.
    flesh.take(dancer, origin + Vec3::X * 0.12 * wave(state.tick, 24_000, 0.0), scale);
}
