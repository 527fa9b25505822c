//! Finding the way through a model, by flooding its floor from the low end.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use glam::Vec3;

use super::extent::{Extent, Scope, surfaces};
use crate::body::{BALL_HEIGHTS, Body, RADIUS, STEEPEST};
use crate::heading::{above, level};
use crate::rock::Rock;
use crate::route::Route;

const CELL: f32 = 0.3;
const MOST_CELLS: usize = 500_000;
/// The start is this far from the model's end.
const MARGIN: f32 = 1.2;
const SHORTEST_WALK: f32 = 4.0;
/// The hero can jump up this far, and is led down this far.
const HIGHEST_LEDGE: f32 = 0.75;
const DEEPEST_LEDGE: f32 = 3.0;
const WAYS: [(i32, i32); 4] = [(1, 0), (0, 1), (0, -1), (-1, 0)];

/// A place where the hero can stand.
#[derive(Clone, Copy)]
struct Spot {
    feet: Vec3,
    /// Its column in the grid, along and across the tunnel.
    cell: (i32, i32),
    /// How close the walls are. It is least in the middle of the tunnel.
    crowding: f32,
    is_steep: bool,
    came_from: Option<usize>,
}

struct Flood<'a> {
    rock: &'a Rock,
    extent: &'a Extent,
    scope: Scope,
    spots: Vec<Spot>,
    /// The floor heights that each column has been reached at.
    reached: BTreeMap<(i32, i32), Vec<f32>>,
}

/// The way along the middle that leads furthest, or why there is none.
pub(super) fn find_route(rock: &Rock, extent: &Extent, scope: Scope) -> Result<Route, String> {
    let mut flood = Flood { rock, extent, scope, spots: Vec::new(), reached: BTreeMap::new() };
    let length = extent.size()[extent.axis];
    let mut longest: Vec<Vec3> = Vec::new();
    let span = |line: &[Vec3]| match line {
        [first, .., last] => (*last - *first)[extent.axis],
        _ => 0.0,
    };
    // An end may taper or be choked, so later starts are tried until one leads most of the way.
    let mut depth = MARGIN;
    'search: while depth <= (length / 2.0).max(MARGIN) {
        for start in flood.starts((depth / CELL) as i32) {
            let line = flood.spread_from(start)?;
            if span(&line) > span(&longest) {
                longest = line;
            }
            if span(&longest) > 0.6 * (length - depth) {
                break 'search;
            }
        }
        depth += (0.2 * depth).max(2.0 * CELL);
    }
    if flood.spots.is_empty() {
        return Err("there is nowhere to walk: the hero, 1.8 m tall, finds no floor to stand on \
                    under a roof"
            .into());
    }
    if span(&longest) < SHORTEST_WALK {
        return Err(format!(
            "there is nowhere to walk: no way through it is {SHORTEST_WALK} m long"
        ));
    }
    if 2 * longest.iter().filter(|&&feet| flood.has_roof(feet)).count() < longest.len() {
        return Err("it is not a tunnel: most of the way through it has no roof".into());
    }
    smooth(&mut longest, rock);
    Ok(Route::along(&longest))
}

