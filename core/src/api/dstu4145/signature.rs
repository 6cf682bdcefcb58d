//! Signing and verifying. With the digest as a field element h, and a nonce e:
//!
//! ```text
//! r = the low bitlen(n) − 1 bits of h·x(e·G)        s = e + d·r mod n
//! ```
//!
//! As Q = −d·G, the verifier finds e·G again as s·G + r·Q.

use super::{Hash, PublicKey, SecretKey, from_le_bytes, push_le_bytes};
use crate::api::Curve;
use crate::api::ecdsa::nonce::{Nonces, with_key};
use crate::curve::Projective;
use crate::engine::FixedPoint;
use crate::error::Error;
use crate::low::{Bytes, Coordinate, Integer};
use crate::measured::COFACTOR_WORTH_TRYING;
use crate::secret::{reveal, wiping_stack};
use sha2::{Digest, Sha256};

/// The first key of the nonce's HMAC, which is zero in ECDSA. One nonce in both schemes would give d away.
const NONCE_LABEL: &[u8] = b"DSTU 4145-2002";

/// Two integers r and s, from 1 to n − 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature<'c> {
    curve: &'c Curve,
    r: Integer,
    s: Integer,
}

impl<'c> Signature<'c> {
    /// Reads r then s, little-endian at any one width. The standard lets a signer pad them, and Bouncy Castle writes
    /// the shortest.
    pub fn from_bytes(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        let read = |half: &[u8]| {
            let (value, padding) = (from_le_bytes(half), half.get(Integer::BYTES..).unwrap_or(&[]));
            let is_valid =
                curve.scalars().is_unit(&value).to_bool() && padding.iter().all(|&it| it == 0);
            is_valid.then_some(value).ok_or(Error::SignatureEncoding)
        };
        match bytes.split_at(bytes.len() / 2) {
            (r, s) if r.len() == s.len() => Ok(Self { curve, r: read(r)?, s: read(s)? }),
            _ => Err(Error::SignatureEncoding),
        }
    }

    /// r then s, each little-endian at the width of n, as certificates hold them.
    pub fn to_bytes(&self) -> Bytes {
        let mut bytes = Bytes::from_slice(&[]);
        for value in [&self.r, &self.s] {
            push_le_bytes(&mut bytes, value, self.curve.secret_key_length());
        }
        bytes
    }
}

impl<'c> SecretKey<'c> {
    /// A deterministic signature. The nonce comes from the key and the digest by HMAC-SHA-256, in the manner of
    /// RFC 6979.
    pub fn sign(&self, hash: Hash, message: &[u8]) -> Signature<'c> {
        self.sign_digest(&hash.digest(message), &[])
    }

    /// Signs a digest, as the hash function returns it. `extra_entropy`, which may be empty, enters the nonce too.
    pub fn sign_prehashed(
        &self,
        hash: Hash,
        digest: &[u8],
        extra_entropy: &[u8],
    ) -> Result<Signature<'c>, Error> {
        check_length(hash, digest)?;
        Ok(self.sign_digest(digest, extra_entropy))
    }

    fn sign_digest(&self, digest: &[u8], entropy: &[u8]) -> Signature<'c> {
        let (curve, d) = (self.curve(), &self.0.0.value);
        let (engine, order, parameters) = (curve.engine(), curve.scalars(), curve.parameters());
        let h = digest_to_element(curve, digest);
        // All that r depends on enters the nonce. The standard lets one curve have many generators.
        let mut context = Bytes::from_number(&h, parameters.field_bytes());
        context.push_number(&parameters.gx, parameters.field_bytes());
        wiping_stack(|| {
            let mac = &mut with_key::<Sha256>(NONCE_LABEL);
            let seed = [&curve.encode_scalar(d)[..], &context, entropy];
            let mut nonces = Nonces::new(mac, Sha256::output_size(), seed);
            loop {
                let e = nonces.next(order);
                let r = r_of(curve, &h, &engine.points.x_of(&engine.multiply_generator(&e)));
                let s = order.add(&e, &order.mul(&r, d));
                // A rejected nonce may show.
                if reveal(!r.is_zero() & !s.is_zero()) {
                    return Signature { curve, r, s };
                }
            }
        })
    }
}

impl PublicKey<'_> {
    /// Fails with [`Error::SignatureMismatch`] unless this key signed the message.
    pub fn verify(
        &self,
        hash: Hash,
        message: &[u8],
        signature: &Signature<'_>,
    ) -> Result<(), Error> {
        self.verify_prehashed(hash, &hash.digest(message), signature)
    }

    /// The same for a digest, as the hash function returns it.
    pub fn verify_prehashed(
        &self,
        hash: Hash,
        digest: &[u8],
        signature: &Signature<'_>,
    ) -> Result<(), Error> {
        check_length(hash, digest)?;
        let (curve, Signature { r, s, .. }) = (self.curve(), signature);
        curve.require_same(signature.curve)?;
        let sum = curve.engine().double_multiply_vartime(s, r, &FixedPoint::new(self.0.point));
        let is_valid = gives_r_vartime(curve, &digest_to_element(curve, digest), &sum, r);
        if is_valid { Ok(()) } else { Err(Error::SignatureMismatch) }
    }
}

fn check_length(hash: Hash, digest: &[u8]) -> Result<(), Error> {
    (digest.len() == hash.length()).then_some(()).ok_or(Error::DigestLength)
}

/// Little-endian, cut to m bits. Zero, which would make every r zero, becomes one.
fn digest_to_element(curve: &Curve, digest: &[u8]) -> Coordinate {
    let h = low_bits(from_le_bytes(digest), curve.parameters().polynomial.degree());
    h ^ Coordinate::from_be_bytes(&[h.is_zero().to_u8()])
}

fn r_of(curve: &Curve, h: &Coordinate, x: &Coordinate) -> Integer {
    let product = curve.engine().points.field_product(h, x);
    low_bits(product, curve.scalars().bits - 1).to_integer()
}

/// r is h·x less its top bits. Where those are few, a product for each of their values costs less than an inversion.
/// The neutral fails either way: its x counts as 0, which is no r, and its numerator is not 0.
fn gives_r_vartime(curve: &Curve, h: &Coordinate, p: &Projective<Coordinate>, r: &Integer) -> bool {
    let points = &curve.engine().points;
    let (kept, degree) = (curve.scalars().bits - 1, curve.parameters().polynomial.degree());
    if degree - kept > COFACTOR_WORTH_TRYING.ilog2() as usize || r.bit(kept) == 1 {
        return r_of(curve, h, &points.x_of(p)) == *r;
    }
    let [numerator, denominator] = points.x_as_fraction(p);
    let product = points.field_product(h, &numerator);
    (0..1 << (degree - kept)).any(|top| {
        let set_bits = (kept..degree).filter(|bit| top >> (bit - kept) & 1 == 1);
        let candidate = set_bits.fold(Coordinate::new(r.0), |it, bit| it.with_bit(bit));
        points.field_product(&candidate, &denominator) == product
    })
}

fn low_bits(mut value: Coordinate, bits: usize) -> Coordinate {
    value.0[bits / 64] &= (1 << (bits % 64)) - 1;
    value.0[bits / 64 + 1..].fill(0);
    value
}
