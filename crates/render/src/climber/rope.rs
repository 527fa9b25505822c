//! The rope, the protection that it runs through, and the partner who holds it.

use climber_ik::{Gesture, State};
use glam::Vec2;
use raster::colour::{Colour, hex};

use super::figure::{Figure, METAL, Outfit, SHADOW};
use super::site::Site;
use super::sketch::Sketch;

const RADIUS: f32 = 0.85;
/// From a bolt down to where the rope runs.
const QUICKDRAW: Vec2 = Vec2::new(0.0, -11.0);

/// No part of the partner is this far above the middle of the head.
const ABOVE_HEAD: f32 = 20.0;

const PARTNER: Outfit = Outfit {
    skin: hex(0xb9805a),
    shirt: hex(0x3c8f86),
    upper_legs: hex(0x565049),
    lower_legs: hex(0x565049),
    shoes: hex(0x8a5a34),
    helmet: hex(0xf0a030),
    chalk_bag: None,
    has_ponytail: false,
};

/// The partner stands on the shaded side, looking up.
fn partner(site: &Site) -> Figure {
    let towards = site.open_side;
    let at = |x: f32, y: f32| Vec2::new((x - 112.0) * towards, y - 14.0);
    let mut arms = [
        [at(-15.0, 113.0), at(-22.0, 86.0), at(-17.0, 66.0)],
        [at(15.0, 113.0), at(30.0, 92.0), at(27.0, 114.0)],
    ];
    let mut legs = [
        [at(-10.0, 69.0), at(-12.0, 35.0), at(-15.0, 1.0), at(-20.0, 0.0)],
        [at(10.0, 69.0), at(14.0, 37.0), at(15.0, 5.0), at(21.0, 4.0)],
    ];
    if towards < 0.0 {
        arms.reverse();
        legs.reverse();
    }
    let gaze = Vec2::new(0.8 * towards, 0.8);
    Figure {
        pelvis: at(0.0, 69.0),
        girdle: at(-1.0, 113.0),
        head: at(-1.0, 132.0),
        arms,
        legs,
        gaze,
        swing: Vec2::ZERO,
    }
}

fn partners_hand(site: &Site) -> Vec2 {
    partner(site).arms[usize::from(site.open_side > 0.0)][2]
}

/// Rope between two points, sagging by `slack`.
fn span(sketch: &mut Sketch, from: Vec2, to: Vec2, slack: Vec2, colour: Colour) {
    let reach = slack.y.abs() + 2.0 * RADIUS;
    if !sketch.sees(from.y.min(to.y) - reach, from.y.max(to.y) + reach) {
        return;
    }
    let pieces = if sketch.is_fine() { 12 } else { 4 };
    let at = |piece: u32| {
        let t = piece as f32 / pieces as f32;
        from.lerp(to, t) + slack * (4.0 * t * (1.0 - t))
    };
    for piece in 0..pieces {
        if sketch.is_fine() {
            sketch.line(at(piece), at(piece + 1), RADIUS, colour);
        } else {
            sketch.haze([at(piece), at(piece + 1)], RADIUS, 0.0, colour, 0.55);
        }
    }
}

/// All that stays put between one clip and the next.
pub(super) fn draw_fixed(sketch: &mut Sketch, site: &Site, state: &State<'_>, colour: Colour) {
    let partner = partner(site);
    let mut last = partners_hand(site);
    for &bolt in state.protection {
        let (bolt, runner) = (Vec2::from(bolt), Vec2::from(bolt) + QUICKDRAW);
        let slack = Vec2::new(0.02 * (runner.x - last.x), -0.1 * (runner.x - last.x).abs());
        span(sketch, last, runner, slack, colour);
        draw_quickdraw(sketch, bolt);
        last = runner;
    }
    let feet = partner.legs.map(|leg| leg[2] - Vec2::Y * 2.0);
    sketch.haze([feet[0], feet[1] - Vec2::X * (14.0 * site.open_side)], 5.0, 6.0, SHADOW, 0.4);
    let brake = partner.arms[usize::from(site.open_side < 0.0)][2];
    let heap = Vec2::new(brake.x - 26.0 * site.open_side, -12.0);
    span(sketch, brake, heap, Vec2::new(8.0 * site.open_side, -16.0), colour);
    for (turn, reach) in [15.0, 12.0, 14.0, 10.0].into_iter().enumerate() {
        let centre = heap + Vec2::new(turn as f32 - 2.0, turn as f32 * 1.5 - 3.0);
        for bulge in [-3.5, 3.0] {
            span(
                sketch,
                centre - Vec2::X * reach,
                centre + Vec2::X * reach,
                Vec2::Y * bulge,
                colour,
            );
        }
    }
    span(sketch, partner.knot(), partners_hand(site), Vec2::ZERO, colour);
    if sketch.sees(f32::MIN, partner.head.y + ABOVE_HEAD) {
        partner.draw(sketch, &PARTNER);
    }
}

fn draw_quickdraw(sketch: &mut Sketch, bolt: Vec2) {
    if sketch.is_fine() {
        sketch.ball(bolt, [2.0, 2.2], hex(0x8a9098));
        sketch.ball(bolt + QUICKDRAW * 0.2, [1.4, 2.4], METAL);
        sketch.ball(bolt + QUICKDRAW * 0.95, [1.7, 2.7], METAL);
    }
    sketch.line(bolt + QUICKDRAW * 0.35, bolt + QUICKDRAW * 0.75, 1.1, hex(0x48b8e0));
}

/// The rope from the last protection to the climber. `looseness` is 0 when it is taut.
pub(super) fn draw_lead(
    sketch: &mut Sketch,
    site: &Site,
    state: &State<'_>,
    figure: &Figure,
    looseness: f32,
    colour: Colour,
) {
    let mut last =
        state.protection.last().map_or(partners_hand(site), |&bolt| Vec2::from(bolt) + QUICKDRAW);
    let sag = |from: Vec2, to: Vec2| {
        let drop = 6.0 + 0.2 * (to.x - from.x).abs();
        Vec2::new(figure.swing.x * 10.0 + 0.1 * (to.x - from.x), -drop) * looseness
    };
    if let Some(Gesture::Clipping { hand, at, .. }) = state.gesture {
        let hand = figure.arms[usize::from(hand == climber_ik::Limb::RightHand)][2];
        if hand.distance(at.into()) < 6.0 {
            draw_quickdraw(sketch, at.into());
        }
        span(sketch, last, hand, sag(last, hand), colour);
        last = hand;
    }
    span(sketch, last, figure.knot(), sag(last, figure.knot()), colour);
}
