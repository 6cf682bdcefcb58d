//! Prepared public keys. As with curves, JavaScript holds no handles: each call carries the key's bytes.

use crate::agreement::own_key;
use crate::call::{Call, Result};
use crate::options::{Hash, SignatureFormat};
use crate::recent::OnCurve;
use crate::signatures::digest_of;

pub fn prepare_public_key(_: &mut Call, on: &mut OnCurve, key: &[u8]) -> Result {
    on.tables.find(on.curve, key, true).map(drop)
}

pub fn compute_secret_prepared(
    call: &mut Call,
    on: &mut OnCurve,
    own: &[u8],
    peer: &[u8],
    cofactor: bool,
) -> Result {
    let secret = own_key(on.curve, own, cofactor)?;
    call.write(secret.diffie_hellman_prepared(&on.tables.find(on.curve, peer, false)?)?.as_bytes())
}

/// Writes 1 or 0.
pub fn verify_prepared(
    call: &mut Call,
    on: &mut OnCurve,
    key: &[u8],
    digest: &[u8],
    signature: &[u8],
    hash_first: Option<Hash>,
    format: SignatureFormat,
    low_s: bool,
) -> Result {
    let room = &mut [0; 64];
    let digest = digest_of(digest, hash_first, room);
    let key = on.tables.find(on.curve, key, false)?;
    let candidate = format.candidate(on.curve, signature, low_s);
    call.write(&[candidate.is_some_and(|it| key.verify_external(digest, &it).is_ok()).into()])
}
