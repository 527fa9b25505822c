//! Work that is shared between threads if the `threads` feature is on.

/// How many threads there are to share it.
pub fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

/// Gives `work` each chunk of a slice, with its number.
pub fn for_each_chunk<T: Send>(
    items: &mut [T],
    length: usize,
    work: impl Fn((usize, &mut [T])) + Sync + Send,
) {
    #[cfg(feature = "threads")]
    if threads() > 1 && items.len() > length {
        use rayon::prelude::*;
        return items.par_chunks_mut(length).with_max_len(1).enumerate().for_each(work);
    }
    items.chunks_mut(length).enumerate().for_each(work);
}

/// Like [`for_each_chunk`], for two slices that are cut into as many chunks.
pub(crate) fn for_each_pair_of_chunks<T: Send>(
    [first, second]: [&mut [T]; 2],
    lengths: [usize; 2],
    work: impl Fn((usize, (&mut [T], &mut [T]))) + Sync + Send,
) {
    #[cfg(feature = "threads")]
    if threads() > 1 && first.len() > lengths[0] {
        use rayon::prelude::*;
        let pairs = first.par_chunks_mut(lengths[0]).zip(second.par_chunks_mut(lengths[1]));
        return pairs.with_max_len(1).enumerate().for_each(work);
    }
    first.chunks_mut(lengths[0]).zip(second.chunks_mut(lengths[1])).enumerate().for_each(work);
}
