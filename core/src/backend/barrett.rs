//! Arithmetic modulo any polynomial: the flexible implementation of Tillich and Großschädl.
//! Loops and shifts depend on the polynomial alone.

use super::Backend;
use crate::low::{Block, Coordinate, Element, Field, Poly, Polynomial, Tuning, Vector};
use crate::measured::shifts_per_product;
use alloc::sync::Arc;
use alloc::vec::Vec;

/// An unreduced product.
type Wide = [u64; 20];

#[derive(Clone)]
pub struct Barrett {
    polynomial: Polynomial,
    backend: Backend,
    /// f − x^m, whose shifts are its exponents.
    tail: Factor,
    /// ⌊x^(2m)/f⌋/x, whose shifts are m − 1 less its exponents.
    reciprocal: Factor,
}

/// A constant of degree below m. One of few terms multiplies by shifts.
#[derive(Clone)]
enum Factor {
    Sparse(Arc<[usize]>),
    Dense(Poly<5>),
}

impl Factor {
    fn new(m: usize, shifts: &[usize], exponent: fn(m: usize, shift: usize) -> usize) -> Self {
        if shifts.len() <= shifts_per_product(m) {
            return Self::Sparse(shifts.into());
        }
        let bits = shifts.iter().fold(Coordinate::ZERO, |bits, &it| bits.with_bit(exponent(m, it)));
        Self::Dense(Poly::from_words(&bits))
    }
}

impl Barrett {
    pub fn new(polynomial: &Polynomial, backend: Backend) -> Self {
        let (m, series) = (polynomial.degree(), polynomial.reciprocal());
        let taps: Vec<usize> = polynomial.taps().collect();
        let shifts: Vec<usize> = (0..m).filter(|&shift| series.bit(shift) == 1).collect();
        Self {
            polynomial: *polynomial,
            backend,
            tail: Factor::new(m, &taps, |_, tap| tap),
            reciprocal: Factor::new(m, &shifts, |m, shift| m - 1 - shift),
        }
    }

    #[inline(always)]
    fn product(&self, a: &Poly<5>, b: &Poly<5>) -> Wide {
        let (mut product, mut wide) = ([Block::ZERO; 10], [0; 20]);
        self.backend.product(self.degree(), &a.0, &b.0, &mut product);
        unroll!(i < 10 => [wide[2 * i], wide[2 * i + 1]] = product[i].words());
        wide
    }

    #[inline(never)]
    fn times(&self, words: &Coordinate, factor: &Poly<5>) -> Wide {
        self.product(&Poly::from_words(words), factor)
    }

    /// Barrett's reduction, which is exact for polynomials: the quotient is (wide/x^m)·reciprocal/x^(m − 1).
    fn reduce(&self, wide: &mut Wide) -> Poly<5> {
        let m = self.degree();
        let words = m.div_ceil(64);
        let mut quotient = Coordinate::ZERO;
        match &self.reciprocal {
            Factor::Sparse(shifts) => {
                for &shift in &**shifts {
                    add_shifted_down(&mut quotient.0[..(m - shift).div_ceil(64)], wide, m + shift);
                }
            }
            Factor::Dense(reciprocal) => {
                let mut high = Coordinate::ZERO;
                add_shifted_down(&mut high.0[..words], wide, m);
                add_shifted_down(&mut quotient.0[..words], &self.times(&high, reciprocal), m - 1);
            }
        }
        match &self.tail {
            Factor::Sparse(taps) => {
                for &tap in &**taps {
                    let (sum, bits, mut carry) = (&mut wide[tap / 64..words], tap % 64, 0);
                    unroll!(i < 9 => if i < sum.len() {
                        let rotated = quotient.0[i].rotate_left(bits as u32);
                        let next = rotated & !(u64::MAX << bits);
                        sum[i] ^= core::mem::replace(&mut carry, next) ^ rotated ^ next;
                    });
                }
            }
            Factor::Dense(tail) => {
                add_shifted_down(&mut wide[..words], &self.times(&quotient, tail), 0)
            }
        }
        wide[words - 1] &= u64::MAX >> (64 * words - m);
        wide[words] = 0;
        let mut low = Poly::ZERO;
        unroll!(i < 5 => if 2 * i < words {
            low.0[i] = Block::from_words([wide[2 * i], wide[2 * i + 1]]);
        });
        low
    }
}

/// Adds ⌊wide/x^shift⌋, as far as `sum` reaches.
#[inline(always)]
fn add_shifted_down(sum: &mut [u64], wide: &Wide, shift: usize) {
    let (words, bits) = (&wide[shift / 64..][..=sum.len()], shift as u32 % 64);
    // One rotation gives both parts of a word, where x86 takes long over two shifts by a variable.
    let mut low = words[0] >> bits;
    unroll!(i < 9 => if i < sum.len() {
        let rotated = words[i + 1].rotate_right(bits);
        let next = rotated & u64::MAX >> bits;
        sum[i] ^= core::mem::replace(&mut low, next) ^ rotated ^ next;
    });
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
        self.reduce(&mut self.product(a, b))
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
