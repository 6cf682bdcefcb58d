//! Small, slow and obvious arithmetic that everything else is tested against.

use binary_curves::internals::curve::Affine;
use binary_curves::internals::low::{Kind, Polynomial};
use binary_curves::internals::{Coordinate, Integer, Parameters, Words};
use binary_curves::rand_core::{Rng, SeedableRng};
use num_bigint::BigUint;
use rand_xoshiro::Xoshiro256PlusPlus;

pub type Seeded = Xoshiro256PlusPlus;

pub fn seeded(seed: u64) -> Seeded {
    Seeded::seed_from_u64(seed)
}

pub fn small<K: Kind>(value: u64) -> Words<K> {
    Words::from_be_bytes(&value.to_be_bytes())
}

/// A secret key's bytes, padded.
pub fn key_bytes(value: u64) -> [u8; Integer::BYTES] {
    Integer::to_be_bytes(small(value))
}

pub fn big(words: &Integer) -> BigUint {
    BigUint::from_bytes_be(&words.to_be_bytes())
}

pub fn words(value: &BigUint) -> Integer {
    Words::from_be_bytes(&value.to_bytes_be())
}

pub fn from_bits<K: Kind>(bits: usize, mut is_set: impl FnMut(usize) -> bool) -> Words<K> {
    (0..bits).filter(|&bit| is_set(bit)).fold(Words::ZERO, Words::with_bit)
}

pub fn random_bits<K: Kind>(rng: &mut Seeded, bits: usize) -> Words<K> {
    from_bits(bits, |_| rng.next_u32() & 1 == 1)
}

/// Zero, all ones, stripes, and single bits at the edges of words, then `random` more.
pub fn edge_and_random<K: Kind>(rng: &mut Seeded, bits: usize, random: usize) -> Vec<Words<K>> {
    let mut values =
        vec![Words::ZERO, from_bits(bits, |_| true), from_bits(bits, |bit| bit % 2 == 0)];
    values.push(from_bits(bits, |bit| bit % 2 == 1));
    values
        .extend([0, 1, 63, 64, 127, 128, bits - 1].map(|edge| from_bits(bits, |bit| bit == edge)));
    values.extend((0..random).map(|_| random_bits(rng, bits)));
    values
}

/// GF(2^m), a bit at a time.
#[derive(Clone, Copy)]
pub struct ReferenceField(pub Polynomial);

impl ReferenceField {
    pub fn mul(&self, a: &Coordinate, b: &Coordinate) -> Coordinate {
        let m = self.0.degree();
        (0..m).rev().fold(Words::ZERO, |sum, bit| {
            let mut sum = Words::new(std::array::from_fn(|i| {
                sum.0[i] << 1 | if i > 0 { sum.0[i - 1] >> 63 } else { 0 }
            }));
            if sum.bit(m) == 1 {
                sum = sum ^ *self.0.bits();
            }
            if b.bit(bit) == 1 { sum ^ *a } else { sum }
        })
    }

    pub fn square(&self, a: &Coordinate) -> Coordinate {
        self.mul(a, a)
    }

    /// a, a², a⁴, …, a^(2^(m−1)).
    pub fn conjugates(&self, a: &Coordinate) -> Vec<Coordinate> {
        std::iter::successors(Some(*a), |a| Some(self.square(a))).take(self.0.degree()).collect()
    }

    pub fn divide(&self, a: &Coordinate, b: &Coordinate) -> Coordinate {
        self.conjugates(b)[1..].iter().fold(*a, |product, power| self.mul(&product, power))
    }
}

/// `None` is the neutral.
pub type ReferencePoint = Option<Affine<Coordinate>>;

/// The textbook affine law.
pub fn add(curve: &Parameters, p: ReferencePoint, q: ReferencePoint) -> ReferencePoint {
    let (Some(p), Some(q)) = (p, q) else { return p.or(q) };
    let field = ReferenceField(curve.polynomial);
    let slope = match p.x == q.x {
        true if p.y ^ q.y == p.x => return None,
        true => p.x ^ field.divide(&p.y, &p.x),
        false => field.divide(&(p.y ^ q.y), &(p.x ^ q.x)),
    };
    let x = field.square(&slope) ^ slope ^ p.x ^ q.x ^ curve.a;
    Some(Affine { x, y: field.mul(&slope, &(p.x ^ x)) ^ x ^ p.y })
}

/// A curve small enough to list.
pub struct TinyCurve {
    pub parameters: Parameters,
    /// Every point but the neutral.
    pub points: Vec<Affine<Coordinate>>,
    /// k·G for k from 0 to n − 1.
    pub multiples: Vec<ReferencePoint>,
}

impl TinyCurve {
    /// Counts the points, and takes the subgroup of the largest prime order.
    pub fn new(exponents: &[usize], a: u64, b: u64) -> Self {
        let polynomial = Polynomial::from_exponents(exponents);
        let (field, a, b) = (ReferenceField(polynomial), small(a), small(b));
        let elements = || (0..1 << polynomial.degree()).map(small);
        // y = x·z, where z² + z = x + a + b/x².
        let roots: std::collections::HashMap<u64, Coordinate> =
            elements().map(|z| ((field.square(&z) ^ z).0[0], z)).collect();
        let mut points = vec![Affine { x: Words::ZERO, y: *field.conjugates(&b).last().unwrap() }];
        for x in elements().skip(1) {
            if let Some(z) = roots.get(&(x ^ a ^ field.divide(&b, &field.square(&x))).0[0]) {
                let y = field.mul(&x, z);
                points.extend([Affine { x, y }, Affine { x, y: y ^ x }]);
            }
        }
        let count = points.len() as u64 + 1;
        let n = (2..count)
            .rev()
            .find(|&n| count.is_multiple_of(n) && (2..n).all(|d| n % d != 0))
            .unwrap();
        let mut parameters =
            Parameters { polynomial, a, b, gx: a, gy: a, n: small(n), cofactor: count / n };
        let times_cofactor = |p: &Affine<Coordinate>| {
            (0..count / n).fold(None, |sum, _| add(&parameters, sum, Some(*p)))
        };
        let generator = points.iter().find_map(times_cofactor).unwrap();
        (parameters.gx, parameters.gy) = (generator.x, generator.y);
        let next = |p: &ReferencePoint| Some(add(&parameters, *p, Some(generator)));
        let multiples = std::iter::successors(Some(None), next).take(n as usize).collect();
        Self { parameters, points, multiples }
    }
}

/// Both kinds of Koblitz curve; then cofactors 2, 4, 6, 8 and 12 with general a and b; then 2 and 4 with even m.
pub fn tiny_curves() -> &'static [TinyCurve] {
    static CURVES: std::sync::LazyLock<Vec<TinyCurve>> = std::sync::LazyLock::new(|| {
        let koblitz = [TinyCurve::new(&[11, 2, 0], 1, 1), TinyCurve::new(&[13, 4, 3, 1, 0], 0, 1)];
        let odd = [(37, 2), (38, 15), (37, 9), (38, 52), (38, 9)]
            .map(|(a, b)| TinyCurve::new(&[9, 1, 0], a, b));
        let even = [(37, 2), (90, 32)].map(|(a, b)| TinyCurve::new(&[8, 4, 3, 1, 0], a, b));
        koblitz.into_iter().chain(odd).chain(even).collect()
    });
    &CURVES
}
