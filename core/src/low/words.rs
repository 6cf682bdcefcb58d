//! The one size of bit string in which values pass between layers, in two kinds that do not mix.

use core::fmt::Debug;
use core::marker::PhantomData;
use crypto_bigint::Choice;

const BYTES: usize = 80;

/// 640 bits, lowest word first: five blocks, enough for any element, field polynomial or scalar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Words<K: Kind>(pub [u64; 10], PhantomData<K>);

/// A polynomial over GF(2). Between layers it is a field element, of degree below m.
pub type Coordinate = Words<OverGf2>;
/// An integer that is not negative. Between layers it is a scalar, below n.
pub type Integer = Words<InBase2>;

/// What the bits stand for.
pub trait Kind: Copy + Debug + Default + Eq {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OverGf2;
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InBase2;

impl Kind for OverGf2 {}
impl Kind for InBase2 {}

impl<K: Kind> zeroize::DefaultIsZeroes for Words<K> {}

impl<K: Kind> Words<K> {
    pub const BYTES: usize = BYTES;
    pub const ZERO: Self = Self::new([0; 10]);
    pub const ONE: Self = Self::ZERO.with_bit(0);

    pub const fn new(words: [u64; 10]) -> Self {
        Self(words, PhantomData)
    }

    pub const fn with_bit(mut self, index: usize) -> Self {
        self.0[index / 64] |= 1 << (index % 64);
        self
    }

    #[inline(always)]
    pub const fn bit(&self, index: usize) -> u32 {
        (self.0[index / 64] >> (index % 64)) as u32 & 1
    }

    /// 64 bits, from bit `start`, which is below 576.
    #[inline(always)]
    pub(crate) const fn word_from(&self, start: usize) -> u64 {
        let (word, shift) = (start / 64, start % 64);
        self.0[word] >> shift | self.0[word + 1] << 1 << (63 - shift)
    }

    /// The first `count` of those, up to 32.
    #[inline]
    pub const fn bits(&self, start: usize, count: usize) -> u32 {
        (self.word_from(start) & ((1 << count) - 1)) as u32
    }

    /// Bits that do not fit are dropped.
    #[inline(always)]
    pub fn shifted_up(&self, distance: usize) -> Self {
        let word =
            |index: usize, below: usize| index.checked_sub(below).map_or(0, |index| self.0[index]);
        let (words, bits, mut shifted) = (distance / 64, distance % 64, Self::ZERO);
        unroll!(i < 10 => shifted.0[i] = word(i, words) << bits | word(i, words + 1) >> 1 >> (63 - bits));
        shifted
    }

    pub const fn bit_length_vartime(&self) -> usize {
        let mut words = self.0.len();
        while words > 0 && self.0[words - 1] == 0 {
            words -= 1;
        }
        if words == 0 { 0 } else { 64 * words - self.0[words - 1].leading_zeros() as usize }
    }

    pub fn is_zero(&self) -> Choice {
        Choice::from_u64_eq(self.0.iter().fold(0, |any, word| any | word), 0)
    }

    /// Whether every bit from `bits` upward is clear.
    pub fn fits(&self, bits: usize) -> Choice {
        let above = self.0[bits / 64 + 1..]
            .iter()
            .fold(self.0[bits / 64] >> (bits % 64), |any, word| any | word);
        Choice::from_u64_eq(above, 0)
    }

    /// For constants: lower-case digits, most significant first.
    pub const fn from_hex(hex: &str) -> Self {
        let (mut words, digits, mut i) = (Self::ZERO, hex.as_bytes(), 0);
        while i < digits.len() {
            let digit = (digits[digits.len() - 1 - i] as char).to_digit(16).expect("a hex digit");
            words.0[i / 16] |= (digit as u64) << (4 * (i % 16));
            i += 1;
        }
        words
    }

    /// Reads at most [`Self::BYTES`] bytes.
    #[inline(never)]
    pub fn from_be_bytes(bytes: &[u8]) -> Self {
        debug_assert!(bytes.len() <= BYTES);
        let mut reversed = [0; BYTES];
        reversed.iter_mut().zip(bytes.iter().rev()).for_each(|(to, from)| *to = *from);
        Self::new(core::array::from_fn(|i| u64::from_le_bytes(reversed.as_chunks().0[i])))
    }

    #[inline(never)]
    pub fn to_be_bytes(self) -> [u8; BYTES] {
        let mut bytes = [0; BYTES];
        for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().rev().zip(self.0) {
            *chunk = word.to_be_bytes();
        }
        bytes
    }

    /// Fills `out` with the low bytes.
    #[inline(never)]
    pub fn write_be_bytes(&self, out: &mut [u8]) {
        debug_assert!(out.len() <= BYTES);
        for (byte, i) in out.iter_mut().rev().zip(0..BYTES) {
            *byte = (self.0[i / 8] >> (i % 8 * 8)) as u8;
        }
    }

    /// Reads values that [`Self::to_wire`] wrote.
    pub fn from_wire<const COUNT: usize>(bytes: &[u8]) -> [Self; COUNT] {
        let mut values = [Self::ZERO; COUNT];
        let words = values.iter_mut().flat_map(|value| value.0.iter_mut().rev());
        words
            .zip(&bytes.as_chunks().0[..10 * COUNT])
            .for_each(|(word, chunk)| *word = u64::from_be_bytes(*chunk));
        values
    }

    /// Writes values one after another, big-endian.
    pub fn to_wire<const LENGTH: usize>(values: &[Self]) -> [u8; LENGTH] {
        let mut bytes = [0; LENGTH];
        for (chunk, value) in bytes.as_chunks_mut().0.iter_mut().zip(values) {
            *chunk = value.to_be_bytes();
        }
        bytes
    }
}

impl Integer {
    pub fn is_below(&self, other: &Self) -> Choice {
        let borrow = self.0.iter().zip(other.0).fold(0, |borrow, (a, b)| {
            (!a & b | !(a ^ b) & a.wrapping_sub(b).wrapping_sub(borrow)) >> 63
        });
        Choice::from_u64_lsb(borrow)
    }
}

impl Coordinate {
    /// The integer with the same bits, as ECDSA reads an x-coordinate (SEC 1 §2.3.9).
    pub const fn to_integer(self) -> Integer {
        Integer::new(self.0)
    }
}

/// The sum of polynomials.
impl core::ops::BitXor for Coordinate {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self::new(core::array::from_fn(|i| self.0[i] ^ other.0[i]))
    }
}
