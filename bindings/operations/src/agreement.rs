//! Keys and key agreement.

use crate::call::{Call, Result};
use binary_curves::{Curve, PointFormat, PublicKey, Scalar, SecretKey};

/// Takes as many random bytes as a secret key has. Writes a secret key and then its public key, or nothing if the
/// draw is to be made again.
pub fn generate_key(call: &mut Call, curve: &Curve, random: &[u8], format: PointFormat) -> Result {
    let Some(secret) = SecretKey::from_random_bytes(curve, random) else { return Ok(()) };
    call.write(&secret.to_bytes())?;
    call.write(&secret.public_key().to_bytes(format))
}

pub fn public_key(call: &mut Call, curve: &Curve, secret: &[u8], format: PointFormat) -> Result {
    call.write(&SecretKey::from_bytes(curve, secret)?.public_key().to_bytes(format))
}

pub fn convert_public_key(call: &mut Call, curve: &Curve, key: &[u8], to: PointFormat) -> Result {
    call.write(&PublicKey::from_bytes(curve, key)?.to_bytes(to))
}

pub(crate) fn own_key<'c>(curve: &'c Curve, bytes: &[u8], cofactor: bool) -> Result<SecretKey<'c>> {
    let secret = SecretKey::from_bytes(curve, bytes)?;
    Ok(if cofactor { secret.times_cofactor() } else { secret })
}

pub fn compute_secret(
    call: &mut Call,
    curve: &Curve,
    own: &[u8],
    peer: &[u8],
    cofactor: bool,
) -> Result {
    let secret = own_key(curve, own, cofactor)?;
    call.write(secret.diffie_hellman(&PublicKey::from_bytes(curve, peer)?)?.as_bytes())
}

/// The whole point of an agreement, uncompressed, which is tiny-ECDH-c's secret.
pub fn shared_point(
    call: &mut Call,
    curve: &Curve,
    own: &[u8],
    peer: &[u8],
    cofactor: bool,
) -> Result {
    let secret = own_key(curve, own, cofactor)?;
    let point = PublicKey::from_bytes(curve, peer)?.to_point().multiply(secret.as_scalar())?;
    call.write(&point.to_bytes(PointFormat::Uncompressed))
}

/// a − b mod n, for big-endian integers of one length. It turns a key of tiny-ECDH-c into a secret key.
pub fn scalar_subtract(call: &mut Call, curve: &Curve, a: &[u8], b: &[u8]) -> Result {
    call.write(&Scalar::reduce(curve, a).add(&Scalar::reduce(curve, b).negate())?.to_bytes())
}
