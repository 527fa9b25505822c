//! The stage: a curtain, spotlights, a string of bulbs, a mirror ball and a floor of lit tiles.

use std::f32::consts::PI;

use glam::Vec2;
use raster::colour::{self, Tone, Weight, hex, hsv};
use raster::{Colour, Damage, Groups, Image, Rect, View};
use sim_kit::{Rng, math};
use skeleton_tree::State;

use super::lights::{Cue, StageLight};

/// The curtain's hue and three for the lights, for each act in turn.
const SCHEMES: [(f32, [f32; 3]); 5] = [
    (0.74, [0.9, 0.52, 0.12]),
    (0.96, [0.1, 0.04, 0.88]),
    (0.62, [0.5, 0.83, 0.42]),
    (0.5, [0.13, 0.4, 0.95]),
    (0.85, [0.56, 0.93, 0.08]),
];
const RIGGING: Colour = hex(0x0b_0814);

pub(super) struct StageSet {
    pub(super) act: u64,
    backdrop: Image,
    lights: Vec<StageLight>,
    /// The lights that reach each strip of [`Damage::TILE`] rows.
    lights_by_strip: Groups<usize>,
}

impl StageSet {
    pub(super) fn new(view: View, seed: u64, act: u64) -> Self {
        let backdrop = Image::new(view.width, view.height);
        let mut set =
            Self { act, backdrop, lights: Vec::new(), lights_by_strip: Groups::default() };
        set.arrange(view, seed, act);
        set
    }

    /// Gives an act its own colours, and moves everything bright.
    pub(super) fn arrange(&mut self, view: View, seed: u64, act: u64) {
        let mut rng = Rng::new(seed ^ 0x5e7, act);
        let size = Vec2::new(view.width as f32, view.height as f32);
        let (curtain, hues) = SCHEMES[((seed % 5 + act) % 5) as usize];
        let plan = SetPlan {
            size,
            unit: size.y.min(0.75 * size.x) / 100.0,
            horizon: math::round(size.y * rng.between(0.68, 0.71)),
            middle: size.x * rng.between(0.46, 0.54),
            drop: rng.between(0.0, 3.0),
            curtain,
            hues,
            coarse: view.is_coarse(),
        };
        self.act = act;
        self.lights.clear();
        plan.paint_curtain(&mut self.backdrop);
        plan.lay_floor(rng.below(3), &mut self.backdrop, &mut self.lights);
        plan.hang_bulbs(&mut self.backdrop, &mut self.lights);
        if !view.is_coarse() {
            plan.hang_lamps(&mut self.backdrop, &mut self.lights);
            plan.hang_ball(&mut rng, &mut self.backdrop, &mut self.lights);
        }
        let strips = (view.height as usize).div_ceil(Damage::TILE);
        self.lights_by_strip.sort(
            strips,
            &self.lights,
            |index, _| index,
            |light| light.strips(strips),
        );
    }

    /// Has the lights follow the music, and notes where that changes them.
    pub(super) fn follow(&mut self, state: &State<'_>, changed: &mut Damage) {
        let changes = self.lights.iter_mut().filter_map(|light| light.follow(state));
        changes.flatten().for_each(|area| changed.add(area));
    }

    /// Paints an area that lies within one strip.
    pub(super) fn paint(&self, image: &mut Image, area: Rect) {
        image.copy_from(&self.backdrop, area);
        for &light in self.lights_by_strip.get(area.top as usize / Damage::TILE) {
            self.lights[light].shine(area, image);
        }
    }
}

/// Where things go in one act.
struct SetPlan {
    size: Vec2,
    /// A hundredth of the height, or less in a narrow frame.
    unit: f32,
    /// Where the curtain meets the floor.
    horizon: f32,
    middle: f32,
    /// How much lower than usual the rigging hangs, in units.
    drop: f32,
    curtain: f32,
    hues: [f32; 3],
    coarse: bool,
}

impl SetPlan {
    /// Each spotlight: where it hangs, where its beam meets the floor, and its hue.
    fn lamps(&self) -> [(Vec2, f32, f32); 4] {
        [(-0.42, -0.24, 0), (-0.2, -0.04, 1), (0.2, 0.04, 2), (0.42, 0.24, 0)].map(
            |(at, aim, hue)| {
                let lamp = Vec2::new(self.middle + at * self.size.x, (4.0 + self.drop) * self.unit);
                (lamp, self.middle + aim * self.size.x, self.hues[hue])
            },
        )
    }

