//! The rope, the protection that it runs through, and the partner who holds it.

use std::f32::consts::PI;

use climber_ik::{Gesture, Limb, Phase, State};
use glam::{Vec2, Vec3};
use raster::colour::{Colour, hex};
use sim_kit::math::{ease, sin};

use super::dress::{self, Clothes};
use super::figure::{Figure, SHADOW};
use super::site::Site;
use super::sketch::Sketch;
use crate::people::Silhouette;

const RADIUS: f32 = 0.5;
const METAL: Colour = hex(0xd5dae0);
/// From a bolt down to where the rope runs.
const QUICKDRAW: Vec2 = Vec2::new(0.0, -11.0);
/// How long the rope rings after it has caught a fall.
const WHIP_TICKS: f32 = 70.0;

const PARTNER: Clothes = Clothes {
    skin: hex(0x9a7468),
    shirt: hex(0x4f7fa0),
    legs: [hex(0x2a3050); 2],
    shoes: hex(0x383458),
    helmet: hex(0x9aa8c8),
    chalk_bag: None,
    backlit: 0.0,
};

#[derive(Clone)]
pub(super) struct Rope {
    protection: Vec<[f32; 2]>,
    /// The hand that is clipping it, and where.
    clipping: Option<(usize, Vec2)>,
    /// From 0, taut, through 1, as it hangs, to 3, thrown up in a fall.
    looseness: f32,
    /// Ticks since it came taut, while it is.
    taut_for: Option<f32>,
}

impl Rope {
    pub(super) fn new() -> Self {
        Self { protection: Vec::with_capacity(128), clipping: None, looseness: 1.0, taut_for: None }
    }

    pub(super) fn follow(&mut self, state: &State<'_>, is_dropping: bool) {
        self.protection.clear();
        self.protection.extend(state.protection);
        self.clipping = match state.gesture {
            Some(Gesture::Clipping { hand, at, .. }) => {
                Some((usize::from(hand == Limb::RightHand), at.into()))
            }
            _ => None,
        };
        let is_taut = state.gesture == Some(Gesture::Hanging);
        self.taut_for = is_taut.then(|| self.taut_for.map_or(0.0, |ticks| ticks + 1.0));
        let (goal, step) = match state.phase {
            _ if is_taut => (0.0, 0.6),
            Phase::Fall if is_dropping => (3.0, 0.12),
            _ => (1.0, 0.05),
        };
        self.looseness += (goal - self.looseness).clamp(-step, step);
    }

    /// The wave that runs along it at a catch: how far it goes to the side, and its phase.
    fn whip(&self) -> [f32; 2] {
        let ticks = self.taut_for.filter(|&ticks| ticks < WHIP_TICKS);
        ticks.map_or([0.0; 2], |ticks| [9.0 * ease(1.0 - ticks / WHIP_TICKS), 0.55 * ticks])
    }

    /// It makes three groups: what stays put, what shakes, and the end that follows the climber.
    pub(super) fn draw(
        &self,
        sketch: &mut Sketch,
        site: &Site,
        figure: &Figure,
        colour: Colour,
        silhouette: &mut Silhouette,
    ) {
        let (partner, colour) = (partner(site), sketch.dye(colour));
        let mut last = partner.arms[usize::from(site.open_side > 0.0)][2].truncate();
        sketch.begin_group();
        if sketch.sees(f32::MIN, partner.head.y + 20.0) {
            draw_belay(sketch, site, &partner, colour);
            span(sketch, [partner.knot(), last], Vec2::ZERO, [0.0; 2], colour);
            dress::draw(&partner, PARTNER, None, silhouette, sketch);
        }
        sketch.begin_group();
        for &bolt in &self.protection {
            let runner = Vec2::from(bolt) + QUICKDRAW;
            let slack = Vec2::new(0.06 * (runner.x - last.x), -0.14 * (runner.x - last.x).abs());
            span(sketch, [last, runner], slack * self.looseness.min(1.0), self.whip(), colour);
            draw_quickdraw(sketch, bolt.into());
            last = runner;
        }
        sketch.begin_group();
        let sag = |from: Vec2, to: Vec2| {
            let drop = 6.0 + 0.2 * (to.x - from.x).abs();
            Vec2::new(figure.swing.x * 10.0 + 0.1 * (to.x - from.x), -drop)
                * self.looseness.min(1.0)
        };
        if let Some((side, bolt)) = self.clipping {
            let hand = figure.arms[side][2].truncate();
            if hand.distance(bolt) < 6.0 {
                draw_quickdraw(sketch, bolt);
            }
            span(sketch, [last, hand], sag(last, hand), [0.0; 2], colour);
            last = hand;
        }
        // In a fall the slack is left behind, in a loop above the climber.
        let thrown = (self.looseness - 1.0).max(0.0);
        let slack = sag(last, figure.knot()) + Vec2::new(11.0 * site.open_side, 17.0) * thrown;
        let wave = if thrown > 0.0 { [5.0 * thrown, figure.pelvis.y * 0.04] } else { self.whip() };
        span(sketch, [last, figure.knot()], slack, wave, colour);
    }
}

