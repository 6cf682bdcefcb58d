use crate::measured::USES_BEFORE_A_TABLE;
use alloc::boxed::Box;
use core::sync::atomic::{AtomicU32, Ordering};
use once_cell::race::OnceBox;

/// A table of public values, computed when needed. Whether it exists depends only on a count of calls.
pub struct Lazy<T> {
    uses: AtomicU32,
    value: OnceBox<T>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Lazy<T> {
    pub const fn new() -> Self {
        Self { uses: AtomicU32::new(0), value: OnceBox::new() }
    }

    #[cfg(feature = "internals")]
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    #[inline]
    pub fn force(&self, build: impl FnOnce() -> T) -> &T {
        self.value.get_or_init(|| Box::new(build()))
    }

    /// The table, if it exists or has been asked for often.
    #[inline]
    pub fn once_repeated(&self, build: impl FnOnce() -> T) -> Option<&T> {
        let is_due = || self.uses.fetch_add(1, Ordering::Relaxed) >= USES_BEFORE_A_TABLE;
        self.value.get().or_else(|| is_due().then(|| self.force(build)))
    }
}
