//! PCLMULQDQ and VPCLMULQDQ. Each token below can only be had by detecting its instructions.

use super::clmul::Instructions;
use crate::low::vector::vector_operations;
use crate::low::{Block, Vector};
use core::arch::x86_64::*;
use core::mem::transmute;

cpufeatures::new!(has_pclmul, "pclmulqdq", "ssse3");
cpufeatures::new!(has_vpclmul, "pclmulqdq", "vpclmulqdq", "avx2", "bmi2", "popcnt");
cpufeatures::new!(
    has_vpclmul512,
    "pclmulqdq",
    "vpclmulqdq",
    "avx2",
    "bmi2",
    "popcnt",
    "avx512f",
    "avx512bw",
    "avx512vl",
    "avx512vbmi2"
);

#[derive(Clone, Copy, Debug)]
pub struct Pclmul(());
/// Single products on 128 bits, and pairs on 256.
#[derive(Clone, Copy, Debug)]
pub struct Vpclmul(());
#[derive(Clone, Copy, Debug)]
pub struct TwoLanes(());
#[derive(Clone, Copy, Debug)]
pub struct FourLanes(());
/// [`Vpclmul`] with AVX-512, for its 32 registers, funnel shifts and three-way exclusive or.
#[derive(Clone, Copy, Debug)]
pub struct Vpclmul512(());
#[derive(Clone, Copy, Debug)]
pub struct TwoLanes512(());

impl Pclmul {
    pub fn detect() -> Option<Self> {
        has_pclmul::get().then_some(Self(()))
    }
}

impl Vpclmul {
    pub fn detect() -> Option<Self> {
        has_vpclmul::get().then_some(Self(()))
    }

    pub fn two_lanes(self) -> TwoLanes {
        TwoLanes(())
    }
}

impl Vpclmul512 {
    pub fn detect() -> Option<Self> {
        has_vpclmul512::get().then_some(Self(()))
    }

    pub fn four_lanes(self) -> FourLanes {
        FourLanes(())
    }
}

