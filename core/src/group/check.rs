//! Checks on a curve that someone else chose, after SEC 1 §3.1.2.2.1.

use super::{Group, Validation};
use crate::backend::{Backend, RuntimeField};
use crate::error::{Error, require};
use crate::field::Invert;
use crate::low::{Element, Field, Words};
use crate::params::Parameters;
use crate::scalar::{Order, to_uint};
use crypto_bigint::{U576, U640, U1536};
use crypto_primes::Flavor;

/// Embedding degrees up to this would let a pairing move the logarithm into a small field.
const MOV_BOUND: usize = 100;

/// Pollard's rho breaks a curve with so short an order in minutes, whatever its embedding field.
const TOY_ORDER_BITS: usize = 64;

/// Names the first condition that fails.
pub fn check_parameters(parameters: &Parameters) -> Result<(), Error> {
    let Parameters { polynomial, gx, n, cofactor, .. } = parameters;
    let (m, group) = (polynomial.degree(), checked_group(parameters)?);
    require(group.contains(&group.generator).to_bool(), Error::CurveGenerator)?;
    require(
        *gx != Words::ZERO && group.has_order_n(&group.generator.x).to_bool(),
        Error::CurveGeneratorOrder,
    )?;

    // With n > 4√q, only one multiple of n lies within 2√q of q + 1, so the cofactor is the true one.
    let (q, n): (U1536, U1536) = (U1536::ONE.shl_vartime(m as u32), to_uint(n));
    require(n.wrapping_square() > q.shl_vartime(4), Error::CurveOrderTooSmall)?;
    let trace =
        q.wrapping_add(&U1536::ONE).wrapping_sub(&n.wrapping_mul(&U1536::from_u64(*cofactor)));
    require(trace.wrapping_square() <= q.shl_vartime(2), Error::CurveHasseBound)?;

    require(meets_mov_condition(&group.order, m), Error::CurveEmbeddingDegree)
}

/// Whether 2^B ≠ 1 mod n for every B up to 100·m. A pairing lands in the least field GF(2^B) that has an element
/// of order n, and that need not contain GF(2^m).
///
/// A toy curve is held to multiples of m alone: with n below 100·m, none could pass, as 2^(n − 1) = 1.
pub fn meets_mov_condition(order: &Order, m: usize) -> bool {
    let step = if order.bits <= TOY_ORDER_BITS { m } else { 1 };
    let mut power = Words::ONE;
    (1..=MOV_BOUND * m).all(|exponent| {
        power = order.add(&power, &power);
        power != Words::ONE || exponent % step != 0
    })
}

/// Completes parameters with a generator in any point format. They must still pass [`check_parameters`].
#[cfg(any(feature = "key-files", feature = "internals"))]
pub fn with_generator(parameters: &Parameters, generator: &[u8]) -> Result<Parameters, Error> {
    use crate::curve::{Ordinate, parse_point};
    let (gx, y) = parse_point(parameters, generator).map_err(|_| Error::CurveGenerator)?;
    if let Ordinate::Full(gy) = y {
        return Ok(Parameters { gx, gy, ..*parameters });
    }
    let group = checked_group(parameters)?;
    match group.validate(&gx, &y, super::Secrecy::Public) {
        Ok(point) => Ok(Parameters { gx, gy: group.field.words(&point.y), ..*parameters }),
        Err(Error::PublicKeyOutsideSubgroup) => Err(Error::CurveGeneratorOrder),
        Err(_) => Err(Error::CurveGenerator),
    }
}

/// Checks what arithmetic on the curve depends on.
fn checked_group(parameters: &Parameters) -> Result<Group<RuntimeField>, Error> {
    let Parameters { polynomial, a, b, gx, gy, n, .. } = parameters;
    let m = polynomial.degree();
    let field = RuntimeField::new(polynomial, Backend::fastest());
    require(is_irreducible(&field), Error::CurveReducible)?;
    require(
        [a, b, gx, gy].iter().all(|value| value.bit_length_vartime() <= m),
        Error::CurveCoefficient,
    )?;
    require(*b != Words::ZERO, Error::CurveSingular)?;

    // Every such curve has an even number of points, so n is below 2^m if the rest holds.
    require(parameters.order_bits() <= 576, Error::CurveHasseBound)?;
    let is_prime = crypto_primes::is_prime(Flavor::Any, &to_uint::<{ U576::LIMBS }>(n));
    require(n.bit(0) == 1 && is_prime, Error::CurveOrderNotPrime)?;
    Ok(Group::new(field, parameters, Order::new::<{ U640::LIMBS }>(parameters)))
}

/// Rabin's test: x^(2^m) = x, and x^(2^d) − x is a unit for every proper divisor d of m. Once the first holds,
/// the ring is a product of subfields of GF(2^m), where `invert` does invert the units.
fn is_irreducible(ring: &RuntimeField) -> bool {
    let (m, x) = (ring.degree(), Element::from_words(&Words::ZERO.with_bit(1)));
    let difference = |d: usize| ring.square_times(&x, d) + x;
    let is_unit = |u| ring.words(&ring.mul(&u, &ring.invert(&u))) == Words::ONE;
    ring.is_zero(&difference(m)).to_bool()
        && (1..m).filter(|d| m % d == 0).map(difference).all(is_unit)
}
