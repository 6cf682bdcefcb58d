use super::{Curve, Point, Scalar};
use crate::curve::{Affine, PointFormat};
use crate::error::Error;
use crate::group::Secrecy;
use crate::low::{Bytes, Coordinate, Integer};
use crate::scalar::key;
use crate::secret::{wiping_small_stack, wiping_stack};
use rand_core::CryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// An integer from 1 to n − 1. It is wiped when dropped, and `Debug` does not show it.
#[derive(Clone, Debug)]
pub struct SecretKey<'c>(pub(crate) Scalar<'c>);

impl ZeroizeOnDrop for SecretKey<'_> {}

impl<'c> SecretKey<'c> {
    /// Draws a key uniformly, by rejection.
    pub fn random<R: CryptoRng + ?Sized>(curve: &'c Curve, rng: &mut R) -> Self {
        let mut buffer = Zeroizing::new([0; Integer::BYTES]);
        let bytes = &mut buffer[..curve.secret_key_length()];
        wiping_stack(|| {
            loop {
                rng.fill_bytes(bytes);
                if let Some(key) = Self::from_random_bytes(curve, bytes) {
                    return key;
                }
            }
        })
    }

    internal! {
        /// One draw, from as many bytes as a key has. At least about half of all draws give a key.
        fn from_random_bytes(curve: &'c Curve, bytes: &[u8]) -> Option<Self> {
            wiping_small_stack(|| Some(Self(Scalar::new(curve, key::from_random_bytes(curve.parameters(), bytes)?))))
        }
    }

    /// Reads a big-endian integer. It may be padded with zeros to 128 bytes, or lack up to 8 bytes of the width of n.
    /// A shorter key is refused, since it is more likely cut off than chosen, and may be guessable.
    pub fn from_bytes(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        wiping_small_stack(|| {
            Ok(Self(Scalar::new(curve, key::from_bytes(curve.parameters(), bytes)?)))
        })
    }

    /// Big-endian, at the width of n.
    pub fn to_bytes(&self) -> Bytes {
        self.0.to_bytes()
    }

    /// The same integer, for arithmetic.
    pub fn as_scalar(&self) -> &Scalar<'c> {
        &self.0
    }

    /// The curve that the key is for.
    pub fn curve(&self) -> &'c Curve {
        self.0.curve
    }

    /// d·G, computed on each call.
    pub fn public_key(&self) -> PublicKey<'c> {
        let (curve, engine) = (self.curve(), self.curve().engine());
        wiping_stack(|| PublicKey {
            curve,
            point: engine.points.to_affine(&engine.multiply_generator(&self.0.value)),
        })
    }
}

/// A point of order n. There is no way to make one that has not been validated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey<'c> {
    pub(crate) curve: &'c Curve,
    pub(crate) point: Affine<Coordinate>,
}

impl<'c> PublicKey<'c> {
    /// Reads any [`PointFormat`], and checks the length, the prefix, the size of the coordinates,
    /// the curve's equation and the subgroup.
    pub fn from_bytes(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self { curve, point: curve.decode_point(bytes, Secrecy::Public)? })
    }

    /// The encoding of SEC 1 §2.3.3.
    pub fn to_bytes(&self, format: PointFormat) -> Bytes {
        self.curve.encode_point(&self.point, format)
    }

    /// The same point, for arithmetic.
    pub fn to_point(&self) -> Point<'c> {
        Point::from_affine(self.curve, &self.point)
    }

    /// The curve that the key is on.
    pub fn curve(&self) -> &'c Curve {
        self.curve
    }

    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn affine(&self) -> &Affine<Coordinate> {
        &self.point
    }
}
