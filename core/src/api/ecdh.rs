//! Diffie-Hellman key agreement, after SEC 1 §3.3.

use crate::api::{Curve, PublicKey, Scalar, SecretKey};
use crate::curve::Affine;
use crate::error::Error;
use crate::low::{Bytes, Coordinate, Words};
use crate::measured::BATCH;
use crate::secret::{WipedVec, wiping_large_stack, wiping_stack};
use alloc::vec::Vec;
use zeroize::ZeroizeOnDrop;

/// The x-coordinate of the shared point. Pass it through a key derivation function before use.
#[derive(Clone, Debug)]
pub struct SharedSecret(Bytes);

impl ZeroizeOnDrop for SharedSecret {}

impl SharedSecret {
    pub(crate) fn new(curve: &Curve, x: &Coordinate) -> Self {
        Self(Bytes::from_number(x, curve.shared_secret_length()))
    }

    /// Big-endian, at the width of the field.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl<'c> SecretKey<'c> {
    /// x(d·Q), as OpenSSL computes it. Fails only if the keys are on different curves.
    pub fn diffie_hellman(&self, peer: &PublicKey<'_>) -> Result<SharedSecret, Error> {
        let curve = self.curve();
        curve.require_same(peer.curve)?;
        wiping_stack(|| {
            Ok(SharedSecret::new(
                curve,
                &curve.engine().strategy.shared_x(&self.0.value, &peer.point),
            ))
        })
    }

    /// x(h·d·Q): the cofactor Diffie-Hellman of NIST SP 800-56A.
    pub fn diffie_hellman_cofactor(&self, peer: &PublicKey<'_>) -> Result<SharedSecret, Error> {
        wiping_stack(|| self.times_cofactor().diffie_hellman(peer))
    }

    /// The key h·d mod n. Plain agreement with it is cofactor agreement with `self`, in batches and splits too.
    #[must_use]
    pub fn times_cofactor(&self) -> Self {
        let (curve, order) = (self.curve(), self.curve().scalars());
        wiping_stack(|| {
            Self(Scalar::new(curve, order.mul(&self.0.value, &order.small(curve.cofactor()))))
        })
    }
}

/// Many agreements on one curve, in order. They share their inversions and, with VPCLMULQDQ, their instructions.
/// Fails only if the keys are on different curves.
pub fn diffie_hellman_batch(
    pairs: &[(&SecretKey<'_>, &PublicKey<'_>)],
) -> Result<Vec<SharedSecret>, Error> {
    let Some(curve) = pairs.first().map(|(secret, _)| secret.curve()) else {
        return Ok(Vec::new());
    };
    for (secret, peer) in pairs {
        curve.require_same(secret.curve())?;
        curve.require_same(peer.curve)?;
    }
    let mut secrets = Vec::with_capacity(pairs.len());
    wiping_large_stack(|| {
        for pairs in pairs.chunks(BATCH) {
            let mut agreements = WipedVec::filled(
                (Words::ZERO, Affine { x: Words::ZERO, y: Words::ZERO }),
                pairs.len(),
            );
            for (agreement, (secret, peer)) in agreements.iter_mut().zip(pairs) {
                *agreement = (*secret.0.value, peer.point);
            }
            let mut shared = WipedVec::filled(Words::ZERO, pairs.len());
            curve.engine().teamwork.shared_x_batch(&agreements, &mut shared);
            secrets.extend(shared.iter().map(|x| SharedSecret::new(curve, x)));
        }
    });
    Ok(secrets)
}
