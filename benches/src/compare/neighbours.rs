//! Every runner's closest neighbour, build and query, against kiddo's k-d tree.

use std::hint::black_box;
use std::num::NonZero;

use anyhow::{Result, ensure};
use benches::escapist::{Show, points, swarm};
use benches::on_threads;
use chase_boids::{Input, Neighbours};
use kiddo::{ImmutableKdTree, SquaredEuclidean};

use crate::measure::{best_of, print_row, seconds};

type Points = [[f32; 2]];

/// The squared distance from each point to its closest neighbour.
fn kiddo(points: &Points, in_tree_order: bool) -> Vec<f32> {
    let tree = ImmutableKdTree::<f32, 2>::new_from_slice(points).expect("any points make a tree");
    // The nearest of the two is the point itself.
    let two = NonZero::new(2).expect("not zero");
    let ask =
        |point: &_| tree.query(point).nearest_n::<SquaredEuclidean<f32>>(two).execute()[1].distance;
    if !in_tree_order {
        return points.iter().map(ask).collect();
    }
    let mut distances = vec![0.0; points.len()];
    for (index, point) in tree.iter() {
        distances[index as usize] = ask(&point);
    }
    distances
}

/// Nanoseconds a point. There are several sets of few points, or the CPU would learn one by heart.
fn cost(sets: &[Vec<[f32; 2]>], mut search: impl FnMut(&Points)) -> f64 {
    let count: usize = sets.iter().map(Vec::len).sum();
    seconds(|| sets.iter().for_each(|points| search(points))) * 1e9 / count as f64
}

fn ours(sets: &[Vec<[f32; 2]>], threads: usize) -> impl FnMut() -> f64 {
    let mut search = Neighbours::default();
    move || on_threads(threads, || cost(sets, |points| search.find(points, |&point| Some(point))))
}

fn check_agreement(points: &Points) -> Result<()> {
    let mut search = Neighbours::default();
    search.find(points, |&point| Some(point));
    for ((&[x, y], &closest), theirs) in
        points.iter().zip(search.closest()).zip(kiddo(points, true))
    {
        let [dx, dy] = [points[closest as usize][0] - x, points[closest as usize][1] - y];
        // kiddo may fuse the multiply and the add, and so round the last digit otherwise.
        ensure!(
            (dx * dx + dy * dy - theirs).abs() <= theirs * 1e-6,
            "a neighbour differs at {x}, {y}"
        );
    }
    Ok(())
}

/// Nanoseconds a runner for a whole step, in the midst of a chase.
fn steps(runners: u32) -> [f64; 2] {
    let (start, ticks) = (swarm(runners, 330), 2_000_000 / runners);
    let run = || {
        let mut chase = start.clone();
        seconds(|| (0..ticks).for_each(|_| chase.step(&Input::default())))
    };
    let best = best_of(4.0, [&mut || on_threads(1, run), &mut || on_threads(2, run)]);
    best.map(|seconds| seconds * 1e9 / f64::from(ticks * runners))
}

pub(crate) fn compare() -> Result<()> {
    const UNIT: &str = "ns each";
    for (layout, clustered) in [("even", false), ("clustered", true)] {
        let mut costs = Vec::new();
        for count in [1000, 10_000, 100_000, 1_000_000] {
            let seeds = 0..(100_000 / count as u64).max(1);
            let sets: Vec<_> = seeds.map(|seed| points(count, clustered, seed)).collect();
            check_agreement(&sets[0])?;
            let peer =
                |in_tree_order| cost(&sets, |set| drop(black_box(kiddo(set, in_tree_order))));
            let mut peer = || peer(false).min(peer(true));
            let [peer, cost, shared] =
                best_of(2.0, [&mut peer, &mut ours(&sets, 1), &mut ours(&sets, 2)]);
            print_row(
                &format!("{count} {layout} neighbours, against kiddo"),
                peer,
                cost,
                UNIT,
                6.0,
            );
            if count == 100_000 {
                let work = format!("{count} {layout} on two threads, against one");
                print_row(&work, cost, shared, UNIT, 1.5);
            }
            costs.push(cost);
        }
        let work = format!("1000000 {layout}, against our own 100000");
        print_row(&work, costs[2], costs[3], UNIT, 1.0 / 1.5);
    }

    let ([alone, shared], [million, _]) = (steps(100_000), steps(1_000_000));
    print_row("100000 runners' step on two threads, against one", alone, shared, UNIT, 1.5);
    print_row("1000000 runners' step, against our own 100000", alone, million, UNIT, 1.0 / 1.5);

    let mut show = Show::new(swarm(20_000, 600), &Default::default());
    let mut second = || on_threads(1, || seconds(|| (0..60).for_each(|_| show.tick())));
    let [frame] = best_of(2.0, [&mut || second() * 1e3 / 60.0]);
    print_row("swarm's step and frame, against 1/60 s", 1e3 / 60.0, frame, "ms", 1.0);
    Ok(())
}
