//! Prepared public keys. As with curves, JavaScript holds no handles: each call carries the key's bytes, and the
//! tables of the keys used last are kept here.

use crate::call::{Call, Result};
use crate::recent::OnCurve;
use crate::{agreement, signatures};
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use binary_curves::internals::Parameters;
use binary_curves::internals::engine::FixedPoint;
use binary_curves::{PreparedPublicKey, PublicKey};

/// The largest table takes 240 KiB, so these take at most 15 MiB.
const KEYS_KEPT: usize = 64;

pub(crate) struct Kept {
    encoding: Box<[u8]>,
    parameters: Parameters,
    point: Arc<FixedPoint>,
}

/// The most recently used comes last.
pub(crate) type KeptKeys = Vec<Box<Kept>>;

/// Reads a field with a public key. One that was dropped is validated again, and gets its table back only after
/// repeated use: so cycling through more keys than are kept costs no more than not preparing them.
fn find(call: &mut Call, on: &mut OnCurve) -> Result<Arc<FixedPoint>> {
    let (encoding, parameters) = (call.field()?, on.curve.parameters());
    let is_it = |kept: &Kept| *kept.encoding == *encoding && kept.parameters == *parameters;
    let kept = match on.keys.iter().rposition(|kept| is_it(kept)) {
        Some(index) => on.keys.remove(index),
        None => {
            let point = FixedPoint::new(*PublicKey::from_bytes(on.curve, encoding)?.affine());
            if on.keys.len() == KEYS_KEPT {
                on.keys.remove(0);
            }
            Box::new(Kept {
                encoding: encoding.into(),
                parameters: *parameters,
                point: Arc::new(point),
            })
        }
    };
    let point = kept.point.clone();
    on.keys.push(kept);
    Ok(point)
}

/// Fields: the public key.
pub fn prepare_public_key(call: &mut Call, on: &mut OnCurve) -> Result {
    on.curve.engine().tabulate(&*find(call, on)?);
    Ok(())
}

/// Fields: as for `compute_secret`.
pub fn compute_secret_prepared(call: &mut Call, on: &mut OnCurve, cofactor: u32) -> Result {
    let secret = agreement::agreement_key(on.curve, call.field()?, cofactor)?;
    let peer = PreparedPublicKey::from_fixed_point(on.curve, find(call, on)?);
    call.write(secret.diffie_hellman_prepared(&peer)?.as_bytes())
}

/// Fields: as for `verify`.
pub fn verify_prepared(call: &mut Call, on: &mut OnCurve, format: u32, low_s: u32) -> Result {
    let key = PreparedPublicKey::from_fixed_point(on.curve, find(call, on)?);
    signatures::verify_by(call, on.curve, format, low_s, &|digest, it| {
        key.verify_external(digest, it).is_ok()
    })
}
