//! The swizzle comb in its plainest form: any length, no reduction and no Karatsuba.
//! It serves the fields that have no emitted kernel.

use crate::low::{Block, MAX_DEGREE, Vector};
use core::arch::wasm32::*;

// Indices are always below 16 or above 127, where both instructions agree.
#[cfg(relaxed_swizzle)]
pub use core::arch::wasm32::u8x16_relaxed_swizzle as lookup;
#[cfg(not(relaxed_swizzle))]
pub use core::arch::wasm32::u8x16_swizzle as lookup;

const MOST_BLOCKS: usize = MAX_DEGREE.div_ceil(128);
const ZERO: v128 = Block::ZERO.0;

/// The unreduced product of two polynomials of at most `bits` bits, added to `out`, which has twice
/// as many blocks as hold them.
///
/// Row j is a vector whose lane u is byte j of u·b. Swizzling it by 16 of the 4-bit digits of `a`
/// gives 16 bytes of partial products, and no address depends on either operand.
#[inline(never)]
#[cfg_attr(relaxed_swizzle, target_feature(enable = "relaxed-simd"))]
pub fn product(bits: usize, a: &[Block], b: &[Block], out: &mut [Block]) {
    let words = bits.div_ceil(64);
    // One digit to a byte, with a vector of zeros at each end.
    let mut digits = [ZERO; 2 * MOST_BLOCKS + 2];
    for (pair, block) in digits[1..].as_chunks_mut().0.iter_mut().zip(a) {
        let mask = u8x16_splat(0x0f);
        *pair = zip(v128_and(block.0, mask), v128_and(u16x8_shr(block.0, 4), mask));
    }

    // Byte p gathers the partial products that start at bit 4p.
    let mut sums = [ZERO; 4 * MOST_BLOCKS + 1];
    let mut previous = 0;
    // u·b is three bits longer than b.
    for t in 0..(bits + 3).div_ceil(64) {
        let word = b.get(t / 2).map_or(0, |block| block.words()[t % 2]);
        let rows = rows(word, previous);
        previous = word;
        for (sum, pair) in sums[t..].iter_mut().zip(digits[..words + 2].windows(2)) {
            unroll!(j < 8 => {
                // SAFETY: the 16 bytes lie within the pair, and this load needs no alignment.
                let indices = unsafe { v128_load(pair.as_ptr().byte_add(16 - 2 * j)) };
                *sum = v128_xor(*sum, lookup(rows[j], indices));
            });
        }
    }

    // The odd bytes lie half a byte above the even ones.
    let mut below = ZERO;
    for (block, pair) in out.iter_mut().zip(sums.as_chunks::<2>().0) {
        let evens_first = u8x16(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
        let (low, high) = (lookup(pair[0], evens_first), lookup(pair[1], evens_first));
        let (even, odd) = (u64x2_shuffle::<0, 2>(low, high), u64x2_shuffle::<1, 3>(low, high));
        let carries = u64x2_shr(u64x2_shuffle::<1, 2>(below, odd), 60);
        *block = *block ^ Block(even) ^ Block(v128_or(u64x2_shl(odd, 4), carries));
        below = odd;
    }
}

/// The eight rows for one word of b, given the word below it.
#[inline]
#[cfg_attr(relaxed_swizzle, target_feature(enable = "relaxed-simd"))]
fn rows(word: u64, below: u64) -> [v128; 8] {
    let multiple = |shift: u32| u64x2(word << shift | below >> 1 >> (63 - shift), 0);
    // For each byte position, the four bytes (0, p, q, p + q).
    let quads = |p, q| zip(zip(ZERO, q)[0], zip(p, v128_xor(p, q))[0]);
    let (units, fours) = (quads(multiple(0), multiple(1)), quads(multiple(2), multiple(3)));

    let lane_mod_4 = u8x16(0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3);
    let lane_over_4 = u8x16(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
    let mut rows = [ZERO; 8];
    unroll!(j < 8 => {
        let quad = u8x16_splat(4 * (j % 4) as u8);
        let unit = lookup(units[j / 4], v128_or(quad, lane_mod_4));
        rows[j] = v128_xor(unit, lookup(fours[j / 4], v128_or(quad, lane_over_4)));
    });
    rows
}

/// The 32 bytes a0 b0 a1 b1 ...
#[inline(always)]
pub fn zip(a: v128, b: v128) -> [v128; 2] {
    let low = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b);
    let high = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b);
    [low, high]
}
