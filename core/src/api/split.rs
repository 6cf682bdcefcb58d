//! One constant-time key agreement in two halves: [`prepare`] recodes the key into two jobs, [`run`] does
//! one, and [`combine`] joins their results. Jobs and results are secret bytes, for your own threads or cores to carry.
//! Do not store them: another release may lay them out otherwise.
//! `HelperThread` takes the same three steps, without the bytes.
//!
//! The first job validates the peer's key while the second already multiplies it. That is safe: the second
//! result is of no use without the first, which a bad key never gives.

use super::{Curve, SecretKey, SharedSecret};
use crate::curve::{Affine, POINT_WIRE_BYTES, Projective, parse_point};
use crate::engine::{Engine, Half};
use crate::error::Error;
use crate::group::Secrecy;
use crate::low::Coordinate;
use crate::scalar::Digits;
use crate::secret::wiping_stack;
use zeroize::Zeroizing;

/// Which half, the split point, the number of digits, and the length of the peer's key.
const HEADER_BYTES: usize = 4;
const LONGEST_KEY: usize = 145;
/// The header, the half's own digits, and the peer's key as it came.
pub const JOB_BYTES: usize = HEADER_BYTES + Digits::CAPACITY + LONGEST_KEY;
/// A point.
pub const RESULT_BYTES: usize = POINT_WIRE_BYTES;

/// What [`run`] takes.
pub type Job = Zeroizing<[u8; JOB_BYTES]>;
/// What [`run`] gives.
pub type JobResult = Zeroizing<[u8; RESULT_BYTES]>;

/// One half's part of the secret key.
pub(super) struct Share {
    half: Half,
    at: usize,
    digits: Digits,
}

impl Share {
    pub(super) fn both(secret: &SecretKey<'_>, at: usize) -> [Self; 2] {
        let [low, high] = secret.curve().engine().teamwork.split_digits(&secret.0.value, at);
        [Self { half: Half::Low, at, digits: low }, Self { half: Half::High, at, digits: high }]
    }

    pub(super) fn times(&self, engine: &Engine, p: &Affine<Coordinate>) -> Projective<Coordinate> {
        engine.teamwork.multiply_half(self.half, self.at, &self.digits, p)
    }
}

pub(super) fn join(curve: &Curve, [low, high]: [&Projective<Coordinate>; 2]) -> SharedSecret {
    SharedSecret::new(curve, &curve.engine().points.x_of_sum(low, high))
}

/// Checks only the form of the peer's key.
pub fn prepare(secret: &SecretKey<'_>, peer: &[u8]) -> Result<[Job; 2], Error> {
    let (parameters, engine) = (secret.curve().parameters(), secret.curve().engine());
    parse_point(parameters, peer)?;
    // Where validation takes a whole ladder, it is all that the first job has time for.
    let at = if matches!(parameters.cofactor, 2 | 4) { engine.teamwork.split_point().1 } else { 0 };
    wiping_stack(|| {
        Ok(Share::both(secret, at).each_ref().map(|Share { half, digits, .. }| {
            let (mut job, count) = (Zeroizing::new([0; JOB_BYTES]), digits.as_slice().len());
            job[..HEADER_BYTES]
                .copy_from_slice(&[*half as usize, at, count, peer.len()].map(|it| it as u8));
            digits.write_bytes(&mut job[HEADER_BYTES..]);
            job[HEADER_BYTES + count..][..peer.len()].copy_from_slice(peer);
            job
        }))
    })
}

/// Does a job that [`prepare`] made for this curve. The first job fails if the peer's key is not valid.
pub fn run(curve: &Curve, job: &[u8; JOB_BYTES]) -> Result<JobResult, Error> {
    let [half, at, count, key_length] = [0, 1, 2, 3].map(|i| usize::from(job[i]));
    let (engine, half) =
        (curve.engine(), if half == Half::Low as usize { Half::Low } else { Half::High });
    let (all, balanced) = engine.teamwork.split_point();
    if at > balanced || count != [at, all - at][half as usize] || key_length > LONGEST_KEY {
        return Err(Error::SplitPoint);
    }
    let (digits, rest) = job[HEADER_BYTES..].split_at(count);
    let (x, y) = parse_point(curve.parameters(), &rest[..key_length])?;
    let point = match half {
        Half::Low => engine.points.validate(&x, &y, Secrecy::Public)?,
        Half::High => engine.points.complete_unchecked(&x, &y),
    };
    wiping_stack(|| {
        let share = Share { half, at, digits: Digits::from_bytes(digits) };
        Ok(Zeroizing::new(share.times(engine, &point).to_wire()))
    })
}

/// The results may come in either order.
pub fn combine(curve: &Curve, results: [&[u8; RESULT_BYTES]; 2]) -> SharedSecret {
    wiping_stack(|| join(curve, results.map(Projective::from_wire).each_ref()))
}
