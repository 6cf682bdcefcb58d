use crate::low::Integer;
use core::ops::Range;

/// The signed digits of a secret scalar, least significant first. Their number is public.
pub struct Digits {
    pub(super) values: [i8; Self::CAPACITY],
    count: usize,
}

impl Digits {
    /// Enough for 571 bits in windows of 4, and for whole rounds of the τ-adic recoding.
    pub const CAPACITY: usize = 144;

    pub(super) fn zeros(count: usize) -> Self {
        Self { values: [0; Self::CAPACITY], count }
    }

    /// The low `count` digits of `k` in base 2^window, each from 1 − 2^(window−1) to 2^(window−1),
    /// and the carry that leaves them. The window is 4 to 7 bits.
    pub fn signed_windows(k: &Integer, window: usize, count: usize) -> (Self, u32) {
        let (mut digits, mut carry) = (Self::zeros(count), 0);
        for (i, digit) in digits.values[..count].iter_mut().enumerate() {
            let value = k.bits(window * i, window).wrapping_add(carry);
            carry = (value + (1 << (window - 1)) - 1) >> window;
            *digit = value.wrapping_sub(carry << window) as i8;
        }
        (digits, carry)
    }

    /// The digits in `range`, moved to the bottom. Reading past their end gives zeros.
    pub fn part(&self, range: Range<usize>) -> Self {
        let mut part = Self::zeros(range.len());
        part.values[..range.len()].copy_from_slice(&self.values[range]);
        part
    }

    /// The digits below `at`, and the rest.
    pub fn split_at(&self, at: usize) -> [Self; 2] {
        [self.part(0..at), self.part(at..self.count)]
    }

    /// Σ uᵢ·16^i, which must not be negative.
    pub fn value_in_base_16(&self) -> Integer {
        let (mut value, mut borrow) = (Integer::ZERO, 0i32);
        for (i, &digit) in self.as_slice().iter().enumerate() {
            let column = borrow.wrapping_add(digit.into());
            value.0[i / 16] |= (column as u64 & 15) << (4 * (i % 16));
            borrow = column >> 4;
        }
        value
    }

    /// One byte for each digit.
    pub fn write_bytes(&self, out: &mut [u8]) {
        out.iter_mut().zip(self.as_slice()).for_each(|(byte, digit)| *byte = *digit as u8);
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut digits = Self::zeros(bytes.len());
        digits.values.iter_mut().zip(bytes).for_each(|(digit, byte)| *digit = *byte as i8);
        digits
    }

    pub fn as_slice(&self) -> &[i8] {
        &self.values[..self.count]
    }

    #[inline(always)]
    pub fn magnitude(&self, index: usize) -> u32 {
        let sign = self.sign(index);
        (self.values[index] as u32 ^ sign.wrapping_neg()).wrapping_add(sign)
    }

    /// 1 for a negative digit, else 0.
    #[inline(always)]
    pub fn sign(&self, index: usize) -> u32 {
        self.values[index] as u32 >> 31
    }
}

impl Drop for Digits {
    fn drop(&mut self) {
        crate::secret::wipe(&mut self.values, 0);
    }
}
