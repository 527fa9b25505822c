//! The climber's slowest tick, on crags of every height, and a minute of ordinary ticks.

use std::time::{Duration, Instant};

use climber_ik::{Climber, Config, Input, RouteHold, Shape};
use criterion::{BatchSize, BenchmarkId, Criterion};

/// Long enough for the highest crag to end, so that the change of crag is among the ticks.
const TICKS: usize = 20 * 3600;

fn run(climber: &mut Climber, ticks: usize) {
    for _ in 0..ticks {
        climber.step(&Input::default());
    }
}

/// The climber just before its slowest tick. Each tick counts at its best of five runs, since
/// other programs can only slow one down.
fn before_slowest_tick(start: &Climber) -> Climber {
    let mut times = vec![Duration::MAX; TICKS];
    for _ in 0..5 {
        let mut climber = start.clone();
        for best in &mut times {
            let began = Instant::now();
            run(&mut climber, 1);
            *best = began.elapsed().min(*best);
        }
        assert!(climber.state().crag > 0);
    }
    let mut climber = start.clone();
    run(&mut climber, (0..TICKS).max_by_key(|&tick| times[tick]).unwrap_or(0));
    climber
}

/// As many holds as a route may have, a hand's width apart.
fn spray_wall() -> Config {
    let hold = |index: usize| {
        RouteHold::new((index % 40 * 10) as f32, (index / 40 * 10) as f32, Shape::Jug)
    };
    let mut config = Config::modern();
    config.route = Some((0..RouteHold::MAX_HOLDS).map(hold).collect());
    config
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("climber");
    group.sample_size(20);
    // The easiest crags have the most holds to choose from.
    let crag = |mut config: Config, height: f32| {
        (config.height, config.difficulty) = (height, 0.0);
        (format!("{:?} {height}", config.posture), config)
    };
    let crags = [300.0, 1200.0, 5000.0]
        .map(|height| [Config::default(), Config::modern()].map(|it| crag(it, height)));
    for (wall, config) in crags.into_iter().flatten().chain([("spray wall".into(), spray_wall())]) {
        let start = Climber::new(&config, 1).expect("the config is in range");
        let slowest = before_slowest_tick(&start);
        for (name, from, ticks) in [("slowest tick", &slowest, 1), ("a minute", &start, 3600)] {
            group.bench_function(BenchmarkId::new(name, &wall), |bencher| {
                let work = |climber: &mut Climber| run(climber, ticks);
                bencher.iter_batched_ref(|| from.clone(), work, BatchSize::LargeInput);
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
