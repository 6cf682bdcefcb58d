//! The papers' algorithms: against the affine law for every scalar on tiny curves, and against the library on
//! the named ones. Their recodings are evaluated back with plain integers.

use crate::reference::{TinyCurve, big, random_bits, seeded, small, tiny_curves, words};
use binary_curves::Curve;
use binary_curves::internals::backend::{Backend, RuntimeField};
use binary_curves::internals::curve::Affine;
use binary_curves::internals::engine::Engine;
use binary_curves::internals::low::{Element, Field};
use binary_curves::internals::{Coordinate, Integer, Parameters, Words};
use binary_curves_lab::{
    Algorithm, Arithmetic, Choice, Coordinates, Lab, Operations, Plan, Point, Refusal, Term,
    WINDOWS, digits_of, split, threads,
};
use num_bigint::BigUint;

pub fn plain_field(parameters: &Parameters) -> RuntimeField {
    RuntimeField::new(&parameters.polynomial, Backend::fastest())
}

pub fn lab_on(parameters: &Parameters) -> Lab {
    Lab::over(plain_field(parameters), parameters)
}

pub fn named(name: &str) -> Lab {
    lab_on(Curve::by_name(name).unwrap().parameters())
}

pub fn generator(lab: &Lab) -> Affine<Coordinate> {
    Affine { x: lab.parameters().gx, y: lab.parameters().gy }
}

pub fn seeded_scalars(lab: &Lab, count: usize) -> Vec<Integer> {
    let (mut rng, order) = (seeded(count as u64), lab.order());
    (0..count).map(|_| order.reduce(&Integer::to_be_bytes(random_bits(&mut rng, 640)))).collect()
}

/// k·G, by the library.
fn library_product(parameters: &Parameters, k: &Integer) -> Option<Affine<Coordinate>> {
    let engine = Engine::fastest(parameters);
    (*k != Words::ZERO).then(|| engine.points.to_affine(&engine.multiply_generator(k)))
}

/// Every algorithm that the curve has, in every window and coordinate system.
fn every_plan(lab: &Lab) -> Vec<Plan> {
    let mut plans = Vec::new();
    for algorithm in Algorithm::ALL.into_iter().filter(|&algorithm| lab.supports(algorithm).is_ok())
    {
        let options =
            WINDOWS.flat_map(|window| Coordinates::ALL.map(|it| (Some(window), Some(it))));
        for (window, coordinates) in
            options.take(if algorithm.has_digits() { usize::MAX } else { 1 })
        {
            plans
                .push(lab.plan(&Choice { window, coordinates, ..Choice::new(algorithm) }).unwrap());
        }
    }
    plans
}

fn one_plan(lab: &Lab, algorithm: Algorithm, window: usize) -> Plan {
    lab.plan(&Choice { window: Some(window), ..Choice::new(algorithm) }).unwrap()
}

#[test]
fn every_scalar_on_tiny_curves() {
    for curve in tiny_curves() {
        let lab = lab_on(&curve.parameters);
        for plan in every_plan(&lab) {
            for (k, &expected) in (0..).zip(&curve.multiples) {
                let product = lab.multiply_vartime(&plan, &small(k), &generator(&lab));
                assert_eq!(
                    product, expected,
                    "{plan:?}, k = {k}, h = {}",
                    curve.parameters.cofactor
                );
            }
        }
    }
}