impl Flood<'_> {
    fn place(&self, (along, across): (i32, i32)) -> Vec3 {
        let mut place = (self.extent.low + self.extent.high) / 2.0;
        place[self.extent.axis] = self.extent.low[self.extent.axis] + along as f32 * CELL;
        place[self.extent.across()] += across as f32 * CELL;
        place
    }

    fn spot(&self, feet: Vec3, cell: (i32, i32), came_from: Option<usize>) -> Spot {
        let (chest, sides) = (above(feet, 1.1), [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]);
        let crowding = sides.map(|side| 1.0 / self.rock.room(chest, side, 12.0, 0.0).max(RADIUS));
        let is_steep = self.rock.floor(above(feet, 0.1), 0.2).is_none_or(|it| it.1.y < STEEPEST);
        Spot { feet, cell, is_steep, crowding: crowding.iter().sum(), came_from }
    }

    fn has_roof(&self, feet: Vec3) -> bool {
        self.rock.sweep(above(feet, 1.0), feet.with_y(self.extent.high.y + 1.0), 0.0).is_some()
    }

    fn is_reached(&self, cell: (i32, i32), height: f32) -> bool {
        let near = |reached: &f32| (reached - height).abs() < 1.0;
        self.reached.get(&cell).is_some_and(|heights| heights.iter().any(near))
    }

    /// The roofed places to stand in one row across the model. The innermost come first, since
    /// a thick wall may be hollow, and of those the most central.
    fn starts(&self, along: i32) -> Vec<Spot> {
        let half = (self.extent.size()[self.extent.across()] / 2.0 / CELL) as i32;
        let mut starts = Vec::new();
        for cell in (-half..=half).map(|across| (along, across)) {
            let place = self.place(cell);
            let surfaces = surfaces(self.rock, self.extent, place);
            for (roofs, &height) in surfaces.iter().enumerate().skip(1) {
                let feet = place.with_y(height);
                let open = self.rock.sweep(above(feet, 0.01), above(feet, 1.0), 0.0).is_none();
                if open && Body::fits(self.rock, feet) {
                    let shells = roofs.min(surfaces.len() - roofs);
                    starts.push((Reverse(shells), self.spot(feet, cell, None)));
                }
            }
        }
        let centre = starts.iter().map(|start| start.1.feet).sum::<Vec3>() / starts.len() as f32;
        let rank = |spot: &Spot| spot.crowding + level(spot.feet - centre).length();
        starts.sort_by(|a, b| a.0.cmp(&b.0).then(rank(&a.1).total_cmp(&rank(&b.1))));
        starts.into_iter().map(|(_, spot)| spot).collect()
    }

    /// The cheapest way from `start` to the furthest roofed place that is not yet flooded.
    fn spread_from(&mut self, start: Spot) -> Result<Vec<Vec3>, String> {
        if self.is_reached(start.cell, start.feet.y) {
            return Ok(Vec::new());
        }
        let first = self.spots.len();
        let mut frontier = BinaryHeap::from([Reverse((0_u64, self.add(start)))]);
        while let Some(Reverse((cost, index))) = frontier.pop() {
            let from = self.spots[index];
            for (along, across) in WAYS {
                let cell = (from.cell.0 + along, from.cell.1 + across);
                let Some(feet) = self.step(from.feet, cell) else { continue };
                let spot = self.spot(feet, cell, Some(index));
                // The steep side of a log can be jumped, but not a steep slope.
                if spot.is_steep && from.is_steep && feet.y > from.feet.y {
                    continue;
                }
                let hurdle = if Body::fits(self.rock, feet) { 0.0 } else { 12.0 };
                let effort = 0.2 + spot.crowding + hurdle + 6.0 * (feet.y - from.feet.y).abs();
                frontier.push(Reverse((cost + (effort * 1000.0) as u64, self.add(spot))));
            }
            if self.spots.len() > MOST_CELLS {
                let area = MOST_CELLS as f32 * CELL * CELL;
                return Err(format!("it has over {area:.0} m² of floor: lower model_scale"));
            }
        }
        let goal = self.goal(first);
        let back = core::iter::successors(goal, |&index| self.spots[index].came_from);
        let mut line: Vec<_> = back.map(|index| self.spots[index].feet).collect();
        line.reverse();
        Ok(line)
    }

    fn add(&mut self, spot: Spot) -> usize {
        self.reached.entry(spot.cell).or_default().push(spot.feet.y);
        self.spots.push(spot);
        self.spots.len() - 1
    }

    /// Where the feet come down in a neighbouring cell, if that is new and can be got to.
    fn step(&self, from: Vec3, cell: (i32, i32)) -> Option<Vec3> {
        if self.is_reached(cell, from.y) {
            return None;
        }
        let top = self.place(cell).with_y(from.y + HIGHEST_LEDGE);
        let feet = top.with_y(self.rock.floor(top, HIGHEST_LEDGE + DEEPEST_LEDGE)?.0);
        // Below a ledge, the hero needs room at the height that he drops from.
        let passing = if from.y - feet.y > 0.4 { feet.with_y(from.y) } else { feet };
        let is_open = !self.is_reached(cell, feet.y) && has_headroom(self.rock, passing);
        (is_open && (self.scope == Scope::Whole || self.has_roof(feet))).then_some(feet)
    }

    /// Of the spots from `first` on, the middle of the last roofed row but two.
    fn goal(&self, first: usize) -> Option<usize> {
        let spots = || self.spots.iter().enumerate().skip(first);
        let further = |row: i32, (_, spot): (usize, &Spot)| {
            if spot.cell.0 > row && self.has_roof(spot.feet) { spot.cell.0 } else { row }
        };
        let row = spots().fold(0, further) - 2;
        let in_row = spots().filter(|(_, spot)| spot.cell.0 == row);
        in_row.min_by(|a, b| a.1.crowding.total_cmp(&b.1.crowding)).map(|(index, _)| index)
    }
}

/// Whether the hero fits from the waist up. What is lower can be jumped.
fn has_headroom(rock: &Rock, feet: Vec3) -> bool {
    rock.overlap(&[above(feet, BALL_HEIGHTS[1]), above(feet, BALL_HEIGHTS[2])], RADIUS).is_none()
}

/// Rounds off the grid's corners, as far as the rock allows.
fn smooth(line: &mut [Vec3], rock: &Rock) {
    for _ in 0..12 {
        for index in 1..line.len() - 1 {
            let mean = (line[index - 1] + line[index] + line[index + 1]) / 3.0;
            if let Some((floor, _)) = rock.floor(above(mean, HIGHEST_LEDGE), 2.0)
                && Body::fits(rock, mean.with_y(floor))
            {
                line[index] = mean.with_y(floor);
            }
        }
    }
}
