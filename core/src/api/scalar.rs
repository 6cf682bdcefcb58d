use super::Curve;
use crate::error::Error;
use crate::low::{Bytes, Integer};
use crate::secret::{reveal, wiping_stack};
use core::fmt;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// An integer modulo a curve's order n. It is treated as a secret, and wiped when dropped.
///
/// It has the operators of a [`Point`](super::Point).
#[derive(Clone)]
pub struct Scalar<'c> {
    pub(crate) curve: &'c Curve,
    pub(crate) value: Zeroizing<Integer>,
}

impl ZeroizeOnDrop for Scalar<'_> {}

impl<'c> Scalar<'c> {
    pub(crate) fn new(curve: &'c Curve, value: Integer) -> Self {
        Self { curve, value: Zeroizing::new(value) }
    }

    /// Reduces a big-endian integer of any length.
    pub fn reduce(curve: &'c Curve, bytes: &[u8]) -> Self {
        wiping_stack(|| Self::new(curve, curve.scalars().reduce(bytes)))
    }

    /// Big-endian, at the width of n.
    pub fn to_bytes(&self) -> Bytes {
        wiping_stack(|| self.curve.encode_scalar(&self.value))
    }

    /// The sum mod n. Fails only if the scalars are for different curves.
    pub fn add(&self, other: &Self) -> Result<Self, Error> {
        self.curve.require_same(other.curve)?;
        wiping_stack(|| {
            Ok(Self::new(self.curve, self.curve.scalars().add(&self.value, &other.value)))
        })
    }

    /// The product mod n. Fails only if the scalars are for different curves.
    pub fn multiply(&self, other: &Self) -> Result<Self, Error> {
        self.curve.require_same(other.curve)?;
        wiping_stack(|| {
            Ok(Self::new(self.curve, self.curve.scalars().mul(&self.value, &other.value)))
        })
    }

    /// −k mod n.
    #[must_use]
    pub fn negate(&self) -> Self {
        wiping_stack(|| Self::new(self.curve, self.curve.scalars().negate(&self.value)))
    }

    /// Fails for zero, which is all that its timing shows.
    pub fn invert(&self) -> Result<Self, Error> {
        if reveal(self.value.is_zero()) {
            return Err(Error::ScalarNotInvertible);
        }
        wiping_stack(|| Ok(Self::new(self.curve, self.curve.scalars().invert(&self.value))))
    }

    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn words(&self) -> &Integer {
        &self.value
    }
}

impl fmt::Debug for Scalar<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Scalar").field("curve", self.curve).finish_non_exhaustive()
    }
}