    fn paint_curtain(&self, image: &mut Image) {
        let cloth = hsv(self.curtain, 0.78, 0.3).tone();
        let folds: Vec<f32> = (0..image.width())
            .map(|x| {
                let along = (x as f32 - self.middle) / self.unit;
                let fold = math::sin(0.8 * along + 1.3 * math::sin(0.23 * along));
                let aside = 2.0 * x as f32 / self.size.x - 1.0;
                (1.0 - 0.5 * aside * aside) * (0.8 + if self.coarse { 0.0 } else { 0.2 * fold })
            })
            .collect();
        let mut row = vec![Tone::ZERO; folds.len()];
        for y in 0..self.horizon as usize {
            let down = y as f32 / self.horizon;
            let hem = 1.0 - 0.55 * math::ease(14.0 * down - 13.0);
            row.fill(cloth * (0.3 + 0.7 * down) * hem);
            for (lamp, aim, hue) in self.lamps() {
                let along = (y as f32 - lamp.y) / (self.horizon - lamp.y);
                if along <= 0.0 {
                    continue;
                }
                let (centre, half) =
                    (math::lerp(lamp.x, aim, along), (1.6 + 19.0 * along) * self.unit);
                let glow = hsv(hue, 0.65, 0.36 - 0.24 * along.min(1.0).sqrt()).tone() * hem;
                let lit = row.iter_mut().enumerate().take((centre + half) as usize + 1);
                for (x, light) in lit.skip((centre - half) as usize) {
                    *light += glow * math::ease(3.0 - 3.0 * (x as f32 - centre).abs() / half);
                }
            }
            for (x, pixel) in image.row_mut(y).iter_mut().enumerate() {
                // Dark gradients show bands unless they are dithered.
                let dither =
                    [0.1, 0.6, 0.85, 0.35][if self.coarse { 0 } else { x % 2 + y % 2 * 2 }];
                let fold = math::lerp(1.0, folds[x], 0.35 + 0.65 * down);
                let light = row[x] * (255.0 * fold) + dither;
                *pixel = colour::rgb(light.to_array().map(|channel| channel as u8));
            }
        }
    }

    fn lay_floor(&self, pattern: u32, image: &mut Image, lights: &mut Vec<StageLight>) {
        let depth = (self.size.y - self.horizon).max(1.0);
        let rows: &[f32] =
            if self.coarse { &[0.0, 0.42, 1.0] } else { &[0.0, 0.13, 0.29, 0.48, 0.72, 1.0] };
        let tile = (13.0 * self.unit).max(self.size.x / 24.0);
        let width_at = |y: f32| tile * (1.0 + 0.9 * (y - self.horizon) / depth);
        let seam = if self.coarse { 0.0 } else { 0.16 * self.unit };
        image.fill(
            Rect { top: self.horizon as i32, ..image.bounds() },
            hsv(self.curtain, 0.7, 0.06),
        );
        let reach = (0.55 * self.size.x / tile) as i32 + 1;
        for (row, edges) in rows.windows(2).enumerate() {
            let [top, bottom] = [0, 1].map(|edge| math::round(self.horizon + depth * edges[edge]));
            for column in -reach..reach {
                let side = |edge: i32, y: f32| self.middle + (column + edge) as f32 * width_at(y);
                let (left, right) =
                    (side(0, top).min(side(0, bottom)), side(1, top).max(side(1, bottom)));
                let area = Rect::around(left, top, right, bottom).intersect(image.bounds());
                let inside = |Vec2 { x, y }| {
                    let sideways = (x - side(0, y)).min(side(1, y) - x);
                    (sideways.min(y - top).min(bottom - y) - seam + 0.5).clamp(0.0, 1.0)
                };
                let (across, row) = (u64::from((2 * column + 1).unsigned_abs() / 2), row as u64);
                let along = (column + 1000) as u64;
                let shade = if (along + row).is_multiple_of(2) { 0.33 } else { 0.25 };
                let aside = ((left + right) / self.size.x - 1.0).abs().min(1.0);
                let unlit = hsv(self.curtain, 0.55, shade * (1.1 - 0.55 * aside));
                for y in area.rows() {
                    for (x, pixel) in area.columns().zip(&mut image.row_mut(y)[area.columns()]) {
                        *pixel =
                            colour::mix(*pixel, unlit, inside(Vec2::new(x as f32, y as f32) + 0.5));
                    }
                }
                let beat = [along + 3 * row, across + row, 3 * across + 2 * row][pattern as usize];
                let colour = hsv(self.hues[((along + row) % 3) as usize], 0.72, 1.0);
                let centre = Vec2::new(left + right, top + bottom) / 2.0;
                let extent = Vec2::new(right - left, bottom - top).max(Vec2::ONE);
                lights.push(StageLight::new(
                    Cue::Flash { beat, every: 8, least: Weight::NONE },
                    colour,
                    area,
                    |pixel| {
                        inside(pixel) * (0.8 - 0.8 * ((pixel - centre) / extent).length_squared())
                    },
                ));
            }
        }
    }

