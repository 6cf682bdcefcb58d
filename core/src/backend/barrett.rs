//! Arithmetic modulo any polynomial: the flexible implementation of Tillich and Großschädl.
//! Loops and shifts depend on the polynomial alone.

use super::Backend;
use crate::low::{Block, Coordinate, Element, Field, MAX_DEGREE, Poly, Polynomial, Tuning, Vector};
use alloc::sync::Arc;

/// An unreduced product.
type Wide = [u64; 20];

#[derive(Clone)]
pub struct Barrett {
    polynomial: Polynomial,
    backend: Backend,
    /// The exponents of f, without m.
    taps: Arc<[usize]>,
    /// For each exponent e of ⌊x^(2m)/f⌋ from 1 to m, the shift m − e.
    quotient_shifts: Arc<[usize]>,
}

impl Barrett {
    pub fn new(polynomial: &Polynomial, backend: Backend) -> Self {
        let m = polynomial.degree();
        let taps: Arc<[usize]> = polynomial.taps().collect();
        // Long division: bit s of `series` is the coefficient of x^(m − s).
        let mut series = Coordinate::ONE;
        for shift in 1..m {
            let terms = taps.iter().filter_map(|tap| (shift + tap).checked_sub(m));
            if terms.map(|earlier| series.bit(earlier)).sum::<u32>() % 2 == 1 {
                series = series.with_bit(shift);
            }
        }
        let quotient_shifts = (0..m).filter(|&shift| series.bit(shift) == 1).collect();
        Self { polynomial: *polynomial, backend, taps, quotient_shifts }
    }

    /// Barrett's reduction, which is exact for polynomials. Both of its products are sums of shifts.
    fn reduce(&self, wide: &mut Wide) -> Poly<5> {
        let m = self.degree();
        let words = m.div_ceil(64);
        let mut quotient = [0; MAX_DEGREE.div_ceil(64)];
        for &shift in &*self.quotient_shifts {
            let (start, bits) = ((m + shift) / 64, (m + shift) % 64);
            let pairs = wide[start..].windows(2);
            for (sum, pair) in quotient[..(m - shift).div_ceil(64)].iter_mut().zip(pairs) {
                *sum ^= pair[0] >> bits | pair[1] << 1 << (63 - bits);
            }
        }
        for &tap in &*self.taps {
            let (mut carry, bits) = (0, tap % 64);
            for (sum, word) in wide[tap / 64..words].iter_mut().zip(&quotient) {
                *sum ^= word << bits | carry;
                carry = word >> 1 >> (63 - bits);
            }
        }
        wide[words - 1] &= u64::MAX >> (64 * words - m);
        wide[words] = 0;
        let mut low = Poly::ZERO;
        for (block, &pair) in low.0.iter_mut().zip(&wide.as_chunks().0[..words.div_ceil(2)]) {
            *block = Block::from_words(pair);
        }
        low
    }
}

/// Puts a zero after each bit of the low half, which squares it.
#[inline]
fn spread(mut word: u64) -> u64 {
    word &= 0xffff_ffff;
    word = (word | word << 16) & 0x0000_ffff_0000_ffff;
    word = (word | word << 8) & 0x00ff_00ff_00ff_00ff;
    word = (word | word << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    word = (word | word << 2) & 0x3333_3333_3333_3333;
    (word | word << 1) & 0x5555_5555_5555_5555
}

impl Tuning<Poly<5>> for Barrett {}

impl Field for Barrett {
    type Element = Poly<5>;

    fn polynomial(&self) -> &Polynomial {
        &self.polynomial
    }

    #[inline(never)]
    fn mul(&self, a: &Poly<5>, b: &Poly<5>) -> Poly<5> {
        let mut product = [Block::ZERO; 10];
        self.backend.product(self.degree(), &a.0, &b.0, &mut product);
        self.reduce(&mut core::array::from_fn(|i| product[i / 2].words()[i % 2]))
    }

    #[inline(never)]
    fn square_times(&self, a: &Poly<5>, times: usize) -> Poly<5> {
        let (mut power, mut wide) = (*a, [0; 20]);
        for _ in 0..times {
            let blocks = &power.0[..self.degree().div_ceil(128)];
            for (quad, block) in wide.as_chunks_mut().0.iter_mut().zip(blocks) {
                let [low, high] = block.words();
                *quad = [spread(low), spread(low >> 32), spread(high), spread(high >> 32)];
            }
            power = self.reduce(&mut wide);
        }
        power
    }
}
