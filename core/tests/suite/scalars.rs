//! Arithmetic mod n against big integers, and recodings against the scalars they stand for.

use crate::reference::{big, edge_and_random, seeded, words};
use binary_curves::Curve;
use binary_curves::internals::group::meets_mov_condition;
use binary_curves::internals::scalar::{Digits, Order, TauRecoding, over_f};
use binary_curves::internals::{Integer, Parameters, Words};
use binary_curves::rand_core::Rng;
use crypto_bigint::{U192, U256, U320, U448, U576};
use num_bigint::{BigInt, BigUint};

/// Edge and random scalars below n, with the largest ones.
pub fn scalars(curve: &Curve, random: usize) -> Vec<Integer> {
    let (n, bits) = (big(&curve.parameters().n), curve.parameters().order_bits());
    let values = edge_and_random(&mut seeded(bits as u64), bits, random);
    let extremes = [&n - 1u8, &n - 2u8, &n >> 1, (&n >> 1) + 1u8];
    values.iter().map(big).chain(extremes).map(|k| words(&(k % &n))).collect()
}

#[test]
fn arithmetic_matches_big_integers() {
    for curve in Curve::all() {
        let (order, n, values) =
            (&curve.engine().order, big(&curve.parameters().n), scalars(curve, 4));
        for a in &values {
            assert_eq!(order.add(&order.halve(a), &order.halve(a)), *a);
            assert_eq!(big(&order.negate(a)), (&n - big(a)) % &n);
            assert_eq!(big(&order.invert(a)), big(a).modinv(&n).unwrap_or_default());
            for b in &values {
                assert_eq!(big(&order.add(a, b)), (big(a) + big(b)) % &n);
                assert_eq!(big(&order.mul(a, b)), big(a) * big(b) % &n);
            }
        }
        for a in scalars(curve, 200).iter().filter(|a| **a != Words::ZERO) {
            assert_eq!(big(&order.invert(a)) * big(a) % &n, 1u8.into());
        }
        for length in [0, 1, 23, 24, 25, 72, 73, 200] {
            let mut bytes = vec![0xff; length];
            assert_eq!(big(&order.reduce(&bytes)), BigUint::from_bytes_be(&bytes) % &n);
            seeded(length as u64).fill_bytes(&mut bytes);
            assert_eq!(big(&order.reduce(&bytes)), BigUint::from_bytes_be(&bytes) % &n);
        }
    }
}

/// Fractions of n with small terms make Euclid's quotients huge, and the golden ratio makes them all 1.
#[test]
fn public_inversion_matches_big_integers_whatever_the_quotients() {
    for curve in Curve::all() {
        let (order, n) = (&curve.engine().order, big(&curve.parameters().n));
        let fractions = (1..order.bits).map(|bits| &n / ((BigUint::from(1u8) << bits) + 1u8) * 2u8);
        let golden = ((&n * &n * 5u8).sqrt() - &n) >> 1;
        for a in scalars(curve, 300).iter().map(big).chain(fractions).chain([golden]) {
            assert_eq!(big(&order.invert_vartime(&words(&a))), a.modinv(&n).unwrap_or_default());
        }
    }
}

#[test]
fn signed_windows_evaluate_back() {
    for k in edge_and_random(&mut seeded(1), 570, 2000) {
        for window in 4..=7 {
            let (digits, carry) = Digits::signed_windows(&k, window, 570 / window + 1);
            let limit = 1 << (window - 1);
            assert!(digits.as_slice().iter().all(|digit| (1 - limit..=limit).contains(digit)));
            let value = digits
                .as_slice()
                .iter()
                .rev()
                .fold(BigInt::from(carry), |sum, &digit| (sum << window) + digit);
            assert_eq!((value, carry), (big(&k).into(), 0));
        }
    }
}

/// The integer that τ acts as on a Koblitz curve's subgroup: the root of δ = d₀ + d₁·τ mod n.
pub fn frobenius_eigenvalue(curve: &Curve) -> BigInt {
    let (n, mu) = (BigInt::from(big(&curve.parameters().n)), mu(curve));
    let step = |(d0, d1): (BigInt, BigInt), _| (1 - 2 * &d1, d0 + mu * d1);
    let (d0, d1) = (0..curve.parameters().polynomial.degree()).fold((0.into(), 0.into()), step);
    -d0 * d1.modinv(&n).unwrap() % n
}

pub fn mu(curve: &Curve) -> i32 {
    if curve.parameters().a == Words::ONE { 1 } else { -1 }
}

