//! The neighbour search, discs, and whole ticks with their frames, on one thread.

use benches::escapist::{DISCS, SCREEN, Show, coloured_discs, draw_discs, points, swarm};
use chase_boids::{Chase, Config, Neighbours};
use criterion::{BenchmarkId, Criterion, Throughput};
use raster::Image;
use raster::two_d::Bands;
use render::escapist::Looks;
use sim_kit::settings::Settings;

fn neighbours(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("closest neighbours");
    for (layout, clustered) in [("even", false), ("clustered", true)] {
        for count in [40, 1000, 100_000] {
            let (points, mut search) = (points(count, clustered, 1), Neighbours::default());
            group.throughput(Throughput::Elements(count as u64));
            group.bench_function(BenchmarkId::new(layout, count), |bencher| {
                bencher.iter(|| search.find(&points, |&point| Some(point)));
            });
        }
    }
    group.finish();
}

fn discs(criterion: &mut Criterion) {
    let mut bands = Bands::default();
    for (count, radius) in DISCS {
        let (all, mut image) = (coloured_discs(count, radius), Image::new(SCREEN[0], SCREEN[1]));
        criterion.bench_function(&format!("{count} discs of radius {radius}"), |bencher| {
            bencher.iter(|| draw_discs(&mut bands, &mut image, &all));
        });
    }
}

fn ticks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("escapist, step and draw at 1920x1080");
    let mut show = Show::new(swarm(20_000, 600), &Looks::default());
    group.bench_function("swarm of 20000", |bencher| bencher.iter(|| show.tick()));
    for paint in ["off", "silk", "watercolour", "oil"] {
        let (mut config, mut looks) = (Config::default(), Looks::default());
        config.runners = Some(40);
        looks.set("paint", paint).expect("a style");
        let mut show = Show::new(Chase::new(&config, 1).expect("a valid config"), &looks);
        group.bench_function(format!("40 runners, paint {paint}"), |b| b.iter(|| show.tick()));
    }
    group.finish();
}

fn main() {
    benches::on_threads(1, || {
        let mut criterion = Criterion::default().sample_size(20).configure_from_args();
        neighbours(&mut criterion);
        discs(&mut criterion);
        ticks(&mut criterion);
        criterion.final_summary();
    });
}
