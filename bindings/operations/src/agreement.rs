//! Keys and key agreement: whole, in batches and in halves.

use crate::call::{Call, Result, choose};
use alloc::vec::Vec;
use binary_curves::internals::split;
use binary_curves::{Curve, PointFormat, PublicKey, SecretKey, diffie_hellman_batch};

pub fn point_format(index: u32) -> Result<PointFormat> {
    choose(&[PointFormat::Uncompressed, PointFormat::Compressed, PointFormat::Hybrid], index)
}

/// Does the set-up that the curve's first call would.
pub fn prepare_curve(_: &mut Call, curve: &Curve) -> Result {
    curve.engine();
    Ok(())
}

/// Fields: as many random bytes as a secret key has. Writes a secret key and then its public key, or
/// nothing if the draw is to be made again.
pub fn generate_key(call: &mut Call, curve: &Curve, format: u32) -> Result {
    let Some(secret) = SecretKey::from_random_bytes(curve, call.field()?) else { return Ok(()) };
    call.write(&secret.to_bytes())?;
    call.write(&secret.public_key().to_bytes(point_format(format)?))
}

/// Fields: the secret key.
pub fn public_key(call: &mut Call, curve: &Curve, format: u32) -> Result {
    let secret = SecretKey::from_bytes(curve, call.field()?)?;
    call.write(&secret.public_key().to_bytes(point_format(format)?))
}

/// Fields: the public key.
pub fn convert_public_key(call: &mut Call, curve: &Curve, format: u32) -> Result {
    let public = PublicKey::from_bytes(curve, call.field()?)?;
    call.write(&public.to_bytes(point_format(format)?))
}

/// Reads two fields, a secret key and a public key, even if the first is refused.
fn read_pair<'c>(
    call: &mut Call,
    curve: &'c Curve,
    cofactor: u32,
) -> Result<(SecretKey<'c>, PublicKey<'c>)> {
    let (secret, public) = (call.field()?, call.field()?);
    Ok((agreement_key(curve, secret, cofactor)?, PublicKey::from_bytes(curve, public)?))
}

pub(crate) fn agreement_key<'c>(
    curve: &'c Curve,
    bytes: &[u8],
    cofactor: u32,
) -> Result<SecretKey<'c>> {
    let secret = SecretKey::from_bytes(curve, bytes)?;
    Ok(if cofactor == 0 { secret } else { secret.times_cofactor() })
}

/// Fields: a pair of keys.
pub fn compute_secret(call: &mut Call, curve: &Curve, cofactor: u32) -> Result {
    let (secret, public) = read_pair(call, curve, cofactor)?;
    call.write(secret.diffie_hellman(&public)?.as_bytes())
}

/// Fields: any number of pairs. For each, writes 0 and the secret, or 1 and the number of the failure.
pub fn compute_secrets(call: &mut Call, curve: &Curve, cofactor: u32) -> Result {
    let mut pairs = Vec::new();
    while call.has_field() {
        pairs.push(read_pair(call, curve, cofactor));
    }
    let valid: Vec<_> = pairs.iter().flatten().map(|(secret, public)| (secret, public)).collect();
    let secrets = diffie_hellman_batch(&valid)?;
    let mut secrets = secrets.iter();
    for pair in &pairs {
        if let Err(failure) = pair {
            call.write(&[1, failure.0 as u8])?;
        } else if let Some(secret) = secrets.next() {
            call.write(&[0])?;
            call.write(secret.as_bytes())?;
        }
    }
    Ok(())
}

/// Fields: a pair of keys. Writes two jobs as fields.
pub fn split_prepare(call: &mut Call, curve: &Curve, cofactor: u32) -> Result {
    let secret = agreement_key(curve, call.field()?, cofactor)?;
    split::prepare(&secret, call.field()?)?.iter().try_for_each(|job| call.write_field(&**job))
}

/// Fields: a job. The first of the two validates the public key.
pub fn split_run(call: &mut Call, curve: &Curve) -> Result {
    let result = split::run(curve, call.array()?)?;
    call.write(&*result)
}

/// Fields: the results of both jobs.
pub fn split_combine(call: &mut Call, curve: &Curve) -> Result {
    let secret = split::combine(curve, [call.array()?, call.array()?]);
    call.write(secret.as_bytes())
}