    fn hang_bulbs(&self, image: &mut Image, lights: &mut Vec<StageLight>) {
        let count = if self.coarse { 16 } else { 28 };
        let wire = |step: f32| {
            let along = step / count as f32;
            let sag = math::sin(2.0 * PI * along).abs() * if self.coarse { 5.0 } else { 9.0 };
            let high = if self.coarse { 2.0 } else { 7.0 };
            Vec2::new(
                self.middle + (along - 0.5) * 1.1 * self.size.x,
                (high + self.drop + sag) * self.unit,
            )
        };
        let points: Vec<_> =
            (0..=2 * count).map(|half| wire(half as f32 / 2.0).to_array()).collect();
        if !self.coarse {
            image.pen().line(&points, 0.2 * self.unit, hex(0x3a_3450));
        }
        for bulb in 0..count {
            let mut centre = wire(bulb as f32 + 0.5) + Vec2::Y * 0.8 * self.unit;
            if self.coarse {
                centre = centre.floor() + 0.5;
            }
            let colour = hsv(self.hues[bulb as usize % 3], 0.5, 1.0);
            let cue = Cue::Flash { beat: bulb, every: 2, least: Weight::new(70) };
            lights.push(StageLight::round(
                cue,
                colour,
                centre,
                (0.7 * self.unit).max(0.6),
                2.6 * self.unit,
            ));
        }
    }

    fn hang_lamps(&self, image: &mut Image, lights: &mut Vec<StageLight>) {
        for (lamp, aim, hue) in self.lamps() {
            let back =
                lamp + (lamp - Vec2::new(aim, self.horizon)).normalize_or_zero() * 2.6 * self.unit;
            let mut pen = image.pen();
            pen.line(&[back.to_array(), [back.x, 0.0]], 0.7 * self.unit, RIGGING);
            pen.line(&[back.to_array(), lamp.to_array()], 4.6 * self.unit, RIGGING);
            let cue = Cue::Flash { beat: 0, every: 1, least: Weight::new(120) };
            lights.push(StageLight::round(
                cue,
                hsv(hue, 0.35, 1.0),
                lamp,
                1.7 * self.unit,
                6.0 * self.unit,
            ));
        }
    }

    fn hang_ball(&self, rng: &mut Rng, image: &mut Image, lights: &mut Vec<StageLight>) {
        const FACETS: i32 = 9;
        let (centre, radius) =
            (Vec2::new(self.middle, (14.0 + self.drop) * self.unit), 5.0 * self.unit);
        let mut pen = image.pen();
        pen.line(&[centre.to_array(), [centre.x, 0.0]], 0.3 * self.unit, hex(0x4a_4560));
        pen.disc(centre.to_array(), 1.02 * radius, RIGGING);
        let on_ball = |column: f32, row: f32| {
            let [round, down] = [column, row].map(|step| math::sin_cos(PI * step / FACETS as f32));
            (centre - radius * Vec2::new(round.1 * down.0, down.1)).to_array()
        };
        for facet in 0..FACETS * FACETS {
            let (column, row) = ((facet % FACETS) as f32, (facet / FACETS) as f32);
            let corners = [[0.06, 0.06], [0.94, 0.06], [0.94, 0.94], [0.06, 0.94]];
            let shine = rng.between(0.45, 0.95) - 0.02 * (column + row);
            let tint = hsv(self.hues[rng.below(3) as usize], 0.22, shine);
            pen.polygon(&corners.map(|[x, y]| on_ball(column + x, row + y)), tint);
            if facet % 7 == 3 {
                let cue = Cue::Flash { beat: facet as u64, every: 4, least: Weight::NONE };
                let at = on_ball(column + 0.5, row + 0.5).into();
                lights.push(StageLight::round(
                    cue,
                    colour::WHITE,
                    at,
                    0.4 * self.unit,
                    2.0 * self.unit,
                ));
            }
        }
        for spot in 0..14 {
            let cue = Cue::Sweep { start: (spot as f32 * 0.382).fract(), width: self.size.x };
            let at = Vec2::new(0.0, self.horizon * (0.34 + 0.04 * spot as f32));
            let core = rng.between(0.45, 0.8) * self.unit;
            lights.push(StageLight::round(
                cue,
                hsv(self.hues[spot % 3], 0.3, 1.0),
                at,
                core,
                1.1 * core,
            ));
        }
    }
}
