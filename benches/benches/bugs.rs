//! Bug moves a second, on one thread.

use benches::bugs::WORKLOADS;
use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};

fn main() {
    benches::on_threads(1, || {
        let mut criterion = Criterion::default().configure_from_args();
        let mut group = criterion.benchmark_group("bug moves");
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        for workload in WORKLOADS {
            let start = workload.colony();
            group.throughput(Throughput::Elements(workload.run(&mut start.clone())));
            group.bench_function(BenchmarkId::from_parameter(workload.bugs), |bencher| {
                let run = |colony: &mut _| workload.run(colony);
                bencher.iter_batched_ref(|| start.clone(), run, BatchSize::PerIteration);
            });
        }
        group.finish();
        criterion.final_summary();
    });
}
