//! Integers modulo the group order n, and their recodings. What is not named `vartime` runs in constant time.

mod digits;
mod invert;
pub mod key;
mod lehmer;
mod modular;
mod naf;
pub mod tau;
mod tau_digits;

pub use digits::Digits;
pub use naf::{Term, naf_vartime};
pub use tau_digits::*;

use crate::low::Integer;
use crate::params::Parameters;
use alloc::sync::Arc;
use core::hint::black_box;
use core::ops::Deref;
use crypto_bigint::{Choice, U640, Uint, Word};
use modular::Montgomery;

/// Arithmetic mod n at a width that fits n. Operands and results are below n.
pub trait Modular: Send + Sync {
    /// A big-endian integer of any length, mod n.
    fn reduce(&self, bytes: &[u8]) -> Integer;
    fn add(&self, a: &Integer, b: &Integer) -> Integer;
    fn negate(&self, a: &Integer) -> Integer;
    fn mul(&self, a: &Integer, b: &Integer) -> Integer;
}

/// The order n of the subgroup.
#[derive(Clone)]
pub struct Order {
    pub n: Integer,
    pub bits: usize,
    arithmetic: Arc<dyn Modular>,
}

impl Order {
    /// n must be odd, and fit in `LIMBS` limbs.
    pub fn new<const LIMBS: usize>(parameters: &Parameters) -> Self {
        let arithmetic = Arc::new(Montgomery::<LIMBS>::new(&parameters.n));
        Self { n: parameters.n, bits: parameters.order_bits(), arithmetic }
    }

    /// Whether 1 ≤ k < n.
    pub fn is_unit(&self, k: &Integer) -> Choice {
        !k.is_zero() & k.is_below(&self.n)
    }

    /// A value of at most `bits` bits, mod n.
    pub fn reduce_bits(&self, value: &Integer, bits: usize) -> Integer {
        if bits <= self.bits {
            // It is below 2n, as a sum is.
            return self.add(value, &Integer::ZERO);
        }
        self.reduce(&value.to_be_bytes()[Integer::BYTES - bits.div_ceil(8)..])
    }

    /// Zero gives zero.
    pub fn invert(&self, a: &Integer) -> Integer {
        self.divide(&Integer::ONE, a)
    }

    /// t/a, in the time of an inversion.
    pub fn divide(&self, t: &Integer, a: &Integer) -> Integer {
        self.reduce_bits(
            &invert::divide_unreduced(t, a, &self.n, self.bits),
            self.bits + invert::EXCESS_BITS,
        )
    }

    /// The inverse of a public value. Without 64-bit words, Lehmer's wide products would gain nothing.
    pub fn invert_vartime(&self, a: &Integer) -> Integer {
        let has_wide_words = cfg!(target_pointer_width = "64");
        let inverse = has_wide_words.then(|| lehmer::invert_vartime(a, &self.n, self.bits));
        inverse.flatten().unwrap_or_else(|| self.invert(a))
    }

    /// a/2 mod n.
    pub fn halve(&self, a: &Integer) -> Integer {
        let is_odd = black_box(u64::from(a.bit(0)).wrapping_neg());
        let even = add_unreduced(a, &Integer::new(self.n.0.map(|word| word & is_odd)));
        Integer::new(core::array::from_fn(|i| {
            even.0[i] >> 1 | even.0.get(i + 1).map_or(0, |next| next << 63)
        }))
    }

    pub fn small(&self, value: u64) -> Integer {
        self.reduce(&value.to_be_bytes())
    }

    /// 2^exponent mod n, for an exponent below 640.
    pub fn power_of_two(&self, exponent: usize) -> Integer {
        self.reduce_bits(&Integer::ZERO.with_bit(exponent), exponent + 1)
    }
}

impl Deref for Order {
    type Target = dyn Modular;

    fn deref(&self) -> &Self::Target {
        &*self.arithmetic
    }
}

const LIMB_BITS: usize = Word::BITS as usize;

/// Bits that do not fit are dropped.
#[inline]
pub const fn to_uint<const LIMBS: usize>(words: &Integer) -> Uint<LIMBS> {
    let (mut limbs, mut limb) = ([0; LIMBS], 0);
    while limb < LIMBS && limb < U640::LIMBS {
        limbs[limb] = (words.0[limb * LIMB_BITS / 64] >> (limb * LIMB_BITS % 64)) as Word;
        limb += 1;
    }
    Uint::from_words(limbs)
}

#[inline]
#[allow(clippy::useless_conversion, reason = "a limb has 32 bits on some targets")]
pub fn from_uint<const LIMBS: usize>(integer: &Uint<LIMBS>) -> Integer {
    let mut words = Integer::ZERO;
    for (limb, &value) in integer.as_words().iter().enumerate().take(U640::LIMBS) {
        words.0[limb * LIMB_BITS / 64] |= u64::from(value) << (limb * LIMB_BITS % 64);
    }
    words
}

/// k / 2^bits, rounded down. The distance is public.
pub fn shift_right(k: &Integer, bits: usize) -> Integer {
    from_uint(&to_uint::<{ U640::LIMBS }>(k).unbounded_shr_vartime(bits as u32))
}

/// a + b, which must fit.
pub fn add_unreduced(a: &Integer, b: &Integer) -> Integer {
    from_uint(&to_uint::<{ U640::LIMBS }>(a).wrapping_add(&to_uint(b)))
}
