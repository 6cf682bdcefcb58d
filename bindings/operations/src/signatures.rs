//! ECDSA. A short message may come in its digest's place, which saves a call and its wiping.

use crate::call::{Call, Result, serve};
use crate::digests::digest;
use crate::options::SignatureFormat;
use binary_curves::{Bytes, Curve, Hash, PublicKey, SecretKey, Signature};

/// With no `hash`, the digest may be from any.
pub fn sign(
    call: &mut Call,
    curve: &Curve,
    secret: &[u8],
    digest: &[u8],
    entropy: &[u8],
    hash: Option<Hash>,
    format: SignatureFormat,
    low_s: bool,
    is_message: bool,
) -> Result {
    let room = &mut [0; 64];
    let digest = digest_of(digest, hash.filter(|_| is_message), room);
    let secret = SecretKey::from_bytes(curve, secret)?;
    let signature = match hash {
        Some(hash) => secret.sign_prehashed(hash, digest, entropy),
        None => secret.sign_external(digest, entropy),
    }?;
    call.write(&format.write(&if low_s { signature.to_low_s() } else { signature }))
}

/// Writes 1 or 0.
pub fn verify(
    call: &mut Call,
    curve: &Curve,
    key: &[u8],
    digest: &[u8],
    signature: &[u8],
    hash_first: Option<Hash>,
    format: SignatureFormat,
    low_s: bool,
) -> Result {
    let room = &mut [0; 64];
    let digest = digest_of(digest, hash_first, room);
    let key = PublicKey::from_bytes(curve, key)?;
    let candidate = format.candidate(curve, signature, low_s);
    call.write(&[candidate.is_some_and(|it| key.verify_external(digest, &it).is_ok()).into()])
}

/// The field, or with a hash its digest. By the operation that hashes, as `Hash::digest` would link a second copy.
#[inline(never)]
pub(crate) fn digest_of<'a>(
    field: &'a [u8],
    hash: Option<Hash>,
    room: &'a mut [u8; 64],
) -> &'a [u8] {
    let Some(hash) = hash else { return field };
    let length = serve(room, 0, |call| digest(call, &[], field, hash, true));
    &room[..length as usize]
}

pub fn convert_signature(
    call: &mut Call,
    curve: &Curve,
    signature: &[u8],
    from: SignatureFormat,
    to: SignatureFormat,
) -> Result {
    call.write(&to.write(&from.read(curve, signature)?))
}

impl SignatureFormat {
    fn read<'c>(self, curve: &'c Curve, bytes: &[u8]) -> Result<Signature<'c>> {
        Ok(match self {
            Self::Compact => Signature::from_compact(curve, bytes),
            Self::Der => Signature::from_der(curve, bytes),
            Self::FieldWidth => Signature::from_field_width(curve, bytes),
        }?)
    }

    /// A signature that is worth verifying.
    pub(crate) fn candidate<'c>(
        self,
        curve: &'c Curve,
        bytes: &[u8],
        low_s: bool,
    ) -> Option<Signature<'c>> {
        self.read(curve, bytes).ok().filter(|signature| !low_s || signature.is_low_s())
    }

    fn write(self, signature: &Signature) -> Bytes {
        match self {
            Self::Compact => signature.to_compact(),
            Self::Der => signature.to_der(),
            Self::FieldWidth => signature.to_field_width(),
        }
    }
}