/// The partner stands on the shaded side, turned towards the climber and looking up.
fn partner(site: &Site) -> Figure {
    let towards = site.open_side;
    let at =
        |[x, y, z]: [f32; 3]| Vec3::new(site.start + (x - 118.0) * towards, y - 14.0, z + 60.0);
    let mut arms = [
        [[-13.0, 115.0, -8.0], [-8.0, 87.0, -12.0], [10.0, 72.0, -14.0]].map(at),
        [[9.0, 116.0, 8.0], [24.0, 94.0, 4.0], [33.0, 115.0, -6.0]].map(at),
    ];
    let mut legs = [
        [[-7.0, 72.0, -6.0], [-9.0, 38.0, -8.0], [-15.0, 4.0, -4.0], [-6.0, 1.0, -12.0]].map(at),
        [[8.0, 71.0, 6.0], [17.0, 38.0, 0.0], [16.0, 4.0, 4.0], [27.0, 1.0, 0.0]].map(at),
    ];
    if towards < 0.0 {
        arms.reverse();
        legs.reverse();
    }
    let [pelvis, girdle, neck, head] =
        [[0.0, 71.0, 0.0], [-2.0, 116.0, 0.0], [-3.0, 130.0, 2.0], [-7.0, 139.0, 5.0]].map(at);
    let (gaze, grips) = (Vec2::new(0.8 * towards, 0.8), [Vec2::ZERO; 2]);
    Figure { size: 1.0, pelvis, girdle, neck, head, arms, legs, gaze, grips, swing: Vec2::ZERO }
}

/// The partner's shadow, and the spare rope in its heap.
fn draw_belay(sketch: &mut Sketch, site: &Site, partner: &Figure, colour: Colour) {
    let feet = partner.legs.map(|leg| leg[2].truncate() - Vec2::Y * 3.0);
    sketch.haze([feet[0], feet[1] - Vec2::X * (14.0 * site.open_side)], 5.0, 6.0, SHADOW, 0.4);
    let brake = partner.arms[usize::from(site.open_side < 0.0)][2].truncate();
    let heap = Vec2::new(brake.x + 34.0 * site.open_side, -14.0);
    span(sketch, [brake, heap], Vec2::new(-6.0 * site.open_side, -16.0), [0.0; 2], colour);
    for (turn, reach) in [15.0, 12.0, 14.0, 10.0].into_iter().enumerate() {
        let centre = heap + Vec2::new(turn as f32 - 2.0, turn as f32 * 1.5 - 3.0);
        for bulge in [-3.5, 3.0] {
            span(
                sketch,
                [centre - Vec2::X * reach, centre + Vec2::X * reach],
                Vec2::Y * bulge,
                [0.0; 2],
                colour,
            );
        }
    }
}

/// Rope between two points, sagging by `slack`, with a wave of some height and phase along it.
fn span(
    sketch: &mut Sketch,
    [from, to]: [Vec2; 2],
    slack: Vec2,
    [height, phase]: [f32; 2],
    colour: Colour,
) {
    let reach = slack.y.abs() + height + 2.0 * RADIUS;
    if !sketch.sees(from.y.min(to.y) - reach, from.y.max(to.y) + reach) {
        return;
    }
    let pieces = if !sketch.is_fine() {
        4
    } else if height > 0.0 {
        28
    } else {
        12
    };
    let aside = (to - from).normalize_or_zero().perp() * height;
    let at = |piece: u32| {
        let t = piece as f32 / pieces as f32;
        from.lerp(to, t) + (slack + aside * sin(3.0 * PI * t + phase)) * (4.0 * t * (1.0 - t))
    };
    let opacity = if sketch.is_fine() { 1.0 } else { 0.45 };
    (0..pieces)
        .for_each(|piece| sketch.haze([at(piece), at(piece + 1)], RADIUS, 0.0, colour, opacity));
}

fn draw_quickdraw(sketch: &mut Sketch, bolt: Vec2) {
    if sketch.is_fine() {
        sketch.ball(bolt, [1.6, 1.8], hex(0x8a9098));
        sketch.ball(bolt + QUICKDRAW * 0.2, [1.1, 2.2], METAL);
        sketch.ball(bolt + QUICKDRAW * 0.95, [1.4, 2.4], METAL);
    }
    sketch.line(bolt + QUICKDRAW * 0.35, bolt + QUICKDRAW * 0.75, 0.9, hex(0x4f98a8));
}
