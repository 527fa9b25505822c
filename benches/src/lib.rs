//! Internal to idlewild: the workloads that benchmarks and comparisons share.

#![forbid(unsafe_code)]

pub mod bugs;
pub mod cave;
pub mod escapist;
pub mod tunnel;

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Does some work on one thread, or on two. The pools last, as a program's does, since new threads
/// may share a core until the system spreads them.
pub fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    static POOLS: LazyLock<[ThreadPool; 2]> = LazyLock::new(|| {
        [1, 2].map(|count| {
            ThreadPoolBuilder::new().num_threads(count).build().expect("threads start")
        })
    });
    POOLS[count - 1].install(work)
}
