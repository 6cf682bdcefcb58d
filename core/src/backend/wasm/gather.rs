//! Sixteen constant-time table lookups at once.

use super::plain::{lookup, zip};
use crate::low::{Block, Element, Gather, Poly};
use core::arch::wasm32::*;

/// Transposed, each byte of a group's entries is a table that one swizzle reads for all the indices.
pub const fn by_swizzles<const N: usize>() -> Gather<Poly<N>> {
    Gather { arrange: transpose_group, look_up }
}

/// Each group gives the bytes of the indices that fall in it, and zeros for the others.
/// That takes 3 instructions for 16 entries' bytes, where sixteen scans by masks take 48.
#[inline(never)]
#[cfg_attr(relaxed_swizzle, target_feature(enable = "relaxed-simd"))]
fn look_up<const N: usize>(
    groups: &[[Poly<N>; 16]],
    indices: &[u8; 16],
    found: &mut [Poly<N>; 16],
) {
    // SAFETY: there are 16 bytes, and this load needs no alignment.
    let mut indices = unsafe { v128_load(indices.as_ptr().cast()) };
    let mut within = [indices; 16];
    for within in &mut within[..groups.len()] {
        // Both swizzles give zero for an index of 255.
        *within = v128_or(indices, u8x16_gt(indices, u8x16_splat(15)));
        indices = u8x16_sub(indices, u8x16_splat(16));
    }
    // Two bytes of every block at a time, as their sums fit in registers.
    for (pair, sums) in found.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let mut bytes = [Poly::<N>::ZERO; 2];
        for (group, within) in groups.iter().zip(&within) {
            let rows = &group.as_chunks::<2>().0[pair];
            unroll!(i < 2 => unroll!(block < N => {
                bytes[i].0[block] = bytes[i].0[block] ^ Block(lookup(rows[i].0[block].0, *within));
            }));
        }
        *sums = bytes;
    }
    transpose_group(found);
}

#[inline(never)]
fn transpose_group<const N: usize>(group: &mut [Poly<N>; 16]) {
    for block in 0..N {
        let mut vectors = [group[0].0[block].0; 16];
        each(|u| vectors[u] = group[u].0[block].0);
        transpose(&mut vectors);
        each(|u| group[u].0[block] = Block(vectors[u]));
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
