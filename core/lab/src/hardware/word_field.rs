//! GF(2^m) on 32-bit words, in the tailored (OPT) and flexible (FLEX) variants of Tillich and Großschädl.

use super::multiply_step::{WordProduct, by_mulgfs, by_mulgfs2, by_shift_and_xor};
use crate::{Multiplier, Reduction};
use alloc::vec::Vec;
use binary_curves::internals::low::{Coordinate, Polynomial, Words};

/// Room for an unreduced product, lowest word first.
type Wide = [u32; 40];

#[derive(Default)]
pub struct Effort {
    pub word_products: usize,
    pub steps: usize,
}

impl Effort {
    fn mulgf2(&mut self, product: WordProduct, a: u32, b: u32) -> u64 {
        let (result, steps) = product(a, b);
        self.word_products += 1;
        self.steps += steps;
        result
    }
}

#[derive(Clone)]
pub struct WordField {
    degree: usize,
    /// The polynomial below its leading term: as exponents from the top down, and as words.
    taps: Vec<usize>,
    tail: Wide,
    /// ⌊t^(m + 32)/f⌋ − t³², where the tail is so long that folding would take more than three rounds.
    reciprocal: Option<u32>,
    /// `None` for the comb.
    multiplying: Option<WordProduct>,
    /// For reducing and squaring. `None` if tailored.
    flexible: Option<WordProduct>,
}

impl WordField {
    /// `None` for the default multiplier, which is no model.
    pub fn new(
        polynomial: &Polynomial,
        multiplier: Multiplier,
        reduction: Reduction,
    ) -> Option<Self> {
        let multiplying: Option<WordProduct> = match multiplier {
            Multiplier::Default => return None,
            Multiplier::Comb => None,
            Multiplier::ShiftXor => Some(by_shift_and_xor),
            Multiplier::Mulgfs => Some(by_mulgfs),
            Multiplier::Mulgfs2 => Some(by_mulgfs2),
        };
        let degree = polynomial.degree();
        Some(Self {
            degree,
            taps: polynomial.taps().collect(),
            tail: widen(&(*polynomial.bits() ^ Words::ZERO.with_bit(degree))),
            reciprocal: polynomial.taps().any(|tap| 3 * tap > 2 * degree).then(|| {
                let series = polynomial.reciprocal();
                (1..=32).fold(0, |word, shift| word << 1 | series.bit(shift))
            }),
            multiplying,
            flexible: multiplying.filter(|_| reduction == Reduction::Flexible),
        })
    }

    pub fn mul(&self, a: &Coordinate, b: &Coordinate, effort: &mut Effort) -> Coordinate {
        let (a, b) = (&widen(a)[..self.words()], &widen(b)[..self.words()]);
        let wide = match self.multiplying {
            Some(product) => by_columns(product, a, b, effort),
            None => by_comb(a, b, effort),
        };
        self.reduce(wide, effort)
    }

    pub fn square(&self, a: &Coordinate, effort: &mut Effort) -> Coordinate {
        let mut wide = [0; _];
        for (i, &word) in widen(a)[..self.words()].iter().enumerate() {
            let by_table = || {
                word.to_be_bytes()
                    .iter()
                    .fold(0, |sum, &byte| sum << 16 | u64::from(SQUARES[usize::from(byte)]))
            };
            let square =
                self.flexible.map_or_else(by_table, |product| effort.mulgf2(product, word, word));
            add_at(&mut wide, 2 * i, square);
        }
        self.reduce(wide, effort)
    }

    fn words(&self) -> usize {
        self.degree.div_ceil(32)
    }

    fn reduce(&self, mut wide: Wide, effort: &mut Effort) -> Coordinate {
        match self.reciprocal {
            Some(reciprocal) => self.divide(&mut wide, reciprocal, effort),
            None => self.fold(&mut wide, effort),
        }
        Words::new(core::array::from_fn(|i| {
            u64::from(wide[2 * i + 1]) << 32 | u64::from(wide[2 * i])
        }))
    }

    /// Replaces t^m by the polynomial's tail until the degree is below m.
    fn fold(&self, wide: &mut Wide, effort: &mut Effort) {
        let mut excess = self.degree - 1; // Bits that may be set from t^m upward.
        while excess > 0 {
            let mut high = [0; 20];
            let high = &mut high[..excess.div_ceil(32)];
            high.iter_mut().enumerate().for_each(|(i, word)| *word = self.excess_word(wide, i));
            self.truncate(wide);
            for (i, &word) in high.iter().enumerate() {
                self.add_times_tail(wide, i, word, effort);
            }
            excess = (excess + self.taps[0]).saturating_sub(self.degree);
        }
    }

