//! Every constant that was found by timing, and how. None of them changes a result.
//!
//! Native figures are from `npm run bench:native`, and WebAssembly's from `npm run bench` in Node 20, on AMD's
//! Zen 3 and Zen 5. "Hardware" means a field whose products are instructions.

/// Uses of a table that do without it. The generator's table costs about as much as this many
/// multiplications, so a program pays at most twice what the best choice in hindsight would.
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

/// Bits in a window of the fixed base: the best for `--operation keygen`. A wider one trades products for a
/// longer scan.
pub const fn fixed_base_window(hardware: bool) -> usize {
    if hardware { 5 } else { 6 }
}

/// The share of a split's digits that goes to halving, in hundredths: where the two halves, timed alone,
/// take equally long on the NIST curves and curve2251.
pub const fn halving_share(hardware: bool, needs_trials: bool, has_sparse_root: bool) -> usize {
    match (hardware, needs_trials, has_sparse_root) {
        (true, false, true) => 35,
        (true, false, false) => 31,
        (true, true, _) => 22,
        (false, false, true) => 48,
        (false, false, false) => 47,
        (false, true, _) => 42,
    }
}

/// The same for the low half of the published splits, without and with products in hardware.
pub mod published_shares {
    pub const HALVING: [usize; 2] = [53, 37];
    pub const HALVING_WITH_TRIALS: [usize; 2] = [45, 27];
    pub const TAU_BESIDE_INVERSE_TAU: [usize; 2] = [57, 65];
    pub const TAU_BESIDE_TAU: [usize; 2] = [52, 52];
}

/// The longest run of squarings that beats a pass over a table, by `--section field`.
pub const fn squarings_per_table_pass(degree: usize) -> usize {
    degree / 12 + 1
}
