use super::compression::{Compressor, negate};
use super::{from_le_bytes, push_le_bytes};
use crate::api::{self, Curve};
use crate::curve::{Ordinate, PointFormat};
use crate::error::Error;
use crate::group::Secrecy;
use crate::low::{Bytes, Coordinate};
use crate::secret::wiping_small_stack;
use rand_core::CryptoRng;
use zeroize::ZeroizeOnDrop;

/// An integer d from 1 to n − 1. It is wiped when dropped, and `Debug` does not show it.
#[derive(Clone, Debug)]
pub struct SecretKey<'c>(pub(super) api::SecretKey<'c>);

impl ZeroizeOnDrop for SecretKey<'_> {}

impl<'c> SecretKey<'c> {
    /// Draws a key uniformly.
    pub fn random<R: CryptoRng + ?Sized>(curve: &'c Curve, rng: &mut R) -> Self {
        wiping_small_stack(|| Self(api::SecretKey::random(curve, rng)))
    }

    /// One draw, from as many bytes as a key has.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn from_random_bytes(curve: &'c Curve, bytes: &[u8]) -> Option<Self> {
        wiping_small_stack(|| api::SecretKey::from_random_bytes(curve, bytes).map(Self))
    }

    /// Reads a big-endian integer, by the rules of [`crate::SecretKey::from_bytes`].
    pub fn from_bytes(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        wiping_small_stack(|| api::SecretKey::from_bytes(curve, bytes).map(Self))
    }

    /// Big-endian, at the width of n.
    pub fn to_bytes(&self) -> Bytes {
        self.0.to_bytes()
    }

    /// The curve that it is on.
    pub fn curve(&self) -> &'c Curve {
        self.0.curve()
    }

    /// −d·G.
    pub fn public_key(&self) -> PublicKey<'c> {
        wiping_small_stack(|| {
            let key = self.0.public_key();
            PublicKey(api::PublicKey { point: negate(&key.point), ..key })
        })
    }
}

/// A point of order n. There is no way to make one that has not been validated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey<'c>(pub(super) api::PublicKey<'c>);

impl<'c> PublicKey<'c> {
    /// Reads and validates a point in any [`PointFormat`] of SEC 1.
    pub fn from_bytes(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        api::PublicKey::from_bytes(curve, bytes).map(Self)
    }

    /// Reads and validates what [`Self::to_compressed`] writes.
    pub fn from_compressed(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        let (parameters, engine) = (curve.parameters(), curve.engine());
        if bytes.len() != parameters.field_bytes() {
            return Err(Error::DstuCompressedLength);
        }
        let compressed: Coordinate = from_le_bytes(bytes);
        if compressed.bit_length_vartime() > parameters.polynomial.degree() {
            return Err(Error::PublicKeyCoordinate);
        }
        let point = Compressor::new(parameters)?.decompress_vartime(&compressed, |x| {
            engine.points.validate(x, &Ordinate::Compressed(0), Secrecy::Public)
        })?;
        Ok(Self(api::PublicKey { curve, point }))
    }

    /// As SEC 1 writes a point.
    pub fn to_bytes(&self, format: PointFormat) -> Bytes {
        self.0.to_bytes(format)
    }

    /// The standard's compressed form, little-endian at the width of the field, as certificates hold it.
    /// It fails only on a field of even degree, which the standard does not have.
    pub fn to_compressed(&self) -> Result<Bytes, Error> {
        let parameters = self.curve().parameters();
        let compressed = Compressor::new(parameters)?.compress(&self.0.point);
        let mut bytes = Bytes::from_slice(&[]);
        push_le_bytes(&mut bytes, &compressed, parameters.field_bytes());
        Ok(bytes)
    }

    /// The curve that it is on.
    pub fn curve(&self) -> &'c Curve {
        self.0.curve()
    }
}
