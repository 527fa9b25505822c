//! Cuts the holds from the rock: each is a lit lip across its pull, with a dark underside.

use climber_ik::{Hold, HoldKind, Shape};
use glam::Vec2;
use sim_kit::Rng;
use sim_kit::math::{ease, lerp};

use super::relief::Relief;
use super::site::Site;

/// An edge in the rock, which fades into the wall at both ends.
#[derive(Clone, Copy)]
struct Edge {
    half_width: f32,
    /// How thick its lip is, and how far its underside reaches.
    lip: f32,
    underside: f32,
    /// How far its ends droop. Those of a bucket rise.
    arch: f32,
    /// How much it stands out, from 0 to 1.
    boldness: f32,
}

const JUG: Edge = Edge { half_width: 15.0, lip: 3.0, underside: 12.0, arch: -2.6, boldness: 1.0 };
const CRIMP: Edge = Edge { half_width: 14.0, lip: 1.6, underside: 6.0, arch: 0.0, boldness: 0.9 };
const SLOPER: Edge = Edge { half_width: 15.0, lip: 5.5, underside: 8.0, arch: 4.0, boldness: 0.62 };
const FOOT: Edge = Edge { half_width: 8.0, lip: 1.5, underside: 5.0, arch: 0.5, boldness: 0.48 };

pub(super) fn carve(site: &Site, relief: &mut Relief) {
    scatter_edges(site, relief);
    let (top, bottom) = (relief.grid.y(0) + 60.0, relief.grid.y(relief.grid.height) - 30.0);
    for hold in site.holds.iter().filter(|hold| hold.from[1] < top && hold.to[1] > bottom) {
        let (from, to) = (Vec2::from(hold.from), Vec2::from(hold.to));
        let dice = &mut site.dice(14, 0, hold.id as i32);
        match hold.kind {
            HoldKind::Crack => cut_crack(site, relief, from, to),
            HoldKind::Ledge if from.y < site.height => {
                let half_width = (to.x - from.x) / 2.0 + 16.0;
                let ledge = Edge { half_width, underside: 15.0, arch: 1.0, ..JUG };
                ledge.cut(relief, from.midpoint(to), Vec2::NEG_Y, dice);
            }
            HoldKind::Ledge => {}
            _ => carve_one(hold, relief, dice),
        }
    }
}

/// Faint edges all over the wall, so that the route is not a stripe up a blank one.
fn scatter_edges(site: &Site, relief: &mut Relief) {
    for (at, mut dice) in relief.grid.cells(site, 13, Vec2::new(80.0, 70.0)) {
        if dice.chance(0.3) {
            let (half_width, boldness) = (dice.between(9.0, 30.0), dice.between(0.16, 0.34));
            let edge = Edge { half_width, underside: 0.4 * half_width, boldness, ..CRIMP };
            edge.cut(relief, at, Vec2::new(site.dip, -1.0).normalize(), &mut dice);
        }
    }
}

fn carve_one(hold: &Hold, relief: &mut Relief, dice: &mut Rng) {
    let (at, pull) = (Vec2::from(hold.from), hold.pull.map_or(Vec2::NEG_Y, Vec2::from));
    let edge = match hold.shape {
        Some(Shape::Jug) => JUG,
        Some(Shape::Crimp) => CRIMP,
        Some(Shape::Sloper) => SLOPER,
        // Holds that the rules give no shape are many, so most are as faint as footholds.
        None if hold.size == 1.0 => CRIMP,
        _ => FOOT,
    };
    let half_width = edge.half_width * lerp(0.85, 1.15, hold.size) * dice.between(0.85, 1.25);
    if hold.shape.is_some_and(|shape| shape != Shape::Foot) {
        // Chalk, which the rain has carried down.
        mould(relief, at - Vec2::Y * 5.0, Vec2::NEG_Y, Vec2::new(12.0, 20.0), |place| {
            let inside = (1.0 - place.length_squared()).max(0.0);
            (0.0, 0.16 * inside * inside)
        });
    }
    Edge { half_width, ..edge }.cut(relief, at, pull, dice);
}

impl Edge {
    fn cut(self, relief: &mut Relief, at: Vec2, pull: Vec2, dice: &mut Rng) {
        let (keel, kink) = (dice.between(-0.5, 0.5), dice.between(-1.5, 1.5));
        let half = Vec2::new(self.half_width, self.underside + self.arch.abs() + 3.0);
        let step = relief.grid.step;
        mould(relief, at, pull, half, |place| {
            let bend = self.arch * 1.5 * (place.x.abs() - 0.35).max(0.0)
                + kink * ((place.x - keel).abs() - keel.abs());
            let below = place.y * half.y - bend - 0.4 * self.lip;
            let ends = ((1.0 - place.x.abs()) * 2.2).min(1.0);
            let wedge = ((1.0 + place.x) / (1.0 + keel)).min((1.0 - place.x) / (1.0 - keel));
            let (lip, underside) =
                (self.lip * ends + 0.01, self.underside * (1.35 * wedge).min(1.0) + 0.01);
            let (rise, fall) = ((1.0 + below / lip).max(0.0), (1.0 - below / underside).max(0.0));
            let is_under = (below / step + 0.5).clamp(0.0, 1.0);
            let lit = ((below + lip) / step.max(0.3 * lip)).clamp(0.0, 1.0);
            let dark = (fall * underside / step).min(1.0) * (0.2 + 0.6 * fall.min(1.0));
            let mark = lerp(lit, -dark, is_under) * ends;
            (0.13 * underside * ends * rise.min(fall) * self.boldness, mark * self.boldness)
        });
    }
}

/// Works on a rectangle, whose `half` sizes are across the pull and along it. `change` is given a
/// place in it, each way from -1 to 1, and says what to add to the depth and to the mark.
fn mould(
    relief: &mut Relief,
    centre: Vec2,
    pull: Vec2,
    half: Vec2,
    change: impl Fn(Vec2) -> (f32, f32),
) {
    let (grid, reach) = (&relief.grid, pull.perp().abs() * half.x + pull.abs() * half.y);
    for row in grid.rows(centre.y + reach.y, centre.y - reach.y) {
        for column in grid.columns(centre.x - reach.x, centre.x + reach.x) {
            let offset = Vec2::new(grid.x(column), grid.y(row)) - centre;
            let place = Vec2::new(offset.perp_dot(pull), offset.dot(pull)) / half;
            if place.abs().max_element() < 1.0 {
                let (index, (depth, mark)) = (row * grid.width + column, change(place));
                relief.depth[index] += depth;
                relief.marks[index] = (relief.marks[index] + mark).max(-1.0);
            }
        }
    }
}

fn cut_crack(site: &Site, relief: &mut Relief, from: Vec2, to: Vec2) {
    const TAIL: f32 = 26.0;
    let grid = &relief.grid;
    for row in grid.rows(to.y + TAIL, from.y - TAIL) {
        let y = grid.y(row);
        let along = ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
        let middle = lerp(from.x, to.x, along) + 2.6 * site.noise.along(y / 46.0);
        let open = ease((y - from.y + TAIL) / TAIL).min(ease((to.y + TAIL - y) / TAIL));
        let half_width = 0.01 + open * (2.2 + 1.3 * site.noise.along(y / 53.0 + 6.0));
        for column in grid.columns(middle - half_width, middle + half_width) {
            let cut = (half_width - (grid.x(column) - middle).abs()).max(0.0);
            let index = row * grid.width + column;
            relief.depth[index] -= 0.7 * cut;
            relief.marks[index] = relief.marks[index].min(-(cut * 0.7).min(0.85));
        }
    }
}
