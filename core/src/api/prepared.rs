//! Public keys that come with a table of their multiples.

use super::{Curve, PublicKey, SecretKey, SharedSecret};
use crate::engine::FixedPoint;
use crate::error::Error;
use crate::secret::wiping_stack;
use alloc::sync::Arc;
use core::fmt;

/// A public key with a table, for verifying many signatures under it or meeting one peer many times.
/// Clones share the table, which holds nothing secret.
///
/// ```
/// use binary_curves::{Curve, Hash, SecretKey};
///
/// let curve = Curve::by_name("sect233r1")?;
/// let (device, server) = (SecretKey::from_bytes(curve, &[7; 29])?, SecretKey::from_bytes(curve, &[9; 29])?);
/// let prepared = device.public_key().prepare();
///
/// prepared.verify(Hash::Sha256, b"reading", &device.sign(Hash::Sha256, b"reading"))?;
/// let secret = server.diffie_hellman_prepared(&prepared)?;
/// assert_eq!(secret.as_bytes(), device.diffie_hellman(&server.public_key())?.as_bytes());
/// # Ok::<(), binary_curves::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedPublicKey<'c> {
    pub(crate) curve: &'c Curve,
    pub(crate) point: Arc<FixedPoint>,
}

impl<'c> PublicKey<'c> {
    /// Builds the key's table, which takes as long as about ten key agreements.
    pub fn prepare(&self) -> PreparedPublicKey<'c> {
        let point = Arc::new(FixedPoint::new(self.point));
        self.curve.engine().tabulate(&point);
        PreparedPublicKey { curve: self.curve, point }
    }
}

impl<'c> PreparedPublicKey<'c> {
    /// The key without its table.
    pub fn public_key(&self) -> PublicKey<'c> {
        PublicKey { curve: self.curve, point: self.point.affine }
    }

    /// The point must be that of a [`PublicKey`] on this curve.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn from_fixed_point(curve: &'c Curve, point: Arc<FixedPoint>) -> Self {
        Self { curve, point }
    }
}

impl fmt::Debug for PreparedPublicKey<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("PreparedPublicKey").field(&self.public_key()).finish()
    }
}

impl SecretKey<'_> {
    /// The same result as [`Self::diffie_hellman`], from the peer's table and in constant time too.
    /// For cofactor agreement, call it on [`Self::times_cofactor`].
    pub fn diffie_hellman_prepared(
        &self,
        peer: &PreparedPublicKey<'_>,
    ) -> Result<SharedSecret, Error> {
        let (curve, engine) = (self.curve(), self.curve().engine());
        curve.require_same(peer.curve)?;
        wiping_stack(|| {
            let product = engine.multiply_fixed(&self.0.value, &peer.point);
            Ok(SharedSecret::new(curve, &engine.points.x_of(&product)))
        })
    }
}
