//! Work that uses rayon's threads if the `threads` feature is on and it is worth waking them.

#[cfg(feature = "threads")]
const WORTH_A_THREAD: usize = 50_000;

/// Runs two jobs that between them move this many bugs.
pub(crate) fn join(bugs: usize, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    match bugs {
        #[cfg(feature = "threads")]
        WORTH_A_THREAD.. => rayon::join(first, second),
        _ => (first(), second()),
    };
}

pub(crate) fn sort(keys: &mut [u64]) {
    #[cfg(feature = "threads")]
    if keys.len() >= WORTH_A_THREAD && rayon::current_num_threads() > 1 {
        return rayon::slice::ParallelSliceMut::par_sort_unstable(keys);
    }
    keys.sort_unstable();
}
