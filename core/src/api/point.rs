use super::{Curve, Scalar};
use crate::curve::{Affine, PointFormat, Projective};
use crate::error::Error;
use crate::group::Secrecy;
use crate::low::{Bytes, Coordinate};
use crate::secret::{reveal, wiping_stack};
use core::fmt;
use zeroize::{Zeroize, ZeroizeOnDrop};

/// A point of the subgroup, or the point at infinity. It is treated as a secret, and wiped when dropped.
///
/// Operators panic on operands of different curves, where the methods return an error. `+` borrows its left side.
///
/// ```
/// use binary_curves::{Curve, Point, Scalar};
///
/// let curve = Curve::by_name("sect233k1")?;
/// let g = Point::generator(curve);
/// let (a, b) = (Scalar::reduce(curve, &[5]), Scalar::reduce(curve, &[7]));
///
/// let mut sum = &g * &a;
/// sum += &g * &b;
/// assert_eq!(sum, &g * (&a + &b));
/// assert!((&sum - &sum).is_zero());
/// # Ok::<(), binary_curves::Error>(())
/// ```
#[derive(Clone)]
pub struct Point<'c> {
    curve: &'c Curve,
    value: Projective<Coordinate>,
}

impl<'c> Point<'c> {
    pub(crate) fn from_affine(curve: &'c Curve, p: &Affine<Coordinate>) -> Self {
        Self { curve, value: curve.engine().points.lift(p) }
    }

    /// The point at infinity.
    pub fn zero(curve: &'c Curve) -> Self {
        Self { curve, value: curve.engine().points.neutral() }
    }

    /// G, which generates the subgroup.
    pub fn generator(curve: &'c Curve) -> Self {
        Self::from_affine(curve, &Affine { x: curve.parameters().gx, y: curve.parameters().gy })
    }

    /// k·G, faster than by [`Self::multiply`].
    pub fn multiply_generator(k: &Scalar<'c>) -> Self {
        wiping_stack(|| Self {
            curve: k.curve,
            value: k.curve.engine().multiply_generator(&k.value),
        })
    }

    /// Validates as a public key is validated, but with no table. The single byte 00 is the point at infinity.
    pub fn from_bytes(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        wiping_stack(|| match curve.decode_point(bytes, Secrecy::Secret) {
            Err(Error::PublicKeyInfinity) => Ok(Self::zero(curve)),
            point => Ok(Self::from_affine(curve, &point?)),
        })
    }

    /// The point at infinity is the single byte 00 in every format, so the length shows whether this is it.
    pub fn to_bytes(&self, format: PointFormat) -> Bytes {
        if self.is_zero() {
            return Bytes::from_slice(&[0]);
        }
        wiping_stack(|| {
            self.curve.encode_point(&self.curve.engine().points.to_affine(&self.value), format)
        })
    }

    /// Whether this is the point at infinity.
    pub fn is_zero(&self) -> bool {
        reveal(self.value.x.is_zero())
    }

    /// The sum. Fails only if the points are on different curves.
    pub fn add(&self, other: &Self) -> Result<Self, Error> {
        self.curve.require_same(other.curve)?;
        wiping_stack(|| Ok(self.sum(&other.value)))
    }

    /// The difference. Fails only if the points are on different curves.
    pub fn subtract(&self, other: &Self) -> Result<Self, Error> {
        wiping_stack(|| self.add(&other.negate()))
    }

    /// −P.
    #[must_use]
    pub fn negate(&self) -> Self {
        Self {
            curve: self.curve,
            value: Projective { s: self.value.s ^ self.value.t, ..self.value },
        }
    }

    /// 2·P.
    #[must_use]
    pub fn double(&self) -> Self {
        wiping_stack(|| self.sum(&self.value))
    }

    /// k·P. Fails only if the scalar is for another curve.
    pub fn multiply(&self, k: &Scalar<'_>) -> Result<Self, Error> {
        self.curve.require_same(k.curve)?;
        wiping_stack(|| {
            Ok(Self {
                curve: self.curve,
                value: self.curve.engine().strategy.multiply(&k.value, &self.value),
            })
        })
    }

    fn sum(&self, other: &Projective<Coordinate>) -> Self {
        Self { curve: self.curve, value: self.curve.engine().points.add(&self.value, other) }
    }
}

/// A form for a binding to keep a point in between calls. It is not validated when read.
#[cfg(feature = "internals")]
#[doc(hidden)]
impl<'c> Point<'c> {
    pub const WIRE_BYTES: usize = crate::curve::POINT_WIRE_BYTES;

    pub fn to_wire(&self) -> [u8; crate::curve::POINT_WIRE_BYTES] {
        self.value.to_wire()
    }

    pub fn from_wire(curve: &'c Curve, bytes: &[u8; crate::curve::POINT_WIRE_BYTES]) -> Self {
        Self { curve, value: Projective::from_wire(bytes) }
    }
}

/// Takes constant time.
impl PartialEq for Point<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.curve == other.curve
            && wiping_stack(|| reveal(self.curve.engine().points.equals(&self.value, &other.value)))
    }
}

impl Eq for Point<'_> {}

impl fmt::Debug for Point<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Point").field("curve", self.curve).finish_non_exhaustive()
    }
}

impl Drop for Point<'_> {
    fn drop(&mut self) {
        let Projective { x, s, z, t } = &mut self.value;
        [x, s, z, t].into_iter().for_each(Zeroize::zeroize);
    }
}

impl ZeroizeOnDrop for Point<'_> {}
