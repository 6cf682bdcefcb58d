//! Carry-less multiplication from integer multiplication, for any processor whose 32-bit
//! multiplier runs in constant time.

use super::clmul::Instructions;
use crate::low::Block;

#[derive(Clone, Copy, Debug)]
pub struct Holes;

impl Instructions for Holes {
    type Vector = Block;
    type Pair = Self;

    fn pair(self) -> Self {
        self
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn clmul(self, a: Block, a_word: usize, b: Block, b_word: usize) -> Block {
        Block::from_words(multiply_words(a.words()[a_word], b.words()[b_word]))
    }
}

/// One Karatsuba step over halves.
fn multiply_words(a: u64, b: u64) -> [u64; 2] {
    let low = multiply_halves(a as u32, b as u32);
    let high = multiply_halves((a >> 32) as u32, (b >> 32) as u32);
    let middle = multiply_halves((a ^ a >> 32) as u32, (b ^ b >> 32) as u32) ^ low ^ high;
    [low ^ middle << 32, high ^ middle >> 32]
}

/// Takes every fourth bit of each operand. At most eight terms meet in a column, so their carries
/// stay in the three-bit holes, and are masked off.
#[inline]
fn multiply_halves(a: u32, b: u32) -> u64 {
    const EVERY_FOURTH: u64 = 0x1111_1111_1111_1111;
    let part = |value: u32, phase: usize| u64::from(value) & EVERY_FOURTH << (phase % 4);
    (0..4).fold(0, |product, phase| {
        let sum = (0..4).fold(0, |sum, i| sum ^ part(a, i).wrapping_mul(part(b, 4 + phase - i)));
        product | sum & EVERY_FOURTH << phase
    })
}
