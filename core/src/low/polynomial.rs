use super::Coordinate;

pub const MAX_DEGREE: usize = 571;

/// A field polynomial f, of degree 2 to [`MAX_DEGREE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Polynomial {
    degree: usize,
    bits: Coordinate,
}

impl Polynomial {
    /// `None` if the degree is out of range.
    pub const fn new(bits: Coordinate) -> Option<Self> {
        let degree @ 2..=MAX_DEGREE = bits.bit_length_vartime().saturating_sub(1) else {
            return None;
        };
        Some(Self { degree, bits })
    }

    /// For constants.
    pub const fn from_exponents(exponents: &[usize]) -> Self {
        let (mut bits, mut i) = (Coordinate::ZERO, 0);
        while i < exponents.len() {
            bits = bits.with_bit(exponents[i]);
            i += 1;
        }
        Self::new(bits).expect("a degree in range")
    }

    #[inline(always)]
    pub const fn degree(&self) -> usize {
        self.degree
    }

    #[cfg(any(feature = "key-files", feature = "internals"))]
    pub const fn bits(&self) -> &Coordinate {
        &self.bits
    }

    /// The exponents below the degree, from the top down.
    pub fn taps(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.degree).rev().filter(|&exponent| self.bits.bit(exponent) == 1)
    }

    /// Bit s is the coefficient of x^(−s) in x^m/f, by long division.
    pub fn reciprocal(&self) -> Coordinate {
        let (mut series, mut remainder) =
            (Coordinate::ZERO, Coordinate::ZERO.with_bit(self.degree));
        for shift in 0..MAX_DEGREE {
            if remainder.bit(self.degree) == 1 {
                (series, remainder) = (series.with_bit(shift), remainder ^ self.bits);
            }
            remainder = remainder.shifted_up(1);
        }
        series
    }

    /// Bit k is the trace of x^k, also for k ≥ m. These are the power sums of the roots of f, by
    /// Newton's identities.
    pub const fn trace_mask(&self) -> Coordinate {
        let m = self.degree;
        let mut mask = if m % 2 == 1 { Coordinate::ONE } else { Coordinate::ZERO };
        // How far below the degree each term of f is, for those less than k below.
        let (mut gaps, mut gap_count, mut k) = ([0u16; MAX_DEGREE], 0, 1);
        while k < 8 * Coordinate::BYTES {
            let is_gap = k <= m && self.bits.bit(m - k) == 1;
            let (mut sum, mut i) = ((is_gap && k % 2 == 1) as u32, 0);
            while i < gap_count {
                sum ^= mask.bit(k - gaps[i] as usize);
                i += 1;
            }
            if sum == 1 {
                mask = mask.with_bit(k);
            }
            if is_gap {
                gaps[gap_count] = k as u16;
                gap_count += 1;
            }
            k += 1;
        }
        mask
    }
}
