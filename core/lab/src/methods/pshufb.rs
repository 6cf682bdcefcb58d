//! Squaring as in §4.1 of Bluhm and Gueron: a four-bit digit squares to one byte, which `pshufb` looks up.
#![allow(unsafe_code)]

use binary_curves::internals::backend::clmul::Wide;
use binary_curves::internals::backend::x86::Pclmul;
use binary_curves::internals::low::Vector;
use core::arch::x86_64::*;
use core::mem::transmute_copy;

/// Whether [`square`] may be called. That token stands for SSSE3 too.
pub fn is_detected() -> bool {
    Pclmul::detect().is_some()
}

/// The unreduced square of `words` words.
#[inline(always)]
pub fn square<V: Vector, const N: usize>(words: usize, a: &[V; N]) -> Wide<V> {
    let squares = V::splat([0x1514_1110_0504_0100, 0x5554_5150_4544_4140]);
    let (mask, mut wide) = (V::splat([0x0f0f_0f0f_0f0f_0f0f; 2]), Wide::ZERO);
    unroll!(word < 2 * N => if word < words {
        let (low, high) = (a[word / 2] & mask, a[word / 2].shift_words_right(4) & mask);
        macro_rules! look_up {
            ($shuffle:ident $zip_low:ident $zip_high:ident) => {{
                let (low, high) = (transmute_copy(&low), transmute_copy(&high));
                let digits = if word % 2 == 0 { $zip_low(low, high) } else { $zip_high(low, high) };
                transmute_copy(&$shuffle(transmute_copy(&squares), digits))
            }};
        }
        // SAFETY: a vector is the register of its width. The wider ones exist only where their instructions do.
        wide.add(2 * word, unsafe {
            match V::LANES {
                1 => look_up!(_mm_shuffle_epi8 _mm_unpacklo_epi8 _mm_unpackhi_epi8),
                2 => look_up!(_mm256_shuffle_epi8 _mm256_unpacklo_epi8 _mm256_unpackhi_epi8),
                _ => look_up!(_mm512_shuffle_epi8 _mm512_unpacklo_epi8 _mm512_unpackhi_epi8),
            }
        });
    });
    wide
}
