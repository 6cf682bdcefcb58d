//! DSTU 4145. Public keys are SEC 1 points, but where the standard's compressed form is named.

use crate::call::{Call, Failure, Result};
use binary_curves::dstu4145::{Hash, KeyFile, PublicKey, SecretKey, Signature};
use binary_curves::{Curve, Error, PointFormat};

fn write_public_key(call: &mut Call, key: &PublicKey) -> Result {
    call.write(&key.to_bytes(PointFormat::Uncompressed))
}

/// As `agreement::generate_key`.
pub fn dstu_generate_key(call: &mut Call, curve: &Curve, random: &[u8]) -> Result {
    let Some(secret) = SecretKey::from_random_bytes(curve, random) else { return Ok(()) };
    call.write(&secret.to_bytes())?;
    write_public_key(call, &secret.public_key())
}

pub fn dstu_public_key(call: &mut Call, curve: &Curve, key: &[u8]) -> Result {
    let secret = SecretKey::from_bytes(curve, key)?;
    write_public_key(call, &secret.public_key())
}

pub fn dstu_compress(call: &mut Call, curve: &Curve, key: &[u8]) -> Result {
    let public = PublicKey::from_bytes(curve, key)?;
    call.write(&public.to_compressed()?)
}

pub fn dstu_decompress(call: &mut Call, curve: &Curve, key: &[u8]) -> Result {
    let public = PublicKey::from_compressed(curve, key)?;
    write_public_key(call, &public)
}

pub fn dstu_sign(
    call: &mut Call,
    curve: &Curve,
    key: &[u8],
    digest: &[u8],
    entropy: &[u8],
    hash: Hash,
) -> Result {
    let secret = SecretKey::from_bytes(curve, key)?;
    let signature = secret.sign_prehashed(hash, digest, entropy)?;
    call.write(&signature.to_bytes())
}

/// Writes 1 or 0.
pub fn dstu_verify(
    call: &mut Call,
    curve: &Curve,
    key: &[u8],
    digest: &[u8],
    signature: &[u8],
    hash: Hash,
) -> Result {
    let public = PublicKey::from_bytes(curve, key)?;
    let verdict = Signature::from_bytes(curve, signature)
        .and_then(|signature| public.verify_prehashed(hash, digest, &signature));
    call.write(&[verdict.is_ok().into()])
}

/// Writes as fields its curve's parameters, its public key, the curve's name, and any secret key.
pub fn dstu_read_key_file(call: &mut Call, file: &[u8], allow_custom: bool) -> Result {
    let parse = if allow_custom { KeyFile::parse_with_custom_curve } else { KeyFile::parse };
    let file = parse(file)?;
    call.write_field(&file.curve().parameters().to_wire())?;
    call.write_field(&file.public_key().to_bytes(PointFormat::Uncompressed))?;
    call.write_field(file.curve().name().as_bytes())?;
    file.secret_key().map_or(Ok(()), |secret| call.write_field(&secret.to_bytes()))
}

/// Writes 1 or 0.
pub fn dstu_verify_certificate(call: &mut Call, curve: &Curve, key: &[u8], file: &[u8]) -> Result {
    let issuer = PublicKey::from_bytes(curve, key)?;
    match issuer.verify_certificate_signature(file) {
        Err(Error::SignatureMismatch) => call.write(&[0]),
        verdict => verdict.map_err(Failure::from).and_then(|()| call.write(&[1])),
    }
}
