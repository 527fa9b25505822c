//! Internal to idlewild: the workloads that benchmarks and comparisons share.

#![forbid(unsafe_code)]

pub mod bugs;
pub mod cave;
pub mod escapist;
pub mod tunnel;

/// Does some work in a pool of this many threads.
pub fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
    pool.expect("threads can be started").install(work)
}
