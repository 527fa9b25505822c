//! Keeping a saver small while it is left running.

/// Has large blocks go back to the system when they are freed. glibc would soon keep them all in its
/// heap, where each new cave or scene leaves more gaps.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub(crate) fn return_large_blocks() {
    // SAFETY: they set numbers in the allocator, under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 * 1024);
        // Each thread's own heap would have gaps of its own.
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn return_large_blocks() {}

/// Gives back the small blocks that a scene has left, which glibc would keep.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub(crate) fn return_free_pages() {
    // SAFETY: it takes no pointer, and works under the allocator's own lock.
    unsafe { libc::malloc_trim(0) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn return_free_pages() {}
