//! Sixteen constant-time table lookups at once.

use super::plain::zip;
use crate::low::{Block, Poly};
use core::arch::wasm32::*;

/// Transposed, each byte of the entries is a table that one swizzle reads for all the indices.
/// That takes 9 instructions for each block found, where a scan by masks takes 48.
#[inline(never)]
pub fn gather<const N: usize>(
    table: [&Poly<N>; 16],
    indices: &[u8; 16],
    found: &mut [Poly<N>; 16],
) {
    // SAFETY: there are 16 bytes, and this load needs no alignment.
    let indices = unsafe { v128_load(indices.as_ptr().cast()) };
    for block in 0..N {
        let mut vectors = [indices; 16];
        each(|u| vectors[u] = table[u].0[block].0);
        transpose(&mut vectors);
        // Only the standard swizzle promises zero for an index of 16.
        each(|byte| vectors[byte] = u8x16_swizzle(vectors[byte], indices));
        transpose(&mut vectors);
        each(|i| found[i].0[block] = Block(vectors[i]));
    }
}

/// Four perfect shuffles transpose 16 × 16 bytes.
#[inline(always)]
fn transpose(rows: &mut [v128; 16]) {
    unroll!(_round < 4 => {
        let old = *rows;
        unroll!(i < 8 => [rows[2 * i], rows[2 * i + 1]] = zip(old[i], old[i + 8]));
    });
}

#[inline(always)]
fn each(mut step: impl FnMut(usize)) {
    unroll!(half < 2 => unroll!(i < 8 => step(8 * half + i)));
}
