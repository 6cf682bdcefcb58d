//! 128-bit blocks in the registers that every processor of the target has, and vectors of them.
#![allow(unsafe_code)]

use core::ops::{BitAnd, BitXor};

/// One or more blocks side by side. Every operation treats each block on its own.
pub trait Vector:
    Copy + Send + Sync + 'static + BitXor<Output = Self> + BitAnd<Output = Self>
{
    const LANES: usize;
    const ZERO: Self;

    fn from_lanes(block: impl FnMut(usize) -> Block) -> Self;
    fn lane(self, index: usize) -> Block;
    /// All ones in each 32-bit word where the two are equal, and zeros elsewhere.
    fn equal_words(self, other: Self) -> Self;
    /// Both 64-bit words, each shifted by fewer than 64 bits.
    fn shift_words_left(self, bits: usize) -> Self;
    fn shift_words_right(self, bits: usize) -> Self;
    /// The high word of `self`, then the low word of `next`.
    fn straddle(self, next: Self) -> Self;

    #[inline(always)]
    fn splat(words: [u64; 2]) -> Self {
        Self::from_lanes(
            #[inline(always)]
            |_| Block::from_words(words),
        )
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Block(pub(crate) arch::Register);

impl Block {
    /// The low word comes first.
    #[inline(always)]
    pub const fn from_words(words: [u64; 2]) -> Self {
        // SAFETY: both are 16 bytes, and any bits are a value of either.
        Self(unsafe { core::mem::transmute::<[u64; 2], arch::Register>(words) })
    }

    /// Four copies. Made by a product or by shifts, those of a secret bit become a `select` in WebAssembly.
    #[inline(always)]
    pub const fn from_quarter(quarter: u32) -> Self {
        // SAFETY: both are 16 bytes, and any bits are a value of either.
        Self(unsafe { core::mem::transmute::<[u32; 4], arch::Register>([quarter; 4]) })
    }

    #[inline(always)]
    pub const fn words(self) -> [u64; 2] {
        // SAFETY: both are 16 bytes, and any bits are a value of either.
        unsafe { core::mem::transmute::<arch::Register, [u64; 2]>(self.0) }
    }
}

/// Implements the operators and the word operations of a vector by one expression each.
macro_rules! vector_operations {
    (
        $vector:ty, |$a:ident, $b:ident, $bits:ident|
        xor: $xor:expr, and: $and:expr, equal: $equal:expr,
        left: $left:expr, right: $right:expr, straddle: $straddle:expr,
        $($rest:item)*
    ) => {
        impl core::ops::BitXor for $vector {
            type Output = Self;
            vector_operations!(@binary bitxor, $a, $b, $xor);
        }
        impl core::ops::BitAnd for $vector {
            type Output = Self;
            vector_operations!(@binary bitand, $a, $b, $and);
        }
        impl Vector for $vector {
            vector_operations!(@binary equal_words, $a, $b, $equal);
            vector_operations!(@binary straddle, $a, $b, $straddle);
            vector_operations!(@shift shift_words_left, $a, $bits, $left);
            vector_operations!(@shift shift_words_right, $a, $bits, $right);
            $($rest)*
        }
    };
    (@binary $name:ident, $a:ident, $b:ident, $body:expr) => {
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name(self, other: Self) -> Self {
            let ($a, $b) = (self.0, other.0);
            // SAFETY: a vector exists only on a processor that has its instructions.
            Self(unsafe { $body })
        }
    };
    (@shift $name:ident, $a:ident, $bits:ident, $body:expr) => {
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name(self, $bits: usize) -> Self {
            let $a = self.0;
            // SAFETY: a vector exists only on a processor that has its instructions.
            Self(unsafe { $body })
        }
    };
}
#[cfg(x86_64_simd)]
pub(crate) use vector_operations;

macro_rules! block_operations {
    ($($operations:tt)*) => {
        use super::{Block, Vector};
        vector_operations! {
            Block, $($operations)*
            const LANES: usize = 1;
            const ZERO: Self = Self::from_words([0; 2]);
            #[inline(always)]
            fn from_lanes(mut block: impl FnMut(usize) -> Block) -> Self { block(0) }
            #[inline(always)]
            fn lane(self, _: usize) -> Block { self }
        }
    };
}

#[cfg(x86_64_simd)]
mod arch {
    use core::arch::x86_64::*;
    pub type Register = __m128i;
    block_operations! { |a, b, bits|
        xor: _mm_xor_si128(a, b),
        and: _mm_and_si128(a, b),
        equal: _mm_cmpeq_epi32(a, b),
        left: _mm_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)),
        right: _mm_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
        straddle: _mm_castpd_si128(_mm_shuffle_pd::<1>(_mm_castsi128_pd(a), _mm_castsi128_pd(b))),
    }
}

#[cfg(aarch64_simd)]
mod arch {
    use core::arch::aarch64::*;
    pub type Register = uint64x2_t;
    block_operations! { |a, b, bits|
        xor: veorq_u64(a, b),
        and: vandq_u64(a, b),
        equal: vreinterpretq_u64_u32(vceqq_u32(vreinterpretq_u32_u64(a), vreinterpretq_u32_u64(b))),
        left: vshlq_u64(a, vdupq_n_s64(bits as i64)),
        right: vshlq_u64(a, vdupq_n_s64(-(bits as i64))),
        straddle: vextq_u64::<1>(a, b),
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod arch {
    use core::arch::wasm32::*;
    pub type Register = v128;
    block_operations! { |a, b, bits|
        xor: v128_xor(a, b),
        and: v128_and(a, b),
        equal: i32x4_eq(a, b),
        left: u64x2_shl(a, bits as u32),
        right: u64x2_shr(a, bits as u32),
        straddle: u64x2_shuffle::<1, 2>(a, b),
    }
}

#[cfg(not(any(
    x86_64_simd,
    aarch64_simd,
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
mod arch {
    #[derive(Clone, Copy)]
    #[repr(C, align(16))]
    pub struct Register(u64, u64);

    /// All ones in each half that is zero. The barrier keeps the arithmetic from becoming a branch.
    fn zero_halves(word: u64) -> u64 {
        let borrow = |half: u64| core::hint::black_box(half.wrapping_sub(1)) >> 32;
        borrow(word & 0xffff_ffff) | borrow(word >> 32) << 32
    }

    block_operations! { |a, b, bits|
        xor: Register(a.0 ^ b.0, a.1 ^ b.1),
        and: Register(a.0 & b.0, a.1 & b.1),
        equal: Register(zero_halves(a.0 ^ b.0), zero_halves(a.1 ^ b.1)),
        left: Register(a.0 << bits, a.1 << bits),
        right: Register(a.0 >> bits, a.1 >> bits),
        straddle: Register(a.1, b.0),
    }
}