#[test]
fn tau_recodings_evaluate_back() {
    const BETA: [i32; 17] = [0, 1, 2, -3, -2, -1, 0, 1, 2, -3, -2, -1, 0, 1, 2, 1, -2];
    const GAMMA: [i32; 17] = [0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, -3, 3];
    let koblitz: Vec<&Curve> =
        Curve::all().iter().filter(|curve| curve.parameters().is_koblitz()).collect();
    assert_eq!(koblitz.len(), 9);
    for curve in koblitz {
        let (n, tau) = (BigInt::from(big(&curve.parameters().n)), frobenius_eigenvalue(curve));
        let (radix, mu_tau) = (tau.pow(5) % &n, &tau * mu(curve));
        let alpha = |digit: i8| {
            let u = usize::from(digit.unsigned_abs());
            (&mu_tau * GAMMA[u] + BETA[u]) * digit.signum()
        };
        // At the width that the curve's engine takes.
        let recoding = match curve.parameters().order_bits() {
            129..=192 => TauRecoding::new::<{ U192::LIMBS }>,
            193..=256 => TauRecoding::new::<{ U256::LIMBS }>,
            257..=320 => TauRecoding::new::<{ U320::LIMBS }>,
            321..=448 => TauRecoding::new::<{ U448::LIMBS }>,
            _ => TauRecoding::new::<{ U576::LIMBS }>,
        }(curve.parameters())
        .unwrap();
        let is_value_of =
            |k: &Integer, value: BigInt| (value - BigInt::from(big(k))) % &n == BigInt::ZERO;
        assert!(is_value_of(&recoding.eigenvalue(&curve.engine().order), mu_tau.clone()));
        for k in scalars(curve, 2000) {
            let digits = recoding.digits(&k);
            let value = digits
                .as_slice()
                .iter()
                .rev()
                .fold(BigInt::ZERO, |sum, &digit| (sum * &radix + alpha(digit)) % &n);
            assert!(is_value_of(&k, value), "{curve:?}");
            assert!(recoding.bits(&k).bit_length_vartime() <= recoding.bit_count);
        }
        let powers = |base: &BigInt| -> Vec<BigInt> {
            std::iter::successors(Some(1.into()), |power| Some(power * base % &n))
                .take(600)
                .collect()
        };
        let (of_f, of_tau) = (powers(&mu_tau), powers(&tau));
        for k in scalars(curve, 100) {
            let (bits, terms) = (recoding.bits(&k), recoding.naf_vartime(&k));
            assert!(is_value_of(&k, (0..600).map(|i| &of_f[i] * bits.bit(i)).sum()), "{curve:?}");
            assert!(is_value_of(
                &k,
                terms.iter().map(|it| &of_tau[it.position] * alpha(it.digit)).sum()
            ));
            assert!(terms.iter().all(|term| term.digit % 2 != 0));
            assert!(terms.windows(2).all(|pair| pair[1].position >= pair[0].position + 5));
        }
    }
}

/// The bound on a scalar's bits in base f rests on this.
#[test]
fn elements_of_norm_below_198_have_at_most_12_bits() {
    let square = (-20..=20).flat_map(|r0| (-20..=20).map(move |r1| [r0, r1]));
    let small = square.filter(|[r0, r1]: &[i64; 2]| r0 * r0 + r0 * r1 + 2 * r1 * r1 < 198);
    let length = |r| {
        std::iter::successors(Some(r), |&r| Some(over_f(r))).take_while(|&r| r != [0, 0]).count()
    };
    assert_eq!(small.map(length).max(), Some(12));
}

/// No way is known to make a large curve with a chosen order, so the condition is tested alone.
#[test]
fn the_mov_condition_counts_every_power_of_two() {
    let passes = |n, m| {
        let parameters = Parameters { n: Words::from_hex(n), ..*Curve::all()[0].parameters() };
        meets_mov_condition(&Order::new::<{ U192::LIMBS }>(&parameters), m)
    };
    // Modulo 2^127 − 1, both 2 and 2^131 have order 127.
    assert!(!passes("7fffffffffffffffffffffffffffffff", 131));
    assert!(passes("400000000000000023123953a9464b54d", 131));
    // Modulo 991, 2 has order 495: below 100·m, but a toy's. 2^11 has order 45, and 2^13 has 495.
    assert!(!passes("3df", 11));
    assert!(passes("3df", 13));
}
