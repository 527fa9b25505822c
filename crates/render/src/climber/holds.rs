//! Carves the holds into the rock. A hold's lip lies across its pull.

use climber_ik::{Hold, HoldKind, Shape};
use glam::Vec2;
use sim_kit::Rng;
use sim_kit::math::{ease, lerp};

use super::block::Block;
use super::relief::Relief;
use super::site::Site;

pub(super) fn carve(site: &Site, relief: &mut Relief) {
    let (top, bottom) = (relief.grid.y(0) + 55.0, relief.grid.y(relief.grid.height) - 30.0);
    for hold in site.holds.iter().filter(|hold| hold.from[1] < top && hold.to[1] > bottom) {
        let (from, to) = (Vec2::from(hold.from), Vec2::from(hold.to));
        let dice = &mut site.dice(14, 0, hold.id as i32);
        match hold.kind {
            HoldKind::Crack => cut_crack(site, relief, from, to),
            HoldKind::Ledge if from.y < site.height => {
                relief.raise(
                    &Block::edge((from + to) / 2.0, (to.x - from.x) / 2.0 + 8.0, 10.0, dice),
                    0.9,
                );
            }
            HoldKind::Ledge => {}
            _ => carve_one(hold, relief, dice),
        }
    }
}

fn carve_one(hold: &Hold, relief: &mut Relief, dice: &mut Rng) {
    let (at, pull) = (Vec2::from(hold.from), hold.pull.map_or(Vec2::NEG_Y, Vec2::from));
    // Holds that the rules give no shape are many, so they are small and faint.
    let any = [Shape::Crimp, Shape::Foot, Shape::Sloper, Shape::Foot, Shape::Jug][hold.id % 5];
    let (shape, scale, chalk) = match hold.shape {
        Some(shape) => (shape, 1.0, 1.0),
        None => (if hold.size == 1.0 { Shape::Jug } else { any }, 0.62, 0.45),
    };
    let size = scale * lerp(0.85, 1.15, hold.size) * dice.between(0.9, 1.12);
    let mut edge = |half_width: f32, thickness: f32, chalk: f32| {
        relief.raise(&Block::edge(at, half_width, thickness, dice).hung(pull, half_width), chalk);
    };
    match shape {
        Shape::Jug => {
            edge(12.0 * size, 10.0 * size, chalk);
            // The hollow behind the lip, where the fingers go.
            mould(relief, at - pull * 0.6, pull, Vec2::new(11.5, 5.0) * size, |inside, along| {
                let behind = ease(inside * 2.5) * ease(0.4 - 3.0 * along);
                (-1.5 * behind, -1.25 * behind * chalk)
            });
        }
        Shape::Crimp => edge(10.5 * size, 3.2 * size, 1.2 * chalk),
        Shape::Sloper => {
            let half = Vec2::new(12.5, 7.5) * size;
            relief
                .raise(&Block::boss(at + pull * 3.5, half, dice).hung(pull, half.x), 0.75 * chalk);
        }
        _ => edge(6.0 * size.max(0.75), 3.2, 0.6 * chalk),
    }
    if shape != Shape::Foot && hold.shape.is_some() {
        // Chalk that the rain has carried down.
        mould(relief, at - Vec2::Y * 14.0, Vec2::NEG_Y, Vec2::new(10.0, 24.0), |inside, _| {
            (0.0, 0.2 * inside * inside)
        });
    }
}

/// Works on an ellipse, whose `half` sizes are across the pull and along it. `change` is given 1 at
/// its middle and 0 at its edge, then the place along the pull from -1 to 1. It says what to add to the depth and to the mark.
fn mould(
    relief: &mut Relief,
    centre: Vec2,
    pull: Vec2,
    half: Vec2,
    change: impl Fn(f32, f32) -> (f32, f32),
) {
    let (grid, reach) = (&relief.grid, half.max_element());
    for row in grid.rows(centre.y + reach, centre.y - reach) {
        for column in grid.columns(centre.x - reach, centre.x + reach) {
            let offset = Vec2::new(grid.x(column), grid.y(row)) - centre;
            let inside =
                1.0 - (Vec2::new(offset.perp_dot(pull), offset.dot(pull)) / half).length_squared();
            if inside > 0.0 {
                let (index, (depth, mark)) =
                    (row * grid.width + column, change(inside, offset.dot(pull) / half.y));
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
        let half_width = 0.01 + open * (2.8 + 1.6 * site.noise.along(y / 53.0 + 6.0));
        for column in grid.columns(middle - half_width, middle + half_width) {
            let cut = (half_width - (grid.x(column) - middle).abs()).max(0.0);
            let index = row * grid.width + column;
            relief.depth[index] -= 1.5 * cut;
            relief.marks[index] = relief.marks[index].min(-(cut * 0.55).min(1.0));
        }
    }
}
