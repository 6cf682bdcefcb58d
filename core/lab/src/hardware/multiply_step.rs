//! The multiply-step instructions of Tillich and Großschädl, "A Simple Architectural Enhancement for Fast and
//! Flexible Elliptic Curve Cryptography over Binary Finite Fields GF(2^m)", bit for bit.

use super::adder::modified_adder;

/// The three SPARC registers that a word product uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Processor {
    /// The high word of the accumulator.
    pub o0: u32,
    /// The multiplicand.
    pub o1: u32,
    /// The low word of the accumulator, out of which the multiplier is shifted.
    pub y: u32,
    /// Steps taken so far.
    pub steps: usize,
}

/// A way to do MULGF2, the product of two 32-bit polynomials. It also returns its number of steps.
pub type WordProduct = fn(u32, u32) -> (u64, usize);

impl Processor {
    fn loaded(multiplicand: u32, multiplier: u32) -> Self {
        Self { o0: 0, o1: multiplicand, y: multiplier, steps: 0 }
    }

    /// The multiplicand if this bit of %y is set, and else zero.
    fn partial_product(&self, bit: u32) -> u32 {
        self.o1 & (self.y >> bit & 1).wrapping_neg()
    }

    /// `MULGFS %o0, %o1, %o0`: section 5.1.
    pub fn mulgfs(&mut self) {
        let (a, c) = (self.partial_product(0), self.o0 >> 1);
        self.y = self.y >> 1 | self.o0 << 31;
        self.o0 = modified_adder(a, c, 0, true).sum;
        self.steps += 1;
    }

    /// `MULGFS2 %o0, %o1, %o0`: section 5.2. The bit that B loses goes into %y, so it depends on the lowest
    /// bit of %y, and not on the second lowest as printed.
    pub fn mulgfs2(&mut self) {
        let (a, unshifted_b, c) = (self.partial_product(1), self.partial_product(0), self.o0 >> 2);
        self.y = (self.y >> 2 | self.o0 << 30) ^ unshifted_b << 31;
        self.o0 = modified_adder(a, c, unshifted_b >> 1, true).sum;
        self.steps += 1;
    }

    /// The multiplier is used up, so one more MULGFS only shifts the accumulator into place.
    fn finish(mut self) -> (u64, usize) {
        self.mulgfs();
        (u64::from(self.o0) << 32 | u64::from(self.y), self.steps)
    }
}

pub fn by_mulgfs(a: u32, b: u32) -> (u64, usize) {
    let mut processor = Processor::loaded(a, b);
    (0..32).for_each(|_| processor.mulgfs());
    processor.finish()
}

pub fn by_mulgfs2(a: u32, b: u32) -> (u64, usize) {
    let mut processor = Processor::loaded(a, b);
    (0..16).for_each(|_| processor.mulgfs2());
    processor.finish()
}

/// With no special instruction. A step shifts two words, tests a bit and adds.
pub fn by_shift_and_xor(a: u32, b: u32) -> (u64, usize) {
    (0..32)
        .rev()
        .fold((0, 0), |(sum, steps), bit| (sum << 1 ^ u64::from(a * (b >> bit & 1)), steps + 1))
}
