//! DSTU 4145. Public keys are SEC 1 points, but where the standard's compressed form is named.

use crate::call::{Call, Failure, Result, choose};
use crate::signatures::Unfinished;
use binary_curves::dstu4145::{Hash, Hasher, KeyFile, PublicKey, SecretKey, Signature};
use binary_curves::{Bytes, Curve, Error, PointFormat};

fn hash_function(index: u32) -> Result<Hash> {
    choose(&[Hash::Gost34311, Hash::Kupyna256, Hash::Kupyna384, Hash::Kupyna512], index)
}

impl Unfinished for Hasher {
    fn start(hash: u32) -> Result<Self> {
        Ok(Self::new(hash_function(hash)?))
    }

    fn append(&mut self, piece: &[u8]) {
        self.update(piece);
    }

    fn finish(self) -> Bytes {
        self.finalize()
    }
}

fn write_public_key(call: &mut Call, key: &PublicKey) -> Result {
    call.write(&key.to_bytes(PointFormat::Uncompressed))
}

/// As `agreement::generate_key`.
pub fn dstu_generate_key(call: &mut Call, curve: &Curve) -> Result {
    let Some(secret) = SecretKey::from_random_bytes(curve, call.field()?) else { return Ok(()) };
    call.write(&secret.to_bytes())?;
    write_public_key(call, &secret.public_key())
}

/// Fields: the secret key.
pub fn dstu_public_key(call: &mut Call, curve: &Curve) -> Result {
    let secret = SecretKey::from_bytes(curve, call.field()?)?;
    write_public_key(call, &secret.public_key())
}

/// Fields: the public key. Writes its compressed form.
pub fn dstu_compress(call: &mut Call, curve: &Curve) -> Result {
    let public = PublicKey::from_bytes(curve, call.field()?)?;
    call.write(&public.to_compressed()?)
}

/// Fields: the compressed form of a public key.
pub fn dstu_decompress(call: &mut Call, curve: &Curve) -> Result {
    let public = PublicKey::from_compressed(curve, call.field()?)?;
    write_public_key(call, &public)
}

/// Fields: the secret key, the digest and the extra entropy.
pub fn dstu_sign(call: &mut Call, curve: &Curve, hash: u32) -> Result {
    let secret = SecretKey::from_bytes(curve, call.field()?)?;
    let signature = secret.sign_prehashed(hash_function(hash)?, call.field()?, call.field()?)?;
    call.write(&signature.to_bytes())
}

/// Fields: the public key, the digest and the signature. Writes 1 or 0.
pub fn dstu_verify(call: &mut Call, curve: &Curve, hash: u32) -> Result {
    let public = PublicKey::from_bytes(curve, call.field()?)?;
    let (hash, digest) = (hash_function(hash)?, call.field()?);
    let verdict = Signature::from_bytes(curve, call.field()?)
        .and_then(|signature| public.verify_prehashed(hash, digest, &signature));
    call.write(&[verdict.is_ok().into()])
}

/// Fields: a file. Writes as fields its curve's parameters, its public key, the curve's name, and any secret key.
pub fn dstu_read_key_file(call: &mut Call, allow_custom: u32) -> Result {
    let parse = if allow_custom == 0 { KeyFile::parse } else { KeyFile::parse_with_custom_curve };
    let file = parse(call.field()?)?;
    call.write_field(&file.curve().parameters().to_wire())?;
    call.write_field(&file.public_key().to_bytes(PointFormat::Uncompressed))?;
    call.write_field(file.curve().name().as_bytes())?;
    file.secret_key().map_or(Ok(()), |secret| call.write_field(&secret.to_bytes()))
}

/// Fields: the issuer's public key, and the file of a certificate. Writes 1 or 0.
pub fn dstu_verify_certificate(call: &mut Call, curve: &Curve) -> Result {
    let issuer = PublicKey::from_bytes(curve, call.field()?)?;
    match issuer.verify_certificate_signature(call.field()?) {
        Err(Error::SignatureMismatch) => call.write(&[0]),
        verdict => verdict.map_err(Failure::from).and_then(|()| call.write(&[1])),
    }
}
