//! A saver's frame of BlitzMan at 1920x1080 (two ticks and a draw), and a frame drawn from scratch.

use criterion::{BenchmarkId, Criterion};
use raster::View;
use stage::outside::Nowhere;
use stage::{Run, Start, Values};

fn troupe_of(dancers: u32) -> Run {
    let scene = stage::find_scene("blitzman").expect("the scene is listed");
    let (settings, mut values) = (scene.settings(), Values::default());
    let setting = Values::find(&settings, "dancers").expect("the setting exists");
    values.set(setting, &dancers.to_string()).expect("the count is in range");
    let start = Start { seed: 1, view: View::full(1920, 1080), values };
    Run::new(scene, start, false, &mut Nowhere).expect("the scene needs no files")
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("blitzman");
    group.sample_size(10);
    for dancers in [1, 3, 12] {
        let mut run = troupe_of(dancers);
        let mut frame = run.picture();
        group.bench_function(BenchmarkId::new("next frame", dancers), |bencher| {
            bencher.iter(|| {
                (0..2).for_each(|_| run.step(&mut Nowhere));
                run.draw(&mut frame);
                frame.damage.clear();
            });
        });
    }
    let run = troupe_of(3);
    group.bench_function("first frame", |bencher| bencher.iter(|| run.picture()));
    group.finish();
    criterion.final_summary();
}