#[test]
fn two_threads_agree_with_the_ladder() {
    let helper = &mut binary_curves::HelperThread::spawn().unwrap();
    for name in ["sect163k1", "sect233k1", "sect163r2"] {
        let lab: &'static Lab = Box::leak(Box::new(named(name)));
        for k in [small(0), small(1), seeded_scalars(lab, 1)[0]] {
            let expected = library_product(lab.parameters(), &k);
            for plan in every_plan(lab).into_iter().filter(|plan| plan.algorithm.has_halves()) {
                for multiply in [threads::multiply_sharing_vartime, threads::multiply_apart_vartime]
                {
                    assert_eq!(
                        multiply(lab, helper, plan, k, generator(lab)),
                        expected,
                        "{plan:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn every_split_point_through_bytes() {
    for curve in tiny_curves() {
        let lab = lab_on(&curve.parameters);
        let is_split =
            |&algorithm: &Algorithm| algorithm.has_halves() && lab.supports(algorithm).is_ok();
        for algorithm in Algorithm::ALL.into_iter().filter(is_split) {
            for at in lab.split_points(algorithm) {
                let coordinates = Some(Coordinates::ALL[at % 2]);
                let choice = Choice { split_at: Some(at), coordinates, ..Choice::new(algorithm) };
                let plan = lab.plan(&choice).unwrap();
                for (k, &expected) in (0..).zip(&curve.multiples).step_by(3) {
                    let jobs = split::prepare(&plan, &small(k), &generator(&lab)).unwrap();
                    let [low, high] = jobs.map(|job| split::run_vartime(&lab, &job).unwrap());
                    assert_eq!(
                        split::combine_vartime(&lab, [&high, &low]),
                        expected,
                        "{plan:?}, k = {k}"
                    );
                }
            }
        }
    }
}

/// This includes P + P, P − P and the neutral on either side, with Z ≠ 1.
#[test]
fn every_sum_on_tiny_curves() {
    for curve in tiny_curves().iter().filter(|curve| curve.multiples.len() < 150) {
        let ops = Arithmetic::new(plain_field(&curve.parameters), &curve.parameters);
        let n = curve.multiples.len();
        let multiple = |k: usize| curve.multiples[k % n].map(|p| p.map(Element::from_words));
        let read = |q| ops.to_affine(&[q])[0].map(|p| p.map(|value| ops.group.field.words(value)));
        for coordinates in Coordinates::ALL {
            let doubled = |k: usize| {
                let mut q = multiple(k)
                    .map_or(Point::neutral(coordinates), |p| Point::lift(&p, coordinates));
                ops.double(&mut q, 1);
                q
            };
            for (i, j) in (0..n).flat_map(|i| (0..n).map(move |j| (i, j))) {
                let (mut mixed, mut full) = (doubled(i), doubled(i));
                if let Some(p) = multiple(2 * j) {
                    ops.add_affine(&mut mixed, &p);
                }
                ops.add(&mut full, &doubled(j));
                assert_eq!([read(mixed), read(full)], [curve.multiples[2 * (i + j) % n]; 2]);
            }
        }
    }
}

#[test]
fn the_hessian_form_is_found_wherever_there_is_a_point_of_order_three() {
    let curves = (2..128).flat_map(|b| [0, 1, 6].map(|a| TinyCurve::new(&[7, 1, 0], a, b)));
    let mut found = 0;
    for curve in curves.filter(|curve| curve.multiples.len() > 3) {
        let lab = lab_on(&curve.parameters);
        let plan = lab.plan(&Choice::new(Algorithm::HessianLsbFirst));
        assert_eq!(plan.is_ok(), curve.parameters.cofactor.is_multiple_of(3));
        if let Ok(plan) = plan {
            found += 1;
            for (k, &expected) in (0..).zip(&curve.multiples) {
                assert_eq!(lab.multiply_vartime(&plan, &small(k), &generator(&lab)), expected);
            }
        }
    }
    assert!(found > 20);
}

/// The integer that τ acts as on the subgroup: the root of x² − μx + 2 that has order m.
fn eigenvalue(lab: &Lab) -> BigUint {
    let (n, m) = (big(&lab.parameters().n), lab.parameters().polynomial.degree());
    let mu = if lab.parameters().a == Words::ONE { BigUint::from(1u8) } else { &n - 1u8 };
    // τ^m = r0 + r1·τ is 1.
    let (r0, r1) = (0..m).fold((BigUint::from(1u8), BigUint::ZERO), |(r0, r1), _| {
        ((&n - 2u8) * &r1 % &n, (r0 + &mu * r1) % &n)
    });
    (&n + 1u8 - r0) * r1.modinv(&n).unwrap() % &n
}

/// Evaluates a plan's recodings mod n.
struct Evaluation {
    n: BigUint,
    /// The weight of each position.
    weights: Vec<BigUint>,
    /// The values of the digits 1, 3, 5, …
    values: Vec<BigUint>,
}

impl Evaluation {
    fn new(lab: &Lab, plan: &Plan) -> Self {
        let n = big(&lab.parameters().n);
        let residue = |value: i64| {
            (&n * 64u8 + value.max(0).unsigned_abs() - value.min(0).unsigned_abs()) % &n
        };
        let (base, values) = if plan.algorithm.is_tau_adic() {
            let tau = eigenvalue(lab);
            let value = |&[beta, gamma]: &[i64; 2]| (residue(beta) + residue(gamma) * &tau) % &n;
            let values = lab.tau_digit_values(plan.window).unwrap().iter().map(value).collect();
            (tau, values)
        } else {
            (residue(2), (1..32).step_by(2).map(residue).collect())
        };
        let halvings = match plan.algorithm {
            Algorithm::HalveAndAdd => lab.order().bits,
            Algorithm::DoubleHalve => plan.split_at,
            _ => 0,
        };
        let first = (BigUint::from(1u8) << halvings).modinv(&n);
        let weights =
            std::iter::successors(first, |weight| Some(weight * &base % &n)).take(600).collect();
        Self { n, weights, values }
    }

    fn of(&self, terms: &[Term]) -> Integer {
        let value = |term: &Term| {
            let value = &self.values[usize::from(term.digit.unsigned_abs() / 2)];
            &self.weights[term.position]
                * if term.digit < 0 { &self.n - value } else { value.clone() }
        };
        words(&(terms.iter().map(value).sum::<BigUint>() % &self.n))
    }
}

#[test]
fn recodings_evaluate_back() {
    use Algorithm::*;
    let koblitz = ["sect163k1", "sect233k1", "sect239k1", "sect283k1", "sect409k1", "sect571k1"];
    let cases = koblitz.map(|name| (name, Tnaf)).into_iter().chain([
        ("sect571r1", DoubleAndAdd),
        ("sect163r1", HalveAndAdd),
        ("sect233r1", DoubleHalve),
        ("c2tnb191v3", HessianMsbFirst),
    ]);
    for (name, algorithm) in cases {
        let lab = named(name);
        let longest = match algorithm {
            Tnaf => lab.parameters().polynomial.degree() + lab.parameters().a.0[0] as usize + 3,
            _ => lab.order().bits + 1,
        };
        let scalars = seeded_scalars(&lab, 2000);
        for (window, scalars) in WINDOWS.zip(scalars.chunks(400)) {
            let plan = one_plan(&lab, algorithm, window);
            let evaluation = Evaluation::new(&lab, &plan);
            let gap = if algorithm.has_digits() { window } else { 1 };
            for k in scalars.iter().chain(&[small(0), small(1), lab.order().negate(&small(1))]) {
                let terms = lab.recode_vartime(&plan, k);
                assert_eq!(evaluation.of(&terms), *k, "{name}, {plan:?}");
                assert!(digits_of(&terms).len() <= longest);
                assert!(
                    terms
                        .iter()
                        .all(|term| term.digit % 2 != 0 && term.digit.abs() < 1 << (window - 1))
                );
                assert!(terms.windows(2).all(|pair| pair[1].position >= pair[0].position + gap));
            }
        }
    }
}

/// As in Hankerson, Menezes and Vanstone, "Guide to Elliptic Curve Cryptography", Table 3.9.
#[test]
fn digit_values_are_those_of_solinas() {
    let expected = [[1, 0], [-3, 1], [-1, 1], [1, 1], [-3, 2], [-1, 2], [1, 2], [1, -3]];
    assert_eq!(named("sect163k1").tau_digit_values(5).unwrap(), expected);
    assert_eq!(
        named("sect233k1").tau_digit_values(5).unwrap(),
        expected.map(|[beta, gamma]| [beta, -gamma])
    );
}

/// Solinas's rounding keeps the remainder's norm within 4n/7, which bounds a plain τNAF by m + a digits.
#[test]
fn partial_reduction_gives_short_expansions() {
    for (name, longest) in [("sect163k1", 164), ("sect233k1", 233)] {
        let lab = named(name);
        let plan = one_plan(&lab, Algorithm::Tnaf, 2);
        let length = |k| digits_of(&lab.recode_vartime(&plan, k)).len();
        assert_eq!(seeded_scalars(&lab, 5000).iter().map(length).max(), Some(longest));
    }
}

/// The printed algorithms drop the digit at t or at m.
#[test]
fn the_longest_recodings_agree_with_the_ladder() {
    for name in ["sect163k1", "sect163r1", "sect233k1"] {
        let lab = named(name);
        let scalars = seeded_scalars(&lab, 500);
        for plan in every_plan(&lab) {
            let top = |k: &&Integer| lab.recode_vartime(&plan, k).last().map(|term| term.position);
            let k = scalars.iter().max_by_key(top).unwrap();
            match (name, plan.algorithm) {
                ("sect163k1", Algorithm::TauInverseTau) => assert!(top(&k) >= Some(163)),
                ("sect163r1", Algorithm::HalveAndAdd) => {
                    assert_eq!(top(&k), Some(lab.order().bits))
                }
                _ => {}
            }
            let product = lab.multiply_vartime(&plan, k, &generator(&lab));
            assert_eq!(product, library_product(lab.parameters(), k), "{name}, {plan:?}");
        }
    }
}

/// If k = n + 2u ends in the digit u, the last addition is u·P + u·P.
#[test]
fn a_last_addition_of_equal_points_agrees_with_the_ladder() {
    let mut met = 0;
    for curve in Curve::all() {
        let lab = lab_on(curve.parameters());
        for plan in every_plan(&lab).iter().filter(|plan| plan.algorithm == Algorithm::DoubleAndAdd)
        {
            for digit in (1..1 << (plan.window - 1)).step_by(2) {
                let k = lab.order().negate(&small(2 * digit));
                if lab.recode_vartime(plan, &k)[0] == (Term { position: 0, digit: -(digit as i8) })
                {
                    met += 1;
                    let product = lab.multiply_vartime(plan, &k, &generator(&lab));
                    assert_eq!(
                        product,
                        library_product(lab.parameters(), &k),
                        "{curve:?}, {plan:?}"
                    );
                }
            }
        }
    }
    assert!(met > 100);
}

#[test]
fn halves_that_are_equal_or_opposite_combine() {
    let lab = named("sect233k1");
    let plan = lab.plan(&Choice::new(Algorithm::TauTau)).unwrap();
    let low_half = |k: Integer| {
        split::run_vartime(&lab, &split::prepare(&plan, &k, &generator(&lab)).unwrap()[0]).unwrap()
    };
    let (plus, minus) = (low_half(small(1000)), low_half(lab.order().negate(&small(1000))));
    assert_eq!(
        split::combine_vartime(&lab, [&plus, &plus]),
        library_product(lab.parameters(), &small(2000))
    );
    assert_eq!(split::combine_vartime(&lab, [&plus, &minus]), None);
}

#[test]
fn damaged_jobs_are_refused() {
    let lab = named("sect163k1");
    let plan = lab.plan(&Choice::new(Algorithm::TauTau)).unwrap();
    let [job, _] = split::prepare(&plan, &small(7), &generator(&lab)).unwrap();
    for index in split::JOB_BYTES - 8..split::JOB_BYTES {
        let mut damaged = job;
        damaged[index] = 255;
        assert!(split::run_vartime(&lab, &damaged).is_err());
    }
    assert_eq!(split::run_vartime(&named("sect163r2"), &job), Err(Refusal::NotKoblitz));
}
