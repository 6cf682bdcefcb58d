//! Bytes that may hold a secret.

use alloc::vec::Vec;
use ctutils::Choice;

/// It must never outgrow its first allocation, which would leave a copy behind.
pub type Buffer = zeroize::Zeroizing<Vec<u8>>;

pub fn buffer(bytes: &[u8]) -> Buffer {
    Buffer::new(bytes.to_vec())
}

/// Turns a choice into a branch, in a function of its own, so that Valgrind can tell that from a leak.
#[inline(never)]
pub(crate) fn reveal(choice: Choice) -> bool {
    if choice.to_bool() { core::hint::black_box(true) } else { false }
}

/// Only the lengths and the answer show.
pub fn are_equal(a: &[u8], b: &[u8]) -> bool {
    let difference = a.iter().zip(b).fold(0, |any, (a, b)| any | a ^ b);
    a.len() == b.len() && reveal(Choice::from_u8_eq(difference, 0))
}

/// The padding inside a parsed structure copies whatever was on the stack to the heap. So each step that computes on
/// secrets (base64, a cipher, a MAC) runs in this, before the parsing goes on.
#[inline(always)]
pub(crate) fn wiping_stack<T>(work: &dyn Fn() -> T) -> T {
    let result = core::hint::black_box(work)();
    zeroize::zeroize_stack::<{ 16 << 10 }>();
    result
}
