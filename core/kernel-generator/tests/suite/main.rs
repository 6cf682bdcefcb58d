//! Every emitted function, against arithmetic that is done one bit at a time.

mod machine;

use binary_curves_kernel_generator::{Kernel, Swizzle};
use machine::Machine;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// m coefficients, lowest first.
type Bits = Vec<bool>;

fn add(a: &Bits, b: &Bits) -> Bits {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

fn multiply(exponents: &[usize], a: &Bits, b: &Bits) -> Bits {
    b.iter().rev().fold(vec![false; exponents[0]], |mut sum, &bit| {
        sum.insert(0, false);
        let overflow = sum.pop().unwrap();
        exponents[1..].iter().for_each(|&tap| sum[tap] ^= overflow);
        if bit { add(&sum, a) } else { sum }
    })
}

fn to_vectors(bits: &Bits) -> Vec<u8> {
    let mut bytes = vec![0; 16 * bits.len().div_ceil(128)];
    bits.iter().enumerate().for_each(|(i, &bit)| bytes[i / 8] |= u8::from(bit) << (i % 8));
    bytes
}

/// Scratch memory and results start out full, as nothing may count on zeros.
fn check(exponents: &[usize], kernel: &Kernel, operands: [&Bits; 4]) {
    let mut machine = Machine::new(kernel);
    let [a, b, c, d] = operands;
    let [a_at, b_at, c_at, d_at] = operands.map(|bits| machine.buffer(to_vectors(bits)));
    let [s, t, u] = [(); 3].map(|()| machine.buffer(vec![0xa5; kernel.scratch_bytes]));
    machine.call("f_prepare", &[s, a_at, b_at]);
    machine.call("f_prepare", &[t, c_at, d_at]);
    machine.call("f_prepare_table", &[u, c_at]);

    let mut expect = |symbol, arguments: &[usize], results: &[Bits]| {
        let expected: Vec<u8> = results.iter().flat_map(to_vectors).collect();
        let out = machine.buffer(vec![0xa5; expected.len()]);
        machine.call(symbol, &[&[out], arguments].concat());
        assert_eq!(machine.read(out), expected, "{symbol} modulo {exponents:?}");
    };
    let product = |x, y| multiply(exponents, x, y);
    let power = |x: &Bits, times| (0..times).fold(x.clone(), |x, _| multiply(exponents, &x, &x));
    expect("f_multiply", &[s, s], &[product(a, b)]);
    expect("f_multiply", &[s, u], &[product(a, c)]);
    expect("f_multiply_sum", &[s, t], &[add(&product(a, b), &product(c, d))]);
    expect("f_square", &[1, a_at], &[power(a, 1)]);
    expect("f_square", &[3, b_at], &[power(b, 3)]);
    expect("f_square_pair", &[2, c_at, d_at], &[power(c, 2), power(d, 2)]);
}

fn check_polynomial(exponents: &[usize], swizzle: Swizzle, rng: &mut impl Rng) {
    let (m, kernel) = (exponents[0], Kernel::new("f", exponents, swizzle));
    let [a, b, c, d] = &[(); 4].map(|()| (0..m).map(|_| rng.next_u32() & 1 == 1).collect());
    let [zero, one, top] = &[m, 0, m - 1].map(|bit| (0..m).map(|i| i == bit).collect());
    let full = &vec![true; m];
    for operands in [[a, b, c, d], [full; 4], [top, top, one, full], [zero, a, full, zero]] {
        check(exponents, &kernel, operands);
    }
}

const NIST: [&[usize]; 5] =
    [&[163, 7, 6, 3, 0], &[233, 74, 0], &[283, 12, 7, 5, 0], &[409, 87, 0], &[571, 10, 5, 2, 0]];

#[test]
fn the_nist_fields_with_both_swizzles() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for exponents in NIST {
        check_polynomial(exponents, Swizzle::Standard, &mut rng);
        check_polynomial(exponents, Swizzle::Relaxed, &mut rng);
    }
}

/// A plan depends on the number of rows and of sums, so the degrees lie on both sides of the edges of words,
/// and between them. The polynomials need not be irreducible, and their taps may be high.
#[test]
fn random_trinomials_and_pentanomials_of_every_shape() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let degrees =
        (1..9).flat_map(|word| [1, 20, 29, 30, 59, 60, 61, 62, 63, 64].map(|bit| 64 * word + bit));
    for (m, taps) in degrees.filter(|&m| Kernel::supports(&[m, 1, 0])).zip([1, 3, 3].iter().cycle())
    {
        let mut exponents = vec![m, 0];
        exponents.extend((0..*taps).map(|_| rng.next_u32() as usize % (m - 1) + 1));
        exponents.sort_by(|a, b| b.cmp(a));
        exponents.dedup();
        check_polynomial(&exponents, Swizzle::Standard, &mut rng);
    }
}

/// The table in docs/kernel.md.
#[test]
fn karatsuba_saves_lookups() {
    let digits_and_rows = [(48, 24), (72, 32), (124, 36), (220, 52), (288, 72)];
    for (exponents, (of_digits, rows)) in NIST.into_iter().zip(digits_and_rows) {
        let kernel = Kernel::new("f", exponents, Swizzle::Standard);
        let mut machine = Machine::new(&kernel);
        let [out, scratch] = [(); 2].map(|()| machine.buffer(vec![0; kernel.scratch_bytes]));
        machine.call("f_multiply", &[out, scratch, scratch]);
        // One more builds each row, and one sorts each sum.
        assert_eq!(machine.lookups, of_digits + rows + (exponents[0] + 4).div_ceil(64));
    }
}

#[test]
fn polynomials_without_a_kernel_are_told_apart() {
    let refused: [&[usize]; 7] =
        [&[], &[163], &[163, 7], &[163, 3, 7, 0], &[64, 1, 0], &[256, 1, 0], &[572, 1, 0]];
    assert_eq!(refused.map(Kernel::supports), [false; 7]);
}
