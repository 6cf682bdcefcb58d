//! ECDSA. A message is hashed first, in pieces that fit the buffer.

use crate::call::{Call, Failure, Result, choose};
use alloc::boxed::Box;
use binary_curves::{Bytes, Curve, Hash, Hasher, PublicKey, SecretKey, Signature};

/// The index after the last of our own hashes.
const EXTERNAL_HASH: u32 = 5;

fn hash_function(index: u32) -> Result<Hash> {
    choose(&[Hash::Sha1, Hash::Sha224, Hash::Sha256, Hash::Sha384, Hash::Sha512], index)
}

/// A message that is being hashed, by one of a scheme's hashes.
pub trait Unfinished: Sized {
    fn start(hash: u32) -> Result<Self>;
    fn append(&mut self, piece: &[u8]);
    fn finish(self) -> Bytes;
}

impl Unfinished for Hasher {
    #[inline(always)]
    fn start(hash: u32) -> Result<Self> {
        Ok(Self::new(hash_function(hash)?))
    }

    #[inline(always)]
    fn append(&mut self, piece: &[u8]) {
        self.update(piece);
    }

    #[inline(always)]
    fn finish(self) -> Bytes {
        self.finalize()
    }
}

/// Fields: a piece of the message. Writes the digest after the last piece.
pub fn digest<H: Unfinished>(
    call: &mut Call,
    unfinished: &mut Option<Box<H>>,
    hash: u32,
    is_first: u32,
    is_last: u32,
) -> Result {
    let mut hasher = match unfinished.take() {
        _ if is_first != 0 => Box::new(H::start(hash)?),
        unfinished => unfinished.ok_or(Failure::MALFORMED_CALL)?,
    };
    hasher.append(call.field()?);
    if is_last != 0 {
        return call.write(&hasher.finish());
    }
    *unfinished = Some(hasher);
    Ok(())
}

/// Fields: the secret key, the digest and the extra entropy.
pub fn sign(call: &mut Call, curve: &Curve, hash: u32, format: u32, low_s: u32) -> Result {
    let secret = SecretKey::from_bytes(curve, call.field()?)?;
    let (digest, entropy) = (call.field()?, call.field()?);
    let signature = match hash {
        EXTERNAL_HASH => secret.sign_external(digest, entropy),
        _ => secret.sign_prehashed(hash_function(hash)?, digest, entropy),
    }?;
    write(call, &if low_s == 0 { signature } else { signature.to_low_s() }, format)
}

/// Fields: the public key, a digest from any hash, and the signature. Writes 1 or 0.
pub fn verify(call: &mut Call, curve: &Curve, format: u32, low_s: u32) -> Result {
    let public = PublicKey::from_bytes(curve, call.field()?)?;
    verify_by(call, curve, format, low_s, &|digest, it| public.verify_external(digest, it).is_ok())
}

/// All of `verify` after the key.
pub(crate) fn verify_by(
    call: &mut Call,
    curve: &Curve,
    format: u32,
    low_s: u32,
    is_signature_of: &dyn Fn(&[u8], &Signature) -> bool,
) -> Result {
    let digest = call.field()?;
    let is_valid = read(call, curve, format).is_ok_and(|signature| {
        (low_s == 0 || signature.is_low_s()) && is_signature_of(digest, &signature)
    });
    call.write(&[is_valid.into()])
}

/// Fields: the signature.
pub fn convert_signature(call: &mut Call, curve: &Curve, from: u32, to: u32) -> Result {
    let signature = read(call, curve, from)?;
    write(call, &signature, to)
}

fn read<'c>(call: &mut Call, curve: &'c Curve, format: u32) -> Result<Signature<'c>> {
    let readers = [Signature::from_compact, Signature::from_der, Signature::from_field_width];
    Ok(choose(&readers, format)?(curve, call.field()?)?)
}

fn write(call: &mut Call, signature: &Signature, format: u32) -> Result {
    let writers = [Signature::to_compact, Signature::to_der, Signature::to_field_width];
    call.write(&choose(&writers, format)?(signature))
}
