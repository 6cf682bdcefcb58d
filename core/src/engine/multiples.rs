//! A point that is multiplied often, and its table, with the field out of sight.

use super::lanes;
use crate::curve::{Affine, Law, Projective};
use crate::group::Group;
use crate::low::{Coordinate, Field, Integer, Lazy};
use crate::multiply::comb::{Comb, Radix};
use crate::scalar::TauRecoding;
use crate::secret::Secrecy;
use alloc::boxed::Box;
use alloc::sync::Arc;

/// A public point, with the table that repeated use brings. It belongs to one curve.
pub struct FixedPoint {
    pub affine: Affine<Coordinate>,
    pub(super) multiples: Lazy<Option<Box<dyn Multiples>>>,
}

impl FixedPoint {
    pub const fn new(affine: Affine<Coordinate>) -> Self {
        Self { affine, multiples: Lazy::new() }
    }

    /// The memory that its table takes so far.
    #[cfg(feature = "internals")]
    pub fn table_bytes(&self) -> usize {
        self.multiples.get().and_then(Option::as_deref).map_or(0, Multiples::bytes)
    }
}

/// The multiples of one public point P.
pub trait Multiples: Send + Sync {
    /// k·P. It takes constant time if the table was made for secret scalars.
    fn multiply(&self, k: &Integer) -> Projective<Coordinate>;

    #[cfg(feature = "internals")]
    fn bytes(&self) -> usize;
}

/// From the bits of d, the comb gives (2d − Σ Rⁱ)·P. So it is given d = (k + Σ Rⁱ)/2 mod n.
struct Table<F: Field, W: Field> {
    group: Arc<Group<F>>,
    wide: Law<W>,
    comb: Comb<W>,
    tau: Option<TauRecoding>,
    sum_of_places: Integer,
}

/// A table over all the lanes of `widest`, in powers of the Frobenius map if the curve has that recoding and the
/// comb has steps to take.
pub fn tabulate<F: Field, W: Field>(
    group: &Arc<Group<F>>,
    widest: &W,
    tau: Option<&TauRecoding>,
    secrecy: Secrecy,
    p: &Affine<Coordinate>,
) -> Option<Box<dyn Multiples>> {
    let (order, wide) = (&group.order, Law::new(widest.clone(), &group.parameters));
    let tau = tau.filter(|_| !Comb::<W>::has_one_column(secrecy));
    let (radix, places, radix_mod_n) = match tau {
        Some(tau) => (Radix::Frobenius, tau.bit_count, tau.eigenvalue(order)),
        None => (Radix::Two, order.bits, order.small(2)),
    };
    let is_generator = p.x == group.parameters.gx;
    let comb =
        Comb::new(&wide, radix, places, secrecy, &lanes::gather(widest, |_| p), is_generator)?;
    let sum_of_places = (0..comb.places())
        .fold(Integer::ZERO, |sum, _| order.add(&order.mul(&sum, &radix_mod_n), &Integer::ONE));
    Some(Box::new(Table { group: group.clone(), wide, comb, tau: tau.cloned(), sum_of_places }))
}

impl<F: Field, W: Field> Multiples for Table<F, W> {
    fn multiply(&self, k: &Integer) -> Projective<Coordinate> {
        let (group, order) = (&*self.group, &self.group.order);
        let d = order.halve(&order.add(k, &self.sum_of_places));
        let bits = self.tau.as_ref().map_or(d, |tau| tau.bits(&d));
        group.export(&lanes::total(group, &self.wide.field, &self.comb.multiply(&self.wide, &bits)))
    }

    #[cfg(feature = "internals")]
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.comb.bytes()
    }
}
