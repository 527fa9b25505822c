//! Work that is shared between threads if there is enough of it, and the feature is on.

/// Fewer runners than this are not worth waking a second core for.
const WORTH_SHARING: usize = 32_768;

#[derive(Clone, Copy)]
pub(crate) struct Workers {
    #[cfg_attr(not(feature = "threads"), expect(dead_code))]
    shared: bool,
}

impl Workers {
    pub(crate) fn for_runners(count: usize) -> Self {
        Self { shared: count >= WORTH_SHARING }
    }

    /// Runs `work` inside the pool, so that its stages need not each wake the pool anew.
    pub(crate) fn enter(self, work: impl FnOnce() + Send) {
        #[cfg(feature = "threads")]
        if self.shared && rayon::current_num_threads() > 1 {
            rayon::join(work, || ());
            return;
        }
        work();
    }

    pub(crate) fn join<T: Send>(
        self,
        first: impl FnOnce() -> T + Send,
        second: impl FnOnce() -> T + Send,
    ) -> (T, T) {
        #[cfg(feature = "threads")]
        if self.shared && rayon::current_num_threads() > 1 {
            return rayon::join(first, second);
        }
        (first(), second())
    }

    /// Calls `work` on pieces of `items` no longer than `longest`, each with the index that it
    /// starts at, and merges the results in order.
    pub(crate) fn pieces<T: Send, R: Send>(
        self,
        (start, items): (usize, &mut [T]),
        longest: usize,
        work: &(impl Fn(usize, &mut [T]) -> R + Sync),
        merge: fn(R, R) -> R,
    ) -> R {
        if items.len() <= longest {
            return work(start, items);
        }
        let half = items.len() / 2;
        let (left, right) = items.split_at_mut(half);
        let (left, right) = self.join(
            || self.pieces((start, left), longest, work, merge),
            || self.pieces((start + half, right), longest, work, merge),
        );
        merge(left, right)
    }
}
