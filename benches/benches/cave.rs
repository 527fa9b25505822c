//! The cave: what a tick costs as lamps and rock are added, and frames a second.

use benches::cave::{Film, SCRAPING_TICKS, empty_cave, scrape_along};
use benches::on_threads;
use benches::tunnel::Tunnel;
use criterion::{BatchSize, Criterion, SamplingMode, Throughput};

fn ticks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("cave ticks");
    group.sample_size(20).throughput(Throughput::Elements(SCRAPING_TICKS.into()));
    for (length, lamps) in [(2000, 10), (2000, 10_000), (100, 10)] {
        let start = empty_cave(length, lamps);
        group.bench_function(format!("{length} m, {lamps} lamps"), |bencher| {
            bencher.iter_batched_ref(|| start.clone(), scrape_along, BatchSize::SmallInput);
        });
    }
}

fn frames(criterion: &mut Criterion, threads: usize) {
    let mut group = criterion.benchmark_group(format!("cave frames, {threads} threads"));
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let mut tunnel = Tunnel::default();
    group.throughput(Throughput::Elements(1));
    group.bench_function("tunnel", |bencher| bencher.iter(|| tunnel.draw()));
    group.throughput(Throughput::Elements(Film::MOMENTS as u64));
    for (width, height) in [(1280, 720), (1920, 1080)] {
        let mut film = Film::new(width, height);
        group.bench_function(format!("{width}x{height}"), |bencher| {
            bencher.iter(|| (0..Film::MOMENTS).for_each(|moment| film.show(moment)));
        });
    }
}

fn main() {
    for threads in [1, 2] {
        on_threads(threads, || {
            let mut criterion = Criterion::default().configure_from_args();
            if threads == 1 {
                ticks(&mut criterion);
            }
            frames(&mut criterion, threads);
            criterion.final_summary();
        });
    }
}
