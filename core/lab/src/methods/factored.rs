//! Bluhm and Gueron's reduction for m = 283, where x¹² + x⁷ + x⁵ + 1 = (x⁷ + 1)(x⁵ + 1): three shifts in place of four.

use binary_curves::internals::backend::Tuned;
use binary_curves::internals::backend::clmul::reduce::{
    Fold, add_shifted, excess_pair, excess_words, tail_exponent,
};
use binary_curves::internals::backend::clmul::{Instructions, WIDE, Wide};

pub struct Factored;

impl Fold for Factored {
    #[inline(always)]
    fn add_excess<I: Instructions, P: Tuned, const DONE: usize>(
        _: I,
        sum: &mut Wide<I::Vector>,
        blocks: &[I::Vector; WIDE],
    ) {
        let mut partial = Wide::ZERO;
        unroll!(i < excess_words::<P>(DONE).div_ceil(2) => {
            let excess = excess_pair::<_, P>(blocks, 2 * i as isize);
            partial.add(2 * i, excess);
            add_shifted(&mut partial, excess, 128 * i + P::EXPONENTS[3]);
        });
        let partial = partial.blocks();
        unroll!(i < (excess_words::<P>(DONE) + 1).div_ceil(2) => {
            add_shifted(sum, partial[i], 128 * i + tail_exponent::<P>(1));
            add_shifted(sum, partial[i], 128 * i + tail_exponent::<P>(3));
        });
    }
}
