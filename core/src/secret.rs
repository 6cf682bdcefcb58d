//! The few places where secrets are let go of: wiped, or revealed on purpose.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};
use crypto_bigint::Choice;

/// Whether a value may index a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Secrecy {
    Public,
    Secret,
}

/// Turns a choice that was derived from a secret into a branch. Each caller says why it may show.
///
/// The branch is taken here, in a function of its own, so that Valgrind can tell it from a leak.
#[inline(never)]
pub fn reveal(choice: Choice) -> bool {
    // Without the barrier the compiler would pass the choice on, and the caller would branch.
    if choice.to_bool() { core::hint::black_box(true) } else { false }
}

/// WebAssembly's kernel keeps its tables on the stack. Only x86 has elements of several lanes.
const STACK_BYTES: usize = if cfg!(target_arch = "wasm32") {
    36 << 10
} else if cfg!(target_arch = "x86_64") {
    32 << 10
} else {
    24 << 10
};
const BATCH_STACK_BYTES: usize =
    if cfg!(target_arch = "x86_64") { 96 << 10 } else { STACK_BYTES + (4 << 10) };

/// Runs `work`, then overwrites the stack that it used: points and field elements are copied freely,
/// so no destructor could find them all. The npm package's build turns this off, as its loader wipes.
///
/// Return its result as it is. Wrapping that, even in `Ok`, leaves a copy above what was wiped.
#[inline(always)]
pub fn wiping_stack<T>(work: impl FnOnce() -> T) -> T {
    wiping::<STACK_BYTES, T>(work)
}

/// The same for work on scalars or text alone.
#[inline(always)]
pub fn wiping_small_stack<T>(work: impl FnOnce() -> T) -> T {
    wiping::<{ 4 << 10 }, T>(work)
}

/// The same within one of those, for the few multiplications that go deeper: in four lanes of 409 bits or more.
#[inline(always)]
pub fn wiping_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    wiping::<{ 48 << 10 }, T>(work)
}

/// The same for a batch, whose elements are up to four times as wide.
#[inline(always)]
pub fn wiping_large_stack<T>(work: impl FnOnce() -> T) -> T {
    wiping::<BATCH_STACK_BYTES, T>(work)
}

#[inline(always)]
fn wiping<const BYTES: usize, T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn in_own_frame<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    if cfg!(host_wipes_stack) {
        return work();
    }
    let _wiper = Wiper::<BYTES>;
    in_own_frame(work)
}

/// It wipes when dropped, so that the result need not wait in a variable, which would keep a copy.
struct Wiper<const BYTES: usize>;

impl<const BYTES: usize> Drop for Wiper<BYTES> {
    #[inline(always)]
    fn drop(&mut self) {
        zeroize::zeroize_stack::<BYTES>();
    }
}

/// A vector of fixed length that is overwritten when dropped.
pub struct WipedVec<T: Copy> {
    items: Vec<T>,
    blank: T,
}

impl<T: Copy> WipedVec<T> {
    pub fn filled(blank: T, length: usize) -> Self {
        Self { items: alloc::vec![blank; length], blank }
    }
}

impl<T: Copy> Deref for WipedVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Copy> DerefMut for WipedVec<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T: Copy> Drop for WipedVec<T> {
    fn drop(&mut self) {
        wipe(&mut self.items, self.blank);
    }
}

/// Overwrites in whole vectors, where `Zeroize` would take one item at a time.
#[inline]
pub fn wipe<T: Copy>(items: &mut [T], blank: T) {
    items.fill(blank);
    zeroize::optimization_barrier(items);
}