    /// Long division, a word of the quotient at a time.
    fn divide(&self, wide: &mut Wide, reciprocal: u32, effort: &mut Effort) {
        for i in (0..(self.degree - 1).div_ceil(32)).rev() {
            let high = self.excess_word(wide, i);
            let product = match self.flexible {
                Some(product) => effort.mulgf2(product, high, reciprocal),
                None => by_shift_and_xor(high, reciprocal).0,
            };
            self.add_times_tail(wide, i, high ^ (product >> 32) as u32, effort);
        }
        self.truncate(wide);
    }

    /// The 32 bits from t^(m + 32·index).
    fn excess_word(&self, wide: &Wide, index: usize) -> u32 {
        let pair = &wide[self.degree / 32 + index..];
        ((u64::from(pair[1]) << 32 | u64::from(pair[0])) >> (self.degree % 32)) as u32
    }

    fn truncate(&self, wide: &mut Wide) {
        wide[self.degree / 32] &= (1 << (self.degree % 32)) - 1;
        wide[self.degree / 32 + 1..].fill(0);
    }

    /// The flexible way takes a word product for each non-zero word of the tail. The paper allows only one such word.
    fn add_times_tail(&self, wide: &mut Wide, index: usize, word: u32, effort: &mut Effort) {
        if let Some(product) = self.flexible {
            for (j, &tail) in self.tail[..self.words()].iter().enumerate().filter(|it| *it.1 != 0) {
                add_at(wide, index + j, effort.mulgf2(product, word, tail));
            }
        } else {
            for tap in &self.taps {
                add_at(wide, index + tap / 32, u64::from(word) << (tap % 32));
            }
        }
    }
}

/// The square of each byte.
const SQUARES: [u16; 256] = {
    let (mut squares, mut byte) = ([0; 256], 1);
    while byte < 256 {
        squares[byte] = squares[byte / 2] << 2 | byte as u16 & 1;
        byte += 1;
    }
    squares
};

fn widen(value: &Coordinate) -> Wide {
    core::array::from_fn(|i| value.0.get(i / 2).map_or(0, |word| (word >> (32 * (i % 2))) as u32))
}

fn add_at(wide: &mut Wide, index: usize, value: u64) {
    wide[index] ^= value as u32;
    wide[index + 1] ^= (value >> 32) as u32;
}

/// Their Algorithm 1: s² word products, summed a column at a time.
fn by_columns(product: WordProduct, a: &[u32], b: &[u32], effort: &mut Effort) -> Wide {
    let (mut wide, mut sum, s) = ([0; _], 0, a.len());
    for (i, word) in wide[..2 * s].iter_mut().enumerate() {
        for j in (i + 1).saturating_sub(s)..s.min(i + 1) {
            sum ^= effort.mulgf2(product, a[j], b[i - j]);
        }
        (*word, sum) = (sum as u32, sum >> 32);
    }
    wide
}

/// The left-to-right comb of López and Dahab, with a table of the 16 small multiples of a.
/// It is also CombMul, Algorithm 1 of Negre and Robert.
fn by_comb(a: &[u32], b: &[u32], effort: &mut Effort) -> Wide {
    let s = a.len();
    let mut table = [[0; 20]; 16];
    table[1][..s].copy_from_slice(a);
    for u in (2..16).step_by(2) {
        table[u] = table[u / 2];
        shift_up(&mut table[u][..=s], 1);
        table[u + 1] = core::array::from_fn(|i| table[u][i] ^ table[1][i]);
    }
    let mut wide = [0; _];
    for nibble in (0..8).rev() {
        shift_up(&mut wide[..2 * s], 4);
        for (j, word) in b.iter().enumerate() {
            let row = &table[(word >> (4 * nibble)) as usize % 16][..=s];
            wide[j..].iter_mut().zip(row).for_each(|(sum, word)| *sum ^= word);
            effort.steps += 1;
        }
    }
    wide
}

fn shift_up(words: &mut [u32], bits: u32) {
    let mut carry = 0;
    for word in words {
        (*word, carry) = (*word << bits | carry, *word >> (32 - bits));
    }
}