macro_rules! instructions {
    ($token:ident, $features:literal, $vector:ident, $clmul:ident, pairs on $pair:ident $(, $extra:ident)*) => {
        impl Instructions for $token {
            type Vector = $vector;
            type Pair = $pair;
            $($extra!();)*

            #[inline(always)]
            fn pair(self) -> $pair {
                $pair(())
            }

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                #[target_feature(enable = $features)]
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` shows that these features were detected.
                unsafe { with_features(work) }
            }

            #[inline(always)]
            fn clmul(self, a: $vector, a_word: usize, b: $vector, b_word: usize) -> $vector {
                // SAFETY: `self` shows that the instruction was detected.
                $vector(unsafe {
                    match (a_word, b_word) {
                        (0, 0) => $clmul::<0x00>(a.0, b.0),
                        (_, 0) => $clmul::<0x01>(a.0, b.0),
                        (0, _) => $clmul::<0x10>(a.0, b.0),
                        (_, _) => $clmul::<0x11>(a.0, b.0),
                    }
                })
            }
        }
    };
}

/// PEXT is slow and variable in time on early AMD cores, but none of those has VPCLMULQDQ.
macro_rules! with_pext {
    () => {
        #[inline(always)]
        fn join_even_bits(self, low: u64, high: u64) -> u64 {
            const EVEN: u64 = 0x5555_5555_5555_5555;
            // SAFETY: `self` shows that BMI2 was detected.
            unsafe { _pext_u64(low, EVEN) | _pext_u64(high, EVEN) << 32 }
        }
    };
}

macro_rules! with_funnel_shift {
    () => {
        const HAS_FUNNEL_SHIFT: bool = true;
    };
}

instructions!(Pclmul, "pclmulqdq,ssse3", Block, _mm_clmulepi64_si128, pairs on Pclmul);
instructions!(Vpclmul, "vpclmulqdq,avx2,bmi2,popcnt", Block, _mm_clmulepi64_si128, pairs on TwoLanes, with_pext);
instructions!(TwoLanes, "vpclmulqdq,avx2,bmi2,popcnt", Ymm, _mm256_clmulepi64_epi128, pairs on TwoLanes);
instructions!(Vpclmul512, "vpclmulqdq,avx512vl,avx512vbmi2,bmi2,popcnt", Block, _mm_clmulepi64_si128, pairs on TwoLanes512, with_pext, with_funnel_shift);
instructions!(TwoLanes512, "vpclmulqdq,avx512vl,avx512vbmi2,bmi2,popcnt", Ymm, _mm256_clmulepi64_epi128, pairs on TwoLanes512, with_funnel_shift);
instructions!(FourLanes, "vpclmulqdq,avx512vl,avx512vbmi2,bmi2,popcnt", Zmm, _mm512_clmulepi64_epi128, pairs on FourLanes, with_funnel_shift);

/// Two blocks. Only code that holds a token of two lanes may use it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Ymm(__m256i);

vector_operations! { Ymm, |a, b, bits|
    xor: _mm256_xor_si256(a, b),
    and: _mm256_and_si256(a, b),
    equal: _mm256_cmpeq_epi32(a, b),
    left: _mm256_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)),
    right: _mm256_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
    straddle: _mm256_alignr_epi8::<8>(b, a),

    const LANES: usize = 2;
    // SAFETY: the sizes are equal, and any bits are a value.
    const ZERO: Self = Self(unsafe { transmute::<[Block; 2], __m256i>([Block::ZERO; 2]) });

    #[inline(always)]
    fn from_lanes(mut block: impl FnMut(usize) -> Block) -> Self {
        let (low, high) = (block(0), block(1));
        // SAFETY: this type is used only where AVX2 was detected.
        Self(unsafe { _mm256_set_m128i(high.0, low.0) })
    }

    #[inline(always)]
    fn lane(self, index: usize) -> Block {
        // SAFETY: the sizes are equal, and any bits are a value.
        let blocks = unsafe { transmute::<__m256i, [Block; 2]>(self.0) };
        blocks[index]
    }
}

/// Four blocks. Only code that holds a [`FourLanes`] may use it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Zmm(__m512i);

/// Hides that a vector came from a mask register. Knowing it, a compiler scans a table with masked loads, and a
/// processor need not touch a row that is masked off.
#[inline]
#[target_feature(enable = "avx512f")]
fn opaque(mut vector: __m512i) -> __m512i {
    // SAFETY: there is no instruction.
    unsafe {
        core::arch::asm!("/* {} */", inout(zmm_reg) vector, options(pure, nomem, nostack, preserves_flags));
    }
    vector
}

vector_operations! { Zmm, |a, b, bits|
    xor: _mm512_xor_si512(a, b),
    and: _mm512_and_si512(a, b),
    equal: opaque(_mm512_maskz_set1_epi32(_mm512_cmpeq_epi32_mask(a, b), -1)),
    left: _mm512_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)),
    right: _mm512_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
    straddle: _mm512_castpd_si512(_mm512_shuffle_pd::<0x55>(_mm512_castsi512_pd(a), _mm512_castsi512_pd(b))),

    const LANES: usize = 4;
    // SAFETY: the sizes are equal, and any bits are a value.
    const ZERO: Self = Self(unsafe { transmute::<[Block; 4], __m512i>([Block::ZERO; 4]) });

    #[inline(always)]
    fn from_lanes(mut block: impl FnMut(usize) -> Block) -> Self {
        let blocks = [block(0), block(1), block(2), block(3)];
        // SAFETY: the sizes are equal, and any bits are a value.
        Self(unsafe { transmute::<[Block; 4], __m512i>(blocks) })
    }

    #[inline(always)]
    fn lane(self, index: usize) -> Block {
        // SAFETY: the sizes are equal, and any bits are a value.
        let blocks = unsafe { transmute::<__m512i, [Block; 4]>(self.0) };
        blocks[index]
    }
}
