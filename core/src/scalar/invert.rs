//! Division mod n by the division steps of Bernstein and Yang, "Fast constant-time gcd computation and
//! modular inversion".
//!
//! The big-integer crate has the same algorithm, on 64-bit limbs alone. WebAssembly has no wide product for
//! those, and there it takes as long as all the rest of a signature.

use crate::low::Integer;
use core::hint::black_box;
use limbs::{Limb, RUNS, STEPS, Wide};

#[cfg(target_pointer_width = "64")]
mod limbs {
    pub type Limb = i64;
    pub type Wide = i128;
    pub const RUNS: usize = 3;
    pub const STEPS: usize = 20;
}

#[cfg(not(target_pointer_width = "64"))]
mod limbs {
    pub type Limb = i32;
    pub type Wide = i64;
    pub const RUNS: usize = 2;
    pub const STEPS: usize = 15;
}

/// Bits in a limb, and steps in a round. A round takes them in runs, each of which fits in two words.
const BITS: usize = RUNS * STEPS;
const MASK: Wide = (1 << BITS) - 1;
/// Each round may add n/2 to the result's size, which starts below n, and there are fewer than 62 rounds.
pub const EXCESS_BITS: usize = 6;

/// Every limb in use is from 0 to 2^BITS − 1, but for the last, which carries the sign.
type Signed = [Limb; 600 / BITS];

/// An integer below 2^EXCESS_BITS·n that is congruent to t/a, or to 0 if a is 0. n is prime, and has `bits` bits.
pub fn divide_unreduced(t: &Integer, a: &Integer, n: &Integer, bits: usize) -> Integer {
    let length = (bits + EXCESS_BITS) / BITS + 1;
    let n = split(n);
    // Newton's iteration, from the three bits that any odd number is its own inverse to.
    let n_inverse =
        (0..5).fold(n[0], |x, _| x.wrapping_mul(Limb::wrapping_sub(2, x.wrapping_mul(n[0]))));

    // Throughout, d·a ≡ f·t and e·a ≡ g·t mod n. In the end g = 0 and f = ±1.
    let (mut fg, mut de, mut zeta) = ([n, split(a)], [Signed::default(), split(t)], -1);
    // Wuille's bound on the steps, when δ starts at 1/2.
    for _ in 0..((45907 * bits + 30179) / 19929).div_ceil(BITS) {
        let rows = round(&mut zeta, fg[0][0] as _, fg[1][0] as _);
        transform(&mut fg, &rows, [0, 0], &n[..length]);
        // The multiple of n, of least size, that clears the low limb.
        let spare = Limb::BITS as usize - BITS;
        let multiple = |row| {
            (dot(row, &de, 0) as Limb).wrapping_mul(n_inverse).wrapping_neg() << spare >> spare
        };
        let multiples = [multiple(&rows[0]), multiple(&rows[1])];
        transform(&mut de, &rows, multiples, &n[..length]);
    }
    let ([f, _], [d, _]) = (fg, de);
    let sign = black_box(f[length - 1] >> (Limb::BITS - 1)) | 1;
    let offset = 1 << (EXCESS_BITS - 1);
    join((0..length).map(|i| product(sign, d[i]).wrapping_add(product(offset, n[i]))))
}

/// Steps on the low bits. Returns the rows of the matrix that takes (f, g) to 2^BITS times their new values.
#[inline(never)]
fn round(zeta: &mut i64, mut f: i64, mut g: i64) -> [[Limb; 2]; 2] {
    let (mut upper, mut lower) = ([1, 0], [0, 1]);
    for _ in 0..RUNS {
        let [f_row, g_row] = run(zeta, f, g);
        let times = |[u, v]: [i64; 2], a, b| u.wrapping_mul(a).wrapping_add(v.wrapping_mul(b));
        let combined = |row| [times(row, upper[0], lower[0]), times(row, upper[1], lower[1])];
        (upper, lower) = (combined(f_row), combined(g_row));
        (f, g) = (times(f_row, f, g) >> STEPS, times(g_row, f, g) >> STEPS);
    }
    [[upper[0] as _, upper[1] as _], [lower[0] as _, lower[1] as _]]
}

/// The same for one run. ζ is −δ − 1/2.
///
/// A value and its row (u, v) share a word, as value − u·2^21 + v·2^42, so one step serves all three. The row
/// starts at 2^STEPS and halves with the value. u is negated because it can reach 2^20, but not −2^20.
#[inline(always)]
fn run(zeta: &mut i64, f: i64, g: i64) -> [[i64; 2]; 2] {
    let low = |value: i64| value & ((1 << STEPS) - 1);
    let (mut f, mut g) = (low(f) | -1 << (21 + STEPS), low(g) | 1 << (42 + STEPS));
    // The constants are hidden, so that no mask is known for one and made a branch.
    let (mut z, [low_bit, sign_bit]) = (*zeta, black_box([1, 63]));
    for _ in 0..STEPS {
        let (is_positive, is_odd) = (z.wrapping_shr(sign_bit as u32), (g & low_bit).wrapping_neg());
        let is_swap = is_positive & is_odd;
        g = g.wrapping_sub(is_swap).wrapping_add((f ^ is_positive) & is_odd);
        (f, g, z) = (f.wrapping_add(g & is_swap), g >> 1, (z ^ is_swap).wrapping_sub(1));
    }
    *zeta = z;
    let above = |word: i64| word.wrapping_add(1 << 20) >> 21;
    let row = |word| [(above(word) << 43 >> 43).wrapping_neg(), above(above(word))];
    [row(f), row(g)]
}

#[inline(always)]
fn product(a: Limb, b: Limb) -> Wide {
    Wide::from(a).wrapping_mul(b.into())
}

#[inline(always)]
fn dot([u, v]: &[Limb; 2], [a, b]: &[Signed; 2], limb: usize) -> Wide {
    product(*u, a[limb]).wrapping_add(product(*v, b[limb]))
}

/// Each of the pair becomes (row·pair + multiple·n)/2^BITS, which is exact.
#[inline(always)]
fn transform(pair: &mut [Signed; 2], rows: &[[Limb; 2]; 2], multiples: [Limb; 2], n: &[Limb]) {
    let mut carries: [Wide; 2] = [0; 2];
    for (limb, &n) in n.iter().enumerate() {
        unroll!(i < 2 => {
            let column = dot(&rows[i], pair, limb).wrapping_add(product(multiples[i], n));
            carries[i] = (carries[i] >> BITS).wrapping_add(column);
        });
        if limb > 0 {
            unroll!(i < 2 => pair[i][limb - 1] = (carries[i] & MASK) as Limb);
        }
    }
    unroll!(i < 2 => pair[i][n.len() - 1] = (carries[i] >> BITS) as Limb);
}

fn split(value: &Integer) -> Signed {
    core::array::from_fn(|i| value.word_from(BITS * i) as Limb & MASK as Limb)
}

/// The sum of the columns, which is not negative.
fn join(columns: impl Iterator<Item = Wide>) -> Integer {
    let (mut words, mut carry): (_, Wide) = (Integer::ZERO, 0);
    for (i, column) in columns.enumerate() {
        carry = carry.wrapping_add(column);
        let (word, shift, limb) = (BITS * i / 64, BITS * i % 64, (carry & MASK) as u64);
        words.0[word] |= limb << shift;
        words.0[word + 1] |= limb >> 1 >> (63 - shift);
        carry >>= BITS;
    }
    words
}
