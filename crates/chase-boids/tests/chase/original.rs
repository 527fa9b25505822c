//! The original edition, beside a slow model of its author's movement logic.
//!
//! The model has no dice. It lists all that the dice could give, and finds what happened among that.

use chase_boids::{Chase, Config, Event, Role, Runner, State};
use sim_kit::math::{atan2, sin_cos};

use crate::{MINUTE, watch};

type Point = [f32; 2];

const THROWS: [f32; 8] = [-1.0, -0.75, -0.5, -0.25, 0.25, 0.5, 0.75, 1.0];

fn original(runners: u32, seed: u64) -> Chase {
    let mut config = Config::original();
    config.runners = Some(runners);
    Chase::new(&config, seed).unwrap()
}

fn distance_squared(a: Point, b: Point) -> f32 {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
}

fn distance(a: Point, b: Point) -> f32 {
    distance_squared(a, b).sqrt()
}

fn random_moves() -> Vec<Point> {
    THROWS.iter().flat_map(|x| THROWS.map(|y| [0.5 * x, 0.5 * y])).collect()
}

/// Moves of the point P along the angle from one place to another, give or take an offset.
fn aimed_moves(from: Point, to: Point, length: f32) -> Vec<Point> {
    let angle = atan2(to[1] - from[1], to[0] - from[0]);
    THROWS
        .iter()
        .map(|offset| sin_cos(angle + offset))
        .map(|(sin, cos)| [length * cos, length * sin])
        .collect()
}

/// The two lists from each of which P makes one move.
fn choices(index: usize, all: &[Runner], world: Point) -> [Vec<Point>; 2] {
    let (me, at) = (all[index], all[index].position);
    let others =
        all.iter().enumerate().filter(|&(other, it)| other != index && it.role == Role::Runner);
    let closest = others
        .map(|it| it.1)
        .min_by(|a, b| distance(at, a.position).total_cmp(&distance(at, b.position)));
    let nothing = vec![[0.0; 2]];
    if me.role == Role::Escapist {
        let is_by_a_border = (0..2).any(|axis| at[axis] < 70.0 || world[axis] - at[axis] < 70.0);
        let threat =
            closest.map(|it| it.position).filter(|&it| distance_squared(at, it) < 72.0 * 72.0);
        return [
            if is_by_a_border {
                aimed_moves(at, world.map(|side| side / 2.0), 0.5)
            } else {
                nothing
            },
            threat.map_or_else(random_moves, |threat| aimed_moves(threat, at, 0.6)),
        ];
    }
    let too_close = closest.filter(|it| distance(at, it.position) < 1.7 * (me.radius + it.radius));
    let escapist = all.iter().find(|it| it.role == Role::Escapist);
    [
        too_close.map_or(nothing, |it| aimed_moves(it.position, at, 0.7)),
        escapist.map_or_else(random_moves, |it| aimed_moves(at, it.position, 0.3)),
    ]
}

/// Whether some moves of P, kept inside its circle and turned back at a border, lead to `after`.
fn could_follow(index: usize, before: &[Runner], after: &Runner, state: &State<'_>) -> bool {
    let (me, [first, second]) = (before[index], choices(index, before, state.world));
    let border = me.radius.max(state.start_radius) + 0.14 * state.start_radius;
    first.iter().flat_map(|a| second.iter().map(move |b| (a, b))).any(|(a, b)| {
        let point = [0, 1].map(|axis| me.velocity[axis] + a[axis] + b[axis]);
        let inside = point.map(|part| part * (5.0 / distance(point, [0.0; 2])).min(1.0));
        let bounced = [0, 1].map(|axis| {
            let (next, speed) = (me.position[axis] + inside[axis], inside[axis]);
            let hits =
                next < border && speed < 0.0 || next > state.world[axis] - border && speed > 0.0;
            if hits { -speed } else { speed }
        });
        let place = [0, 1].map(|axis| me.position[axis] + bounced[axis]);
        distance(bounced, after.velocity) < 1e-3 && distance(place, after.position) < 1e-2
    })
}

#[test]
fn every_move_is_one_that_the_authors_logic_allows_and_sizes_change_only_at_a_catch() {
    for (runners, minutes) in [(2, 20), (7, 8), (40, 2)] {
        let mut chase = original(runners, 5);
        let (mut before, mut catches) = (chase.state().runners.to_vec(), 0);
        assert!(before.iter().all(|it| it.velocity == [0.0; 2] && it.radius == before[0].radius));
        watch(&mut chase, minutes * MINUTE, |chase| {
            let state = chase.state();
            let mut growth = vec![0.0; before.len()];
            if let Some(&Event::Catch { catcher, escapist, .. }) = chase.events().first() {
                let [a, b] = [catcher, escapist].map(|index| state.runners[index].position);
                assert!(distance(a, b) <= before[catcher].radius + before[escapist].radius + 10.0);
                (growth[catcher], growth[escapist], catches) = (0.14, -0.14, catches + 1);
            }
            for (index, after) in state.runners.iter().enumerate() {
                assert!(
                    could_follow(index, &before, after, &state),
                    "{index} at tick {}: from {before:?} to {after:?}",
                    state.tick
                );
                let size =
                    (before[index].radius / state.start_radius + growth[index]).clamp(0.6, 1.8);
                assert!((after.radius / state.start_radius - size).abs() < 1e-6);
                assert!(growth[index] != 0.0 || after.radius == before[index].radius);
            }
            before = state.runners.to_vec();
        });
        assert!(catches >= minutes, "{catches} catches among {runners}");
    }
}

#[test]
fn catches_still_come_with_few_runners_or_many() {
    for runners in [2, 3, 5, 12, 40] {
        let (mut lengths, mut began) = (Vec::new(), 0);
        for seed in 0..8 {
            watch(&mut original(runners, seed), 10 * MINUTE, |chase| match chase.events() {
                [Event::Chosen { .. }] => began = chase.state().tick,
                [Event::Catch { .. }] => lengths.push((chase.state().tick - began) as f32 / 60.0),
                _ => {}
            });
        }
        lengths.sort_by(f32::total_cmp);
        let (median, longest) = (lengths[lengths.len() / 2], lengths[lengths.len() - 1]);
        println!(
            "{runners} runners: {} chases, median {median:.1} s, longest {longest:.1} s",
            lengths.len()
        );
        assert!((0.3..20.0).contains(&median) && longest < 120.0, "{runners}: {median}, {longest}");
    }
}
