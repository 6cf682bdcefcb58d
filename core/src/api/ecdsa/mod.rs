//! ECDSA, after SEC 1 §4.1, with the nonces of RFC 6979.

mod hash;
pub(super) mod nonce;
mod signature;

pub use hash::{Hash, Hasher};
pub use signature::Signature;

use crate::api::{Curve, PreparedPublicKey, PublicKey, SecretKey};
use crate::engine::FixedPoint;
use crate::error::Error;
use crate::low::{Coordinate, Integer};
use crate::scalar::Order;
use crate::secret::{reveal, wiping_stack};
use nonce::{Nonces, leftmost_bits};

const MAX_EXTERNAL_DIGEST_BYTES: usize = 128;

impl<'c> SecretKey<'c> {
    /// A deterministic signature. s is in either half of its range: see [`Signature::to_low_s`].
    pub fn sign(&self, hash: Hash, message: &[u8]) -> Signature<'c> {
        self.sign_digest(hash, &hash.digest(message), &[])
    }

    /// Signs a digest. `extra_entropy`, which may be empty, enters the nonce as in RFC 6979 §3.6.
    pub fn sign_prehashed(
        &self,
        hash: Hash,
        digest: &[u8],
        extra_entropy: &[u8],
    ) -> Result<Signature<'c>, Error> {
        check_length(hash, digest)?;
        Ok(self.sign_digest(hash, digest, extra_entropy))
    }

    /// Signs a digest of 1 to 128 bytes from any hash function, such as SHA-3. The nonce comes from HMAC-SHA-256.
    pub fn sign_external(
        &self,
        digest: &[u8],
        extra_entropy: &[u8],
    ) -> Result<Signature<'c>, Error> {
        check_external_length(digest)?;
        Ok(self.sign_digest(Hash::Sha256, digest, extra_entropy))
    }

    fn sign_digest(&self, hash: Hash, digest: &[u8], entropy: &[u8]) -> Signature<'c> {
        let curve = self.curve();
        let (engine, order) = (curve.engine(), curve.scalars());
        let z = digest_to_scalar(order, digest);
        wiping_stack(|| {
            let seed = [curve.encode_scalar(&self.0.value), curve.encode_scalar(&z)];
            hash.with_hmac(&mut |mac| {
                let mut nonces = Nonces::new(mac, hash.length(), [&seed[0], &seed[1], entropy]);
                loop {
                    let k = nonces.next(order);
                    let r = coordinate_to_scalar(
                        curve,
                        &engine.points.x_of(&engine.multiply_generator(&k)),
                    );
                    let s = order.divide(&order.add(&z, &order.mul(&r, &self.0.value)), &k);
                    // A rejected nonce may show.
                    if reveal(!r.is_zero() & !s.is_zero()) {
                        return Signature { curve, r, s };
                    }
                }
            })
        })
    }
}

impl PublicKey<'_> {
    /// Accepts s in either half of its range: see [`Signature::is_low_s`].
    pub fn verify(
        &self,
        hash: Hash,
        message: &[u8],
        signature: &Signature<'_>,
    ) -> Result<(), Error> {
        self.verify_prehashed(hash, &hash.digest(message), signature)
    }

    /// Verifies on a digest, which must have the length of its hash.
    pub fn verify_prehashed(
        &self,
        hash: Hash,
        digest: &[u8],
        signature: &Signature<'_>,
    ) -> Result<(), Error> {
        check_length(hash, digest)?;
        self.verify_external(digest, signature)
    }

    /// Verifies on a digest of 1 to 128 bytes from any hash function, such as SHA-3.
    pub fn verify_external(&self, digest: &[u8], signature: &Signature<'_>) -> Result<(), Error> {
        verify_digest(self.curve, &FixedPoint::new(self.point), digest, signature)
    }
}

impl PreparedPublicKey<'_> {
    /// As [`PublicKey::verify`].
    pub fn verify(
        &self,
        hash: Hash,
        message: &[u8],
        signature: &Signature<'_>,
    ) -> Result<(), Error> {
        self.verify_prehashed(hash, &hash.digest(message), signature)
    }

    /// As [`PublicKey::verify_prehashed`].
    pub fn verify_prehashed(
        &self,
        hash: Hash,
        digest: &[u8],
        signature: &Signature<'_>,
    ) -> Result<(), Error> {
        check_length(hash, digest)?;
        self.verify_external(digest, signature)
    }

    /// As [`PublicKey::verify_external`].
    pub fn verify_external(&self, digest: &[u8], signature: &Signature<'_>) -> Result<(), Error> {
        verify_digest(self.curve, &self.point, digest, signature)
    }
}

/// SEC 1 §4.1.4: whether the x of (z/s)·G + (r/s)·Q is r mod n.
fn verify_digest(
    curve: &Curve,
    key: &FixedPoint,
    digest: &[u8],
    signature: &Signature<'_>,
) -> Result<(), Error> {
    check_external_length(digest)?;
    curve.require_same(signature.curve)?;
    let (engine, order) = (curve.engine(), curve.scalars());
    let w = order.invert_vartime(&signature.s);
    let (u, v) = (order.mul(&digest_to_scalar(order, digest), &w), order.mul(&signature.r, &w));
    let sum = engine.double_multiply_vartime(&u, &v, key);
    if engine.points.has_x_mod_n_vartime(&sum, &signature.r) {
        Ok(())
    } else {
        Err(Error::SignatureMismatch)
    }
}

fn check_length(hash: Hash, digest: &[u8]) -> Result<(), Error> {
    if digest.len() == hash.length() { Ok(()) } else { Err(Error::DigestLength) }
}

fn check_external_length(digest: &[u8]) -> Result<(), Error> {
    let is_allowed = (1..=MAX_EXTERNAL_DIGEST_BYTES).contains(&digest.len());
    if is_allowed { Ok(()) } else { Err(Error::ExternalDigestLength) }
}

fn coordinate_to_scalar(curve: &Curve, x: &Coordinate) -> Integer {
    curve.scalars().reduce_bits(&x.to_integer(), curve.parameters().polynomial.degree())
}

/// The leftmost bitlen(n) bits, mod n.
fn digest_to_scalar(order: &Order, digest: &[u8]) -> Integer {
    order.reduce_bits(&leftmost_bits(digest, order.bits), order.bits)
}
