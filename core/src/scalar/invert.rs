//! Inversion mod n by the division steps of Bernstein and Yang, "Fast constant-time gcd computation and
//! modular inversion", on 30-bit limbs.
//!
//! The big-integer crate has the same algorithm on 64-bit limbs. WebAssembly has no wide product for those,
//! and there it takes as long as all the rest of a signature.

use crate::low::Integer;
use core::hint::black_box;

const BITS: usize = 30;
const MASK: i64 = (1 << BITS) - 1;
/// Each round may add n/2 to the result's size, and there are fewer than 64 rounds.
pub const EXCESS_BITS: usize = 6;

/// Every limb in use is from 0 to 2^30 − 1, but for the last, which carries the sign.
type Signed = [i32; 20];

/// An integer below 2^EXCESS_BITS·n that is congruent to 1/a, or to 0 if a is 0. n is prime, and has `bits` bits.
pub fn invert_unreduced(a: &Integer, n: &Integer, bits: usize) -> Integer {
    let length = (bits + EXCESS_BITS) / BITS + 1;
    let (n, mut one) = (split(n), Signed::default());
    one[0] = 1;
    // Newton's iteration, from the three bits that any odd number is its own inverse to.
    let n_inverse =
        (0..4).fold(n[0], |x, _| x.wrapping_mul(2i32.wrapping_sub(x.wrapping_mul(n[0]))));

    // Throughout, d·a ≡ f and e·a ≡ g mod n. In the end g = 0 and f = ±1.
    let (mut fg, mut de, mut zeta) = ([n, split(a)], [Signed::default(), one], -1);
    // Wuille's bound on the steps, when δ starts at 1/2.
    for _ in 0..((45907 * bits + 30179) / 19929).div_ceil(BITS) {
        let rows = division_steps(&mut zeta, fg[0][0].into(), fg[1][0].into());
        transform(&mut fg, &rows, [0, 0], &n[..length]);
        // The multiple of n, of least size, that clears the low limb.
        let multiple =
            |row| (dot(row, &de, 0) as i32).wrapping_mul(n_inverse).wrapping_neg() << 2 >> 2;
        let multiples = [multiple(&rows[0]).into(), multiple(&rows[1]).into()];
        transform(&mut de, &rows, multiples, &n[..length]);
    }
    let ([f, _], [d, _]) = (fg, de);
    let sign = black_box(i64::from(f[length - 1] >> 31)) | 1;
    let offset = 1 << (EXCESS_BITS - 1);
    join((0..length).map(|i| sign.wrapping_mul(d[i].into()).wrapping_add(offset * i64::from(n[i]))))
}

/// 30 steps on the low bits. Returns the rows of the matrix that takes (f, g) to 2^30 times their new values.
/// ζ is −δ − 1/2.
#[inline(never)]
fn division_steps(zeta: &mut i64, mut f: i64, mut g: i64) -> [[i64; 2]; 2] {
    // A row is one word, u + v·2^32. The constants are hidden, so that no mask is known for one and made a branch.
    let (mut f_row, mut g_row, [low_bit, sign_bit]) = (1i64, 1i64 << 32, black_box([1, 63]));
    let mut z = *zeta;
    for _ in 0..BITS {
        let (is_positive, is_odd) = (z.wrapping_shr(sign_bit as u32), (g & low_bit).wrapping_neg());
        let term = |value: i64| (value ^ is_positive).wrapping_sub(is_positive) & is_odd;
        (g, g_row) = (g.wrapping_add(term(f)), g_row.wrapping_add(term(f_row)));
        let is_swap = is_positive & is_odd;
        z = (z ^ is_swap).wrapping_sub(1);
        (f, f_row) = (f.wrapping_add(g & is_swap), f_row.wrapping_add(g_row & is_swap) << 1);
        g >>= 1;
    }
    *zeta = z;
    [f_row, g_row].map(|row| [(row as i32).into(), row.wrapping_add(1 << 31) >> 32])
}

#[inline(always)]
fn dot([u, v]: &[i64; 2], [a, b]: &[Signed; 2], limb: usize) -> i64 {
    u.wrapping_mul(a[limb].into()).wrapping_add(v.wrapping_mul(b[limb].into()))
}

/// Each of the pair becomes (row·pair + multiple·n)/2^30, which is exact.
#[inline(always)]
fn transform(pair: &mut [Signed; 2], rows: &[[i64; 2]; 2], multiples: [i64; 2], n: &[i32]) {
    let mut carries = [0i64; 2];
    for (limb, &n) in n.iter().enumerate() {
        unroll!(i < 2 => {
            let column = dot(&rows[i], pair, limb).wrapping_add(multiples[i].wrapping_mul(n.into()));
            carries[i] = (carries[i] >> BITS).wrapping_add(column);
        });
        if limb > 0 {
            unroll!(i < 2 => pair[i][limb - 1] = (carries[i] & MASK) as i32);
        }
    }
    unroll!(i < 2 => pair[i][n.len() - 1] = (carries[i] >> BITS) as i32);
}

fn split(value: &Integer) -> Signed {
    core::array::from_fn(|i| value.bits(BITS * i, BITS) as i32)
}

/// The sum of the columns, which is not negative.
fn join(columns: impl Iterator<Item = i64>) -> Integer {
    let (mut words, mut carry) = (Integer::ZERO, 0i64);
    for (i, column) in columns.enumerate() {
        carry = carry.wrapping_add(column);
        let (word, shift, limb) = (BITS * i / 64, BITS * i % 64, (carry & MASK) as u64);
        words.0[word] |= limb << shift;
        words.0[word + 1] |= limb >> 1 >> (63 - shift);
        carry >>= BITS;
    }
    words
}
