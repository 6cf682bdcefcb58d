//! What only workers need: key agreement in batches and in halves.

use crate::agreement::own_key;
use crate::call::{Call, Result};
use alloc::vec::Vec;
use binary_curves::internals::split::{self, JOB_BYTES, RESULT_BYTES};
use binary_curves::{Curve, PublicKey, diffie_hellman_batch};

/// For each pair of a secret key and a public key, writes the secret as a field, or in place of its length −1 − the
/// number of the failure.
pub fn compute_secrets(call: &mut Call, curve: &Curve, cofactor: bool) -> Result {
    let read = |own, peer| -> Result<_> {
        Ok((own_key(curve, own, cofactor)?, PublicKey::from_bytes(curve, peer)?))
    };
    let mut pairs = Vec::new();
    while call.has_field() {
        pairs.push(read(call.field()?, call.field()?));
    }
    let valid: Vec<_> = pairs.iter().flatten().map(|(secret, public)| (secret, public)).collect();
    let secrets = diffie_hellman_batch(&valid)?;
    let mut secrets = secrets.iter();
    for pair in &pairs {
        if let Err(failure) = pair {
            call.write(&(-1 - i32::from(failure.0)).to_le_bytes())?;
        } else if let Some(secret) = secrets.next() {
            call.write_field(secret.as_bytes())?;
        }
    }
    Ok(())
}

/// Writes two jobs as fields.
pub fn split_prepare(
    call: &mut Call,
    curve: &Curve,
    own: &[u8],
    peer: &[u8],
    cofactor: bool,
) -> Result {
    let jobs = split::prepare(&own_key(curve, own, cofactor)?, peer)?;
    jobs.iter().try_for_each(|job| call.write_field(&**job))
}

/// The first of the two jobs validates the public key.
pub fn split_run(call: &mut Call, curve: &Curve, job: &[u8; JOB_BYTES]) -> Result {
    call.write(&*split::run(curve, job)?)
}

type Half = [u8; RESULT_BYTES];

pub fn split_combine(call: &mut Call, curve: &Curve, first: &Half, second: &Half) -> Result {
    call.write(split::combine(curve, [first, second]).as_bytes())
}
