//! Inversion of public values mod n by Lehmer's form of Euclid's algorithm, for verifying.

use crate::low::Integer;

/// (u, v), which takes a pair to u·first + v·second.
type Row = [i64; 2];

/// 1/a mod n, for a prime n of `bits` bits and a below it. Zero gives zero.
/// `None` if a quotient is too large for one word to show it: from about 2³⁰.
pub fn invert_vartime(a: &Integer, n: &Integer, bits: usize) -> Option<Integer> {
    let length = bits / 64 + 1;
    // Throughout, t·a ≡ r mod n. Each t is in two's complement, and at most n in size.
    let (mut r, mut t) = ([*n, *a], [Integer::ZERO, Integer::ONE]);
    while r[1] != Integer::ZERO {
        let shift = r[0].bit_length_vartime().saturating_sub(63);
        let rows = steps_vartime(r[0].word_from(shift), r[1].word_from(shift), shift == 0)?;
        transform(&mut r, rows, length);
        transform(&mut t, rows, length);
    }
    let is_negative = (t[0].0[length - 1] >> 63) as i64;
    t[1] = *n;
    transform(&mut t, [[1, is_negative], [0, 0]], length);
    Some(t[0])
}

/// As many of Euclid's steps on the leading words as are certain to be those of the whole numbers, by the
/// condition of Jebelean, "Improving the multiprecision Euclidean algorithm". `None` if there is none.
fn steps_vartime(mut x: u64, mut y: u64, is_whole: bool) -> Option<[Row; 2]> {
    let (mut upper, mut lower): (Row, Row) = ([1, 0], [0, 1]);
    while y != 0 {
        let (quotient, rest) = ((x / y) as i64, x % y);
        let next = [upper[0] - quotient * lower[0], upper[1] - quotient * lower[1]];
        if !is_whole && (rest < next[1].unsigned_abs() || y - rest < next[1].abs_diff(lower[1])) {
            break;
        }
        (x, y, upper, lower) = (y, rest, lower, next);
    }
    (upper != [1, 0]).then_some([upper, lower])
}

/// Applies both rows, modulo 2^(64·length).
#[inline(always)]
fn transform(pair: &mut [Integer; 2], rows: [Row; 2], length: usize) {
    let mut carries = [0; 2];
    for word in 0..length {
        let [first, second] = [pair[0].0[word], pair[1].0[word]].map(i128::from);
        unroll!(i < 2 => {
            let column = carries[i] + i128::from(rows[i][0]) * first + i128::from(rows[i][1]) * second;
            (pair[i].0[word], carries[i]) = (column as u64, column >> 64);
        });
    }
}
