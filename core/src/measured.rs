//! Every constant that was found by timing or by counting products, and how. None of them changes a result.
//!
//! Native times are from `npm run bench:native`, and WebAssembly's from `npm run bench` in Node 20, on AMD's
//! Zen 3 and Zen 5 and Intel's Ice Lake. "Hardware" means a field whose products are instructions.

/// Uses of a table that do without it. In WebAssembly a comb takes 6 to 22 multiplications to build, so a
/// program pays about twice what the best choice in hindsight would, at most.
pub const USES_BEFORE_A_TABLE: u32 = 16;

/// Agreements that share an inversion. Doubling it saves under 1% of `--variant batch`, and takes more memory.
pub const BATCH: usize = 64;

/// How long either native thread spins before it parks. Waking one costs about as much as a small
/// multiplication, and this covers the gap between calls in `--variant split`.
#[cfg(feature = "std")]
pub const SPIN: core::time::Duration = core::time::Duration::from_micros(100);

/// Polls between yields. Yielding lets the other side run if the two share a core, but a reply that comes
/// meanwhile must wait. With this many, a hand-off takes 0.2 µs.
#[cfg(feature = "std")]
pub const POLLS_PER_YIELD: usize = 64;

/// The shape of a fixed point's comb. By count, these take the fewest products and lookups among the tables that
/// cost about [`USES_BEFORE_A_TABLE`] multiplications. In WebAssembly on sect283k1, lookups are 4% of a signature.
pub mod comb {
    /// For secret scalars. One more tooth saves additions, and doubles the table that each lookup reads.
    pub const fn teeth(gathers: bool, hardware: bool) -> usize {
        match (gathers, hardware) {
            (true, _) => 9,
            (false, true) => 5,
            (false, false) => 6,
        }
    }

    /// For public scalars, whose lookups cost nothing. Only the time to build the table limits it.
    pub const fn public_teeth(lanes: usize, is_frobenius: bool) -> usize {
        if is_frobenius { 11 - lanes.ilog2() as usize } else { 9 }
    }

    /// Whether secret scalars get a block for every five bits. With one lane, the steps between columns and the
    /// τ-adic recoding would make key generation up to 7% slower, by `--section compare` on Intel's Skylake.
    pub const fn has_one_column(hardware: bool, lanes: usize) -> bool {
        hardware && lanes == 1
    }

    /// In each lane. More blocks save steps between columns, and take a table each. On a Koblitz curve a second
    /// one saves 3% of a signature, which is worth its table only for the generator.
    pub const fn most_blocks(teeth: usize, lanes: usize, is_frobenius: bool, signs: bool) -> usize {
        match (teeth, is_frobenius) {
            (..=6, _) => 12 / lanes,
            (_, false) => 4 / lanes,
            (_, true) => 1 + signs as usize,
        }
    }

    /// Frobenius maps, or doublings, that take as long as an addition, by their costs in `curve/law.rs`.
    pub const fn steps_per_addition(is_frobenius: bool) -> usize {
        if is_frobenius { 4 } else { 2 }
    }
}

/// Up to this cofactor, a product for each x that gives a signature's r costs less than one inversion,
/// which is timed at about 40 products on sect283k1 in WebAssembly.
pub const COFACTOR_WORTH_TRYING: u64 = 16;

/// With fewer lanes than this, the τNAF verifies in fewer steps than regular digits across the lanes. At m = 233,
/// with pairs free, it counts 165 products and 233 squarings in sequence; two lanes 217 and 440; four 133 and 230.
pub const LANES_THAT_BEAT_THE_NAF: usize = 4;

/// Halvings between two passes over the table that undoes their squarings. A longer run has fewer passes, and more
/// squarings for each term. On a Zen 5, verifying is about 1% faster at 10 than at 16.
pub const HALVINGS_IN_A_RUN: usize = 10;

/// Whether a linear map on elements of so many words looks up six bits at a time, and not four. In Node 20 that takes
/// 9% off a chain of halvings at m = 233. Wider elements gain little, and their tables would pass 256 KB.
pub const fn has_six_bit_windows(words: usize) -> bool {
    cfg!(target_arch = "wasm32") && words <= 4
}

/// Whether halving verifies faster than the ladder. With products in hardware, a chain alone takes
/// 0.9 to 1.7 times as long as the whole ladder, on PCLMULQDQ and VPCLMULQDQ of a Zen 3.
pub const fn verifies_by_halving(hardware: bool) -> bool {
    !hardware
}

/// The share of a split's digits that goes to halving, in hundredths: where the two halves, timed alone,
/// take equally long on the NIST curves and curve2251.
pub const fn halving_share(hardware: bool, needs_trials: bool) -> usize {
    match (hardware, needs_trials) {
        (true, false) => 34,
        (true, true) => 28,
        (false, false) => 51,
        (false, true) => 49,
    }
}

/// The most terms of a constant for which shifts beat a product, in Barrett's reduction. From the lab's ladder on
/// dense polynomials of degree 163, 233 and 571, run each way in Node 20 on Intel's Ice Lake.
pub const fn shifts_per_product(degree: usize) -> usize {
    12 + degree / 10
}
