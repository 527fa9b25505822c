//! System libraries that are loaded at run time, so that building needs none of them.
#![allow(unsafe_code)]

/// A loaded library.
pub(crate) struct Library(libloading::Library);

impl Library {
    /// Loads the first of `names` that the system has.
    pub(crate) fn find(names: &[&str]) -> Option<Self> {
        // SAFETY: callers name well-known C libraries, whose initializers have no preconditions.
        names.iter().find_map(|&name| unsafe { libloading::Library::new(name) }.ok()).map(Self)
    }

    /// Looks a function up.
    ///
    /// # Safety
    /// `F` must be the function's type, and the result must not be called once `self` is dropped.
    pub(crate) unsafe fn function<F: Copy>(&self, name: &str) -> Option<F> {
        // SAFETY: the caller vouches for the type and the lifetime.
        unsafe { self.0.get::<F>(name) }.ok().map(|symbol| *symbol)
    }
}
