//! One constant-time key agreement in two halves: [`prepare`] recodes the key into two jobs, [`run`] does
//! one, and [`combine`] joins their results. Jobs and results are secret bytes, which workers carry.
//!
//! The first job validates the peer's key while the second already multiplies it. That is safe: the second
//! result is of no use without the first, which a bad key never gives.

use crate::api::{Curve, SecretKey};
use crate::curve::{POINT_WIRE_BYTES, Projective, Secrecy, parse_point};
use crate::ecdh::SharedSecret;
use crate::engine::Half;
use crate::error::Error;
use crate::scalar::Digits;
use crate::secret::wiping_stack;
use zeroize::Zeroizing;

/// Which half, the split point, the number of digits, and the length of the peer's key.
const HEADER_BYTES: usize = 4;
const LONGEST_KEY: usize = 145;
/// The header, the half's own digits, and the peer's key as it came.
pub const JOB_BYTES: usize = HEADER_BYTES + Digits::CAPACITY + LONGEST_KEY;
pub const RESULT_BYTES: usize = POINT_WIRE_BYTES;

pub type Job = Zeroizing<[u8; JOB_BYTES]>;
pub type JobResult = Zeroizing<[u8; RESULT_BYTES]>;

/// Checks only the form of the peer's key. Fails with [`Error::NoSplit`] if the curve has no split.
pub fn prepare(secret: &SecretKey<'_>, peer: &[u8]) -> Result<[Job; 2], Error> {
    let (parameters, engine) = (secret.curve().parameters(), secret.curve().engine());
    let (_, balanced) = engine.split_point().ok_or(Error::NoSplit)?;
    parse_point(parameters, peer)?;
    // Where validation takes a whole ladder, it is all that the first job has time for.
    let at = if matches!(parameters.cofactor, 2 | 4) { balanced } else { 1 };
    wiping_stack(|| {
        let [low, high] = &engine.split_digits(&secret.0.value, at);
        Ok([(Half::Low, low), (Half::High, high)].map(|(half, digits)| {
            let (mut job, count) = (Zeroizing::new([0; JOB_BYTES]), digits.as_slice().len());
            job[..HEADER_BYTES]
                .copy_from_slice(&[half as usize, at, count, peer.len()].map(|it| it as u8));
            digits.write_bytes(&mut job[HEADER_BYTES..]);
            job[HEADER_BYTES + count..][..peer.len()].copy_from_slice(peer);
            job
        }))
    })
}

/// Does a job that [`prepare`] made for this curve. The first job fails if the peer's key is not valid.
pub fn run(curve: &Curve, job: &[u8; JOB_BYTES]) -> Result<JobResult, Error> {
    let [half, at, count, key_length] = [0, 1, 2, 3].map(|i| usize::from(job[i]));
    let (all, _) = curve.engine().split_point().ok_or(Error::NoSplit)?;
    if !(1..all).contains(&at) || !(1..all).contains(&count) || key_length > LONGEST_KEY {
        return Err(Error::SplitPoint);
    }
    let (digits, rest) = job[HEADER_BYTES..].split_at(count);
    let (engine, (x, y)) = (curve.engine(), parse_point(curve.parameters(), &rest[..key_length])?);
    let (half, point) = if half == Half::Low as usize {
        (Half::Low, engine.validate(&x, &y, Secrecy::Public)?)
    } else {
        (Half::High, engine.complete_unchecked(&x, &y))
    };
    wiping_stack(|| {
        let product = engine.multiply_half(half, at, &Digits::from_bytes(digits), &point);
        Ok(Zeroizing::new(product.to_wire()))
    })
}

/// The results may come in either order.
pub fn combine(curve: &Curve, results: [&[u8; RESULT_BYTES]; 2]) -> SharedSecret {
    wiping_stack(|| {
        let [low, high] = &results.map(Projective::from_wire);
        SharedSecret::new(curve, &curve.engine().x_of_sum(low, high))
    })
}
