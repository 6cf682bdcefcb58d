//! DSTU 4145. Public keys are SEC 1 points, but where the standard's compressed form is named.

use crate::call::{Call, Result};
use crate::definition::Wire;
use binary_curves::dstu4145::internals::with_compressed_generator;
use binary_curves::dstu4145::{Hash, PublicKey, SecretKey, Signature};
use binary_curves::internals::Parameters;
use binary_curves::{Curve, PointFormat};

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
    is_message: bool,
) -> Result {
    let hashed = is_message.then(|| hash.digest(digest));
    let digest = hashed.as_deref().unwrap_or(digest);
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
    is_message: bool,
) -> Result {
    let hashed = is_message.then(|| hash.digest(digest));
    let digest = hashed.as_deref().unwrap_or(digest);
    let public = PublicKey::from_bytes(curve, key)?;
    let verdict = Signature::from_bytes(curve, signature)
        .and_then(|signature| public.verify_prehashed(hash, digest, &signature));
    call.write(&[verdict.is_ok().into()])
}

/// As `definition::complete_curve`, for the generator of a file.
pub fn dstu_complete_curve(call: &mut Call, parameters: &Wire, generator: &[u8]) -> Result {
    call.write(
        &with_compressed_generator(&Parameters::from_wire(parameters)?, generator)?.to_wire(),
    )
}
